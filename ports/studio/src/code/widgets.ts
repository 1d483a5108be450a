// Small parts that the Code view's panes share.
import { button, type Child, element, fill } from "../dom";

// As `fill`, but the focus, and any text that is half typed, pass to the new child that has the same `data-key`.
export function refill(parent: Element, ...children: Child[]): void {
  const focused = document.activeElement;
  const key = focused instanceof HTMLElement && parent.contains(focused) ? focused.dataset.key : undefined;
  fill(parent, ...children);
  if (key === undefined) return;
  const heir = parent.querySelector<HTMLElement>(`[data-key="${CSS.escape(key)}"]`);
  const isBeingTyped = focused instanceof HTMLInputElement && focused.value !== focused.defaultValue;
  if (isBeingTyped && heir instanceof HTMLInputElement) heir.value = focused.value;
  heir?.focus({ preventScroll: true });
}

// Enter gives its text to `onEnter`.
export function textField(
  label: string,
  onEnter: (text: string) => unknown,
  attributes: Record<string, string> = {},
): HTMLInputElement {
  const plain = { type: "text", spellcheck: "false", autocomplete: "off", autocapitalize: "off" };
  const field = element("input", { ...plain, "aria-label": label, ...attributes });
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    field.defaultValue = field.value;
    void onEnter(field.value);
  });
  return field;
}

export const hex = (value: number, digits = 0) => value.toString(16).toUpperCase().padStart(digits, "0");

// ---- Dialogs ----

// `content` is given the function that closes it with an answer. Escape and Cancel give undefined.
export function ask<Answer>(
  title: string,
  content: (answer: (given: Answer) => void) => Child[],
): Promise<Answer | undefined> {
  return new Promise((resolve) => {
    const dialog = element("dialog", { class: "code-dialog", "aria-label": title });
    const answer = (given?: Answer) => {
      resolve(given);
      dialog.close();
    };
    const cancel = button("Cancel", () => answer(), { class: "cancel" });
    fill(dialog, element("h2", {}, title), ...content(answer), cancel);
    dialog.addEventListener("close", () => {
      resolve(undefined);
      dialog.remove();
    });
    document.body.append(dialog);
    dialog.showModal();
  });
}

export async function askToConfirm(title: string, text: string, action: string): Promise<boolean> {
  const answer = await ask<true>(title, (give) => [
    element("p", {}, text),
    button(action, () => give(true), { class: "danger" }),
  ]);
  return answer ?? false;
}

// `objection` says what is wrong with a name, if anything is.
export function askForName(
  title: string,
  first: string,
  objection: (name: string) => string | undefined,
): Promise<string | undefined> {
  return ask<string>(title, (give) => {
    const complaint = element("p", { class: "complaint", role: "alert" });
    const accept = () => {
      const name = field.value.trim();
      const reason = name === "" ? "It needs a name." : objection(name);
      if (reason === undefined) give(name);
      else complaint.textContent = reason;
    };
    const field = textField("Name", accept, { value: first });
    field.select();
    return [field, complaint, button("OK", accept, { class: "primary" })];
  });
}
