// The panes that list values: registers and flags, globals, and the stack. Enter in a value changes it.
import { button, element } from "../dom";
import type { Pane, Probe } from "./pane";
import { hex, refill, textField } from "./widgets";

interface Variable {
  name: string;
  value: string; // as in "255 ($FF, -1)", or "{1, 2, 3}"
  variablesReference: number; // of its elements, or 0
  memoryReference?: string;
}

const MOST_ROWS = 400;
const BANK = 16; // registers, so that D0-D7 stand beside A0-A7

// The part in hexadecimal, and the number as it most likely is meant.
function split(value: string): [exact: string, plain: string] {
  const [, unsigned = "", exact, signed, rest = ""] = /^(-?\d+) \((\$[\dA-F]+)(?:, (-\d+))?\)(.*)/.exec(value) ?? [];
  return exact === undefined ? [value, ""] : [exact, rest.trim() || (signed ?? unsigned)];
}

abstract class Values implements Pane {
  readonly element = element("div");
  private before = new Map<string, string>();
  private now = new Map<string, string>();
  private halt?: object; // that `now` is of
  private isStopped = false;

  constructor(protected readonly probe: Probe) {}

  async refresh(): Promise<void> {
    const { halt } = this.probe.session;
    this.isStopped = halt !== undefined;
    if (halt && halt !== this.halt) {
      this.halt = halt;
      this.before = this.now;
      this.now = new Map();
    }
    refill(this.element, ...(await this.content()));
  }

  protected abstract content(): Promise<HTMLElement[]>;

  protected async scope(name: string): Promise<[number, Variable[]]> {
    const { session } = this.probe;
    const { scopes } = await session.request<{ scopes: { name: string; variablesReference: number }[] }>("scopes", {
      frameId: 1,
    });
    const reference = scopes.find((scope) => scope.name === name)?.variablesReference ?? 0;
    return [reference, await this.children(reference)];
  }

  protected async children(variablesReference: number): Promise<Variable[]> {
    return (await this.probe.session.request<{ variables: Variable[] }>("variables", { variablesReference })).variables;
  }

  protected set(variablesReference: number, name: string, value: string): Promise<void> {
    return this.probe.attempt(() => this.probe.session.move("setVariable", { variablesReference, name, value }));
  }

  // Whether it differs from the stop before.
  protected hasChanged(key: string, value: string): boolean {
    if (!this.isStopped) return false;
    this.now.set(key, value);
    return (this.before.get(key) ?? value) !== value;
  }

  protected cells(reference: number, { name, value }: Variable, label = name): HTMLElement[] {
    const [exact, plain] = split(value);
    const key = `${reference} ${name}`;
    const attributes = {
      value: exact,
      "data-key": key,
      class: this.hasChanged(key, value) ? "value changed" : "value",
    };
    return [
      textField(label, (text) => this.set(reference, name, text), attributes),
      element("span", { class: "plain" }, plain),
    ];
  }

  protected actions(variablesReference: number, name: string, label: string): HTMLElement {
    const { session } = this.probe;
    const place = async () =>
      (await session.request<{ dataId: string }>("dataBreakpointInfo", { variablesReference, name })).dataId;
    return element("span", { class: "actions" }, ...this.probe.memoryButtons(label, place));
  }
}

export class Registers extends Values {
  protected async content(): Promise<HTMLElement[]> {
    const [reference, registers] = await this.scope("Registers");
    const [flagsReference, flags] = await this.scope("Flags");
    const rows = registers.map((each) =>
      element("div", {}, element("b", {}, each.name), ...this.cells(reference, each)),
    );
    const toggles = flags.map(({ name, value }) =>
      button(name, () => this.set(flagsReference, name, value === "1" ? "0" : "1"), {
        class: this.hasChanged(`flag ${name}`, value) ? "changed" : undefined,
        "aria-label": `Flag ${name}`,
        "aria-pressed": String(value === "1"),
        "data-key": `flag ${name}`,
      }),
    );
    const banks = [rows.slice(0, BANK), rows.slice(BANK)].map((bank) =>
      element("div", { class: "registers" }, ...bank),
    );
    return [element("div", { class: "flags" }, ...toggles), ...banks];
  }
}

export class Globals extends Values {
  private readonly unfolded = new Set<string>();

  protected async content(): Promise<HTMLElement[]> {
    const [reference, all] = await this.scope("Globals");
    const globals = this.probe.ownFirst(all);
    const rows: HTMLElement[] = [];
    for (const global of globals.slice(0, MOST_ROWS)) rows.push(...(await this.rowsOf(reference, global)));
    const note =
      globals.length === 0 ? "The program has no variables." : "There are more. Type a name in the console to see it.";
    const hasNote = globals.length === 0 || globals.length > MOST_ROWS;
    return [element("div", { class: "variables" }, ...rows), element("p", { class: "dim", hidden: !hasNote }, note)];
  }

  private async rowsOf(reference: number, global: Variable): Promise<HTMLElement[]> {
    const { name, value, variablesReference } = global;
    const actions = this.actions(reference, name, name);
    if (variablesReference === 0)
      return [element("div", {}, element("b", {}, name), ...this.cells(reference, global), actions)];
    const isUnfolded = this.unfolded.has(name);
    const fold = () => {
      if (!this.unfolded.delete(name)) this.unfolded.add(name);
      return this.refresh();
    };
    const heading = button(name, fold, {
      class: "link fold",
      "aria-expanded": String(isUnfolded),
      "data-key": `fold ${name}`,
    });
    const summary = element("span", { class: this.hasChanged(name, value) ? "array changed" : "array" }, value);
    const elements = isUnfolded ? await this.children(variablesReference) : [];
    const rows = elements.map((each) => {
      const label = name + each.name;
      const cells = this.cells(variablesReference, each, label);
      return element(
        "div",
        {},
        element("i", {}, each.name),
        ...cells,
        this.actions(variablesReference, each.name, label),
      );
    });
    return [element("div", {}, heading, summary, actions), ...rows];
  }
}

export class Stack extends Values {
  protected async content(): Promise<HTMLElement[]> {
    const [reference, values] = await this.scope("Stack");
    const rows = values.map((each) => {
      const label = `SP${each.name}`;
      const name = element("b", {}, `$${hex(Number(each.memoryReference))} `, element("i", {}, each.name));
      return element("div", {}, name, ...this.cells(reference, each, label), this.actions(reference, each.name, label));
    });
    return [element("div", { class: "variables" }, ...rows)];
  }
}
