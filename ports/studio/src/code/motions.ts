// The buttons that move a program, as `blitsmith debug` spells each motion.
import { button } from "../dom";

export interface Motion {
  label: string;
  command: string; // with a count, so that it cannot be taken for a label of the program's
  key?: string;
  icon: string; // a path, 16 units square
}

const OVER = "M2.5 9a5.5 5.5 0 0 1 10.6-2M13.5 3v4.3H9.2M8 12.5v.1";
const FRAME = "M2 3.5h8v9H2zM12.5 5.5 15 8l-2.5 2.5";

// These are drawn mirrored.
export const BACKWARDS: Motion[] = [
  {
    label: "Run back",
    command: "reverse-continue 1",
    key: "Shift+F8",
    icon: "M2.5 3.5 7 8l-4.5 4.5M8.5 3.5 13 8l-4.5 4.5",
  },
  { label: "Frame back", command: "reverse-frame 1", key: "Shift+F4", icon: FRAME },
  { label: "Step back", command: "reverse-next 1", key: "F7", icon: OVER },
];

export const FORWARDS: Motion[] = [
  { label: "Step over", command: "next 1", key: "F10", icon: OVER },
  { label: "Step into", command: "step 1", key: "F11", icon: "M8 1.5v8M4.5 6 8 9.5 11.5 6M8 13.5v.1" },
  { label: "Step out", command: "finish 1", key: "Shift+F11", icon: "M8 10V2M4.5 5.5 8 2l3.5 3.5M8 13.5v.1" },
  { label: "Next frame", command: "next-frame 1", key: "F4", icon: FRAME },
];

export const ICONS = {
  run: "M4.5 2.5v11L13 8z",
  pause: "M5.5 3v10M10.5 3v10",
  resume: "M3 3v10M7 3v10l7-5z",
  stop: "M3.5 3.5h9v9h-9z",
};

export function labelWithIcon(target: HTMLElement, label: string, icon: string): void {
  const namespace = "http://www.w3.org/2000/svg";
  const picture = document.createElementNS(namespace, "svg");
  picture.setAttribute("viewBox", "0 0 16 16");
  picture.ariaHidden = "true";
  picture.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", icon);
  target.replaceChildren(picture, Object.assign(document.createElement("span"), { textContent: label }));
}

export function iconButton(
  { label, key, icon }: Omit<Motion, "command">,
  action: () => unknown,
  className = "",
): HTMLButtonElement {
  const made = button("", action, {
    class: className,
    title: key ? `${label} (${key})` : label,
    "aria-keyshortcuts": key,
  });
  labelWithIcon(made, label, icon);
  return made;
}
