// Input for those without a mouse or a keyboard: EASy68K's hardware panel, and a field to type in.
import { button, element } from "../dom";
import { notify } from "../notices";
import { type Held, type Input, keysFor } from "../screen/input";
import { textField } from "./widgets";

const BITS = [7, 6, 5, 4, 3, 2, 1, 0];
const HELP =
  "The digits and LEDs appear under the picture once the program uses them. The panel there takes clicks too.";

export class Controls {
  readonly panel: HTMLElement;
  readonly typing = textField("Type a line to the program", (text) => this.type(text), {
    placeholder: "Type a line to the program",
  });
  private readonly switches = new Set<string>();
  private typed: string[][] = []; // the keys for each reading to come

  constructor(private readonly input: Input) {
    const row = (label: string, controls: HTMLElement[]) =>
      element("div", { role: "group", "aria-label": label }, element("span", {}, label), ...controls);
    this.panel = element(
      "div",
      { class: "hardware" },
      row(
        "Switches",
        BITS.map((bit) => this.switchFor(bit)),
      ),
      row(
        "Buttons",
        BITS.map((bit) => this.buttonFor(`button-${bit}`, "Button", bit)),
      ),
      row(
        "Interrupts",
        BITS.slice(0, -1).map((level) => this.buttonFor(`irq-${level}`, "Interrupt", level)),
      ),
      element("p", { class: "dim" }, HELP),
    );
  }

  read(): Held {
    const now = this.input.read();
    return { ...now, held: [...now.held, ...this.switches, ...(this.typed.shift() ?? [])] };
  }

  forgetTyped(): void {
    this.typed = [];
  }

  // Each key is let go before the next is pressed.
  private type(text: string): void {
    const foreign = /[^ -~]/u.exec(text)?.[0];
    if (foreign !== undefined) {
      notify(`The line was not typed, since the machine's keyboard has no "${foreign}".`);
      return;
    }
    for (const key of [...Array.from(text), "Enter"]) this.typed.push(keysFor(key), []);
    this.typing.value = "";
  }

  private switchFor(bit: number): HTMLElement {
    const key = `switch-${bit}`;
    const flip = () => {
      if (!this.switches.delete(key)) this.switches.add(key);
      made.ariaChecked = String(this.switches.has(key));
    };
    const made = button(String(bit), flip, { role: "switch", "aria-checked": "false", "aria-label": `Switch ${bit}` });
    return made;
  }

  // It is down for as long as the pointer or a key holds it.
  private buttonFor(key: string, kind: string, number: number): HTMLElement {
    const made = element("button", { type: "button", "aria-label": `${kind} ${number}` }, String(number));
    made.addEventListener("pointerdown", () => setTimeout(() => this.input.press(key, [key]))); // after the screen's blur
    made.addEventListener("keydown", (event) => {
      if (event.key === " " || event.key === "Enter") this.input.press(key, [key]);
    });
    for (const type of ["pointerup", "pointerleave", "keyup", "blur"]) {
      made.addEventListener(type, () => setTimeout(() => this.input.release(key)));
    }
    return made;
  }
}
