// Shows that the program is at work, how far it has got, and a way to stop it.
import { button, element } from "../dom";
import type { Progress } from "./client";

export class Activity {
  private readonly bar = element("progress", { "aria-label": "Progress" });
  private readonly text = element("span");
  readonly element: HTMLElement;

  constructor(onCancel: () => void) {
    this.element = element("div", { class: "activity", hidden: true }, this.text, this.bar, button("Cancel", onCancel));
  }

  start(text: string): void {
    this.text.textContent = text;
    this.bar.removeAttribute("value");
    this.element.hidden = false;
  }

  readonly onProgress = ({ done, total, stage }: Progress): void => {
    this.text.textContent = `${stage}: ${done} of ${total}`;
    this.bar.max = total;
    this.bar.value = done;
  };

  stop(): void {
    this.element.hidden = true;
  }
}
