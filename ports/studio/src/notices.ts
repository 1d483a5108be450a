// Warnings that stay above every view until they are dealt with.
import { button, element } from "./dom";

// What the user gave cannot be used. If it is not caught it becomes a notice, and is no fault of the page's.
export class BadInput extends Error {}

export const noticeBoard = element("div", { class: "notices" });

// Gives a function that takes the notice down. Choosing any action also does.
export function notify(text: string, actions: Record<string, () => unknown> = {}): () => void {
  const notice = element("div", { class: "notice", role: "alert" }, element("p", {}, text));
  const remove = () => notice.remove();
  for (const [label, action] of [...Object.entries(actions), ["Dismiss", undefined] as const]) {
    notice.append(
      button(label, () => {
        remove();
        return action?.();
      }),
    );
  }
  for (const earlier of [...noticeBoard.children]) if (earlier.textContent === notice.textContent) earlier.remove();
  noticeBoard.append(notice);
  return remove;
}

export const reasonFor = (error: unknown) => (error instanceof Error ? error.message || error.name : String(error));
