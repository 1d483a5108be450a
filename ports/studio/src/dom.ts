// Builds the page. Strings only ever become text nodes and attributes, so a name cannot become markup.

export type Child = Node | string | false | undefined;
type Attributes = Record<string, string | number | boolean | undefined>;

const present = (children: Child[]) => children.filter((child) => child !== false && child !== undefined);

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) made.setAttribute(name, value === true ? "" : String(value));
  }
  made.append(...present(children));
  return made;
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...present(children));
}

// What the action throws, now or later, is shown as a notice by main.ts.
export function button(label: string, action: () => unknown, attributes: Attributes = {}): HTMLButtonElement {
  const made = element("button", { type: "button", ...attributes }, label);
  made.addEventListener("click", () => void action());
  return made;
}

export function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("This browser has no memory left for a picture.");
  return context;
}

export const colour = (name: string) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

export const figure = (value: number, places = 0) =>
  value.toLocaleString("en", { minimumFractionDigits: places, maximumFractionDigits: places });

let ids = 0;
export const newId = () => `id-${++ids}`;

// One of a few things, as radio buttons.
export class Choice {
  readonly element: HTMLElement;
  private readonly inputs: HTMLInputElement[] = [];

  constructor(label: string, className: string, choices: [string, ...Child[]][], onChoose: (value: string) => void) {
    const name = newId();
    this.element = element("div", { class: `choice ${className}`, role: "radiogroup", "aria-label": label });
    for (const [value, ...content] of choices) {
      const input = element("input", { type: "radio", name, value });
      input.addEventListener("change", () => onChoose(value));
      this.inputs.push(input);
      this.element.append(element("label", {}, input, ...content));
    }
  }

  set value(chosen: string) {
    for (const input of this.inputs) input.checked = input.value === chosen;
  }

  allow(value: string, allowed: boolean): void {
    for (const input of this.inputs) if (input.value === value) input.disabled = !allowed;
  }
}

export class Tabs {
  readonly element = element("div", { class: "tabs" });
  readonly list: HTMLElement;
  chosen = "";
  private readonly tabs = new Map<string, { tab: HTMLElement; panel: HTMLElement }>();

  constructor(
    label: string,
    panels: Record<string, HTMLElement>,
    private readonly onChoose?: (name: string) => void,
  ) {
    this.list = element("div", { role: "tablist", "aria-label": label });
    this.element.append(this.list);
    for (const [name, content] of Object.entries(panels)) {
      const tab = button(name, () => this.choose(name), { role: "tab", id: newId() });
      const panel = element("div", { role: "tabpanel", "aria-labelledby": tab.id }, content);
      this.tabs.set(name, { tab, panel });
      this.list.append(tab);
      this.element.append(panel);
    }
    this.list.addEventListener("keydown", (event) => this.move(event));
    this.mark(Object.keys(panels)[0] ?? "");
  }

  choose(name: string): void {
    this.mark(name);
    this.onChoose?.(name);
  }

  // A tab that is not allowed is hidden.
  allow(name: string, isAllowed: boolean): void {
    const entry = this.tabs.get(name);
    if (entry) entry.tab.hidden = !isAllowed;
    if (!isAllowed && this.chosen === name) this.choose(this.allowed[0] ?? "");
  }

  private get allowed(): string[] {
    return [...this.tabs].filter(([, { tab }]) => !tab.hidden).map(([name]) => name);
  }

  private mark(chosen: string): void {
    this.chosen = chosen;
    for (const [name, { tab, panel }] of this.tabs) {
      tab.ariaSelected = String(name === chosen);
      tab.tabIndex = name === chosen ? 0 : -1;
      panel.hidden = name !== chosen;
    }
  }

  private move(event: KeyboardEvent): void {
    const names = this.allowed;
    const place = names.indexOf(this.chosen);
    const next = { ArrowLeft: place - 1, ArrowRight: (place + 1) % names.length, Home: 0, End: -1 }[event.key];
    const name = next === undefined ? undefined : names.at(next);
    if (name === undefined) return;
    event.preventDefault();
    this.choose(name);
    this.tabs.get(name)?.tab.focus();
  }
}
