// A gamepad for fingers. The style sheet shows it only on a touch screen or a narrow one.
import { element } from "../dom";
import { directionsOf, type Input } from "./input";

// `keysAt` is given the finger's place, from -1 to 1 each way. A finger may slide without lifting.
function control(input: Input, name: string, label: string, keysAt: (x: number, y: number) => string[]): HTMLElement {
  const made = element("div", { class: `touch-${name}` }, label);
  const follow = (event: PointerEvent) => {
    if (!made.hasPointerCapture(event.pointerId)) return;
    const box = made.getBoundingClientRect();
    const keys = keysAt(
      (2 * (event.clientX - box.left)) / box.width - 1,
      (2 * (event.clientY - box.top)) / box.height - 1,
    );
    input.press(
      `touch-${name}`,
      keys.map((key) => `pad-${key}`),
    );
    made.dataset.held = keys.join(" ");
  };
  made.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    made.setPointerCapture(event.pointerId);
    follow(event);
  });
  made.addEventListener("pointermove", follow);
  made.addEventListener("lostpointercapture", () => {
    input.release(`touch-${name}`);
    delete made.dataset.held;
  });
  return made;
}

export function touchPad(input: Input): HTMLElement {
  const buttons = ["Select", "Start", "B", "A"].map((label) => {
    const name = label.toLowerCase();
    return control(input, name, label, () => [name]);
  });
  return element(
    "div",
    { class: "touch", "aria-hidden": "true" },
    control(input, "stick", "", directionsOf),
    ...buttons,
  );
}
