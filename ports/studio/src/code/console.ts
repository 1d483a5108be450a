// The guest's text, and the debugger's answers. Only the latest is kept, so a flood does not slow the page.
import { element } from "../dom";
import { textField } from "./widgets";

const LONGEST_PIECE = 20_000; // characters
const MOST_PIECES = 100;

export class Console {
  private readonly log = element("pre", {
    class: "log",
    tabindex: 0,
    role: "log",
    "aria-live": "off",
    "aria-label": "Console",
  });
  readonly field: HTMLInputElement;
  readonly element: HTMLElement;
  private readonly commands: string[] = [];
  private recalled = 0;
  private isScrollDue = false;

  // `typing` is the field that types to the guest.
  constructor(typing: HTMLElement, onCommand: (line: string) => unknown) {
    const enter = (line: string) => {
      if (line.trim() !== "") this.commands.push(line);
      this.recalled = this.commands.length;
      this.field.value = "";
      return onCommand(line);
    };
    this.field = textField("Debugger command", enter, { placeholder: "Ask the debugger, or type help" });
    this.field.addEventListener("keydown", (event) => this.recall(event));
    this.element = element(
      "div",
      { class: "console" },
      this.log,
      element("div", { class: "prompts" }, typing, this.field),
    );
  }

  clear(): void {
    this.log.replaceChildren();
  }

  // The category is the protocol's, or "typed".
  add(text: string, category: string): void {
    const last = this.log.lastElementChild;
    const plain = text.replaceAll("\r", "");
    if (last?.className === category) {
      last.textContent = (last.textContent + plain).slice(-LONGEST_PIECE);
    } else {
      const lineEnd = last && !last.textContent.endsWith("\n") ? "\n" : "";
      this.log.append(element("span", { class: category }, lineEnd + plain.slice(-LONGEST_PIECE)));
    }
    if (this.log.childElementCount > MOST_PIECES) this.log.firstElementChild?.remove();
    if (this.isScrollDue) return;
    this.isScrollDue = true;
    requestAnimationFrame(() => {
      this.isScrollDue = false;
      this.log.scrollTop = this.log.scrollHeight;
    });
  }

  private recall(event: KeyboardEvent): void {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    this.recalled = Math.max(0, Math.min(this.recalled + step, this.commands.length));
    this.field.value = this.commands[this.recalled] ?? "";
  }
}
