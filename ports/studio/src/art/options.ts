// A form for a target's options, made from the program's own list and help.
import { element, fill, newId } from "../dom";
import type { Option, Settings, Target } from "./artwork";

const COMMON = ["frame", "transparent", "origin", "size", "scale", "optimize", "effort"];
const NOT_OFFERED = ["target", "cache", "threads"]; // the page chooses these
const OFFERED_OUTPUTS = ["output", "demo"];

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

// An argument such as "time|cycles|size" or "0..9" lists all its values.
function valuesOf(argument: string): string[] | undefined {
  if (/^\w+(\|\w+)+$/.test(argument)) return argument.split("|");
  const last = /^0\.\.(\d)$/.exec(argument)?.[1];
  return last ? Array.from({ length: Number(last) + 1 }, (_, i) => String(i)) : undefined;
}

function controlFor({ name, argument, repeats }: Option): Control {
  if (argument === null || name === "demo") return element("input", { type: "checkbox" });
  const values = valuesOf(argument);
  if (values) {
    return element(
      "select",
      {},
      element("option", { value: "" }, "default"),
      ...values.map((value) => element("option", {}, value)),
    );
  }
  const attributes = { placeholder: argument, spellcheck: "false", autocapitalize: "off", autocomplete: "off" };
  return repeats ? element("textarea", { ...attributes, rows: 1 }) : element("input", { ...attributes, type: "text" });
}

const isSwitch = (control: Control): control is HTMLInputElement => control.type === "checkbox";

export class OptionsForm {
  private readonly common = element("div", { class: "fields common" });
  private readonly others = element("div", { class: "fields" });
  private readonly summary = element("summary");
  private readonly search = element("input", {
    type: "search",
    placeholder: "Find an option",
    "aria-label": "Find an option",
  });
  readonly element = element(
    "div",
    { class: "options" },
    this.common,
    element("details", {}, this.summary, this.search, this.others),
  );
  private readonly controls = new Map<string, Control>();
  private target?: Target;

  constructor(private readonly onChange: (name: string, value: string | undefined) => void) {
    this.search.addEventListener("input", () => this.filter());
  }

  show(target: Target, settings: Settings): void {
    if (target !== this.target) this.build(target);
    for (const [name, control] of this.controls) {
      const value = settings[name] ?? "";
      if (isSwitch(control)) control.checked = value !== "";
      else if (control.value !== value) control.value = value;
    }
  }

  private build(target: Target): void {
    this.target = target;
    this.controls.clear();
    const offered = target.options.filter(({ name, isOutput }) =>
      isOutput ? OFFERED_OUTPUTS.includes(name) : !NOT_OFFERED.includes(name),
    );
    const common = COMMON.flatMap((name) => offered.filter((option) => option.name === name)).slice(0, 6);
    const others = offered.filter((option) => !common.includes(option));
    fill(this.common, ...common.map((option) => this.field(option)));
    fill(this.others, ...others.map((option) => this.field(option)));
    this.summary.textContent = `${others.length} more options`;
    this.filter();
  }

  private field(option: Option): HTMLElement {
    const control = controlFor(option);
    const help = element("small", { id: newId() }, option.help + (option.repeats ? "; one to a line" : ""));
    control.id = newId();
    control.setAttribute("aria-describedby", help.id);
    control.addEventListener("input", () => {
      const value = isSwitch(control) ? (control.checked ? "yes" : "") : control.value;
      this.onChange(option.name, value === "" ? undefined : value);
    });
    this.controls.set(option.name, control);
    return element("div", { class: "field" }, element("label", { for: control.id }, `--${option.name}`), control, help);
  }

  private filter(): void {
    const wanted = this.search.value.trim().toLowerCase();
    for (const field of this.others.querySelectorAll<HTMLElement>(".field")) {
      field.hidden = !field.textContent.toLowerCase().includes(wanted);
    }
  }
}
