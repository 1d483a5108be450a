// The program's warnings and errors, in its own words.
import { element } from "../dom";

const LONGEST = 20_000; // characters

export class Messages {
  readonly element = element("pre", { class: "messages", role: "status", tabindex: 0, hidden: true });

  show(text: string, isError: boolean): void {
    this.element.textContent = text.slice(-LONGEST);
    this.element.classList.toggle("error", isError);
    this.element.hidden = text === "";
  }

  add(text: string, isError: boolean): void {
    if (text) this.show(this.element.textContent + text, isError);
  }
}
