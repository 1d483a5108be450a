// Memory as bytes and characters. One byte is chosen, with the pointer or the arrows, to be changed or watched.
import { element, fill } from "../dom";
import type { Pane, Probe } from "./pane";
import { hex, textField } from "./widgets";

const ROWS = 12;
const WIDE_ENOUGH = 500; // pixels, for 16 bytes a row

export class Memory implements Pane {
  private readonly place = textField("Address, label or register", () => this.goToTyped(), { value: "pc" });
  private readonly value = textField("The chosen byte", (text) => this.set(text), { class: "value" });
  private readonly chosenAddress = element("b", { "aria-live": "polite" });
  private readonly dump = element("div", {
    class: "dump",
    tabindex: 0,
    role: "application",
    "aria-label": "Memory. Arrows choose a byte.",
  });
  readonly element: HTMLElement;
  private origin = "pc"; // as an expression, so that it follows a register
  private first = 0; // the first byte shown, and the chosen one, from the origin
  private chosen = 0;
  private address = 0; // of the origin
  private columns = 16;

  constructor(private readonly probe: Probe) {
    const actions = probe.memoryButtons("the chosen byte", () => Promise.resolve(this.chosenPlace));
    const bar = element("div", { class: "toolbar" }, this.place, this.chosenAddress, this.value, ...actions);
    this.element = element("div", { class: "memory" }, bar, this.dump);
    this.dump.addEventListener("click", ({ target }) => {
      const offset = target instanceof HTMLElement ? target.dataset.offset : undefined;
      if (offset !== undefined) void this.choose(Number(offset));
    });
    this.dump.addEventListener("keydown", (event) => {
      const { columns } = this;
      const page = ROWS * columns;
      const step = {
        ArrowLeft: -1,
        ArrowRight: 1,
        ArrowUp: -columns,
        ArrowDown: columns,
        PageUp: -page,
        PageDown: page,
      }[event.key];
      if (step === undefined) return;
      event.preventDefault();
      void this.choose(this.chosen + step);
    });
  }

  async refresh(): Promise<void> {
    this.columns = this.dump.clientWidth >= WIDE_ENOUGH ? 16 : 8;
    const { first, columns } = this;
    const wanted = { memoryReference: this.origin, offset: first, count: ROWS * columns };
    const { address, data } = await this.probe.session.request<{ address: string; data: string }>("readMemory", wanted);
    const bytes = Array.from(atob(data), (character) => character.charCodeAt(0));
    this.address = Number(address) - first;
    const rows = Array.from({ length: ROWS }, (_, row) => row * columns);
    fill(this.dump, ...rows.map((start) => this.row(first + start, bytes.slice(start, start + columns))));
    this.chosenAddress.textContent = `$${hex(this.address + this.chosen)}`;
    this.value.value = `$${hex(bytes[this.chosen - first] ?? 0, 2)}`;
  }

  private get chosenPlace(): string {
    return `[$${hex(this.address + this.chosen)}].b`;
  }

  private row(start: number, bytes: number[]): HTMLElement {
    const cells = bytes.map((byte, i) => {
      const className = start + i === this.chosen ? "chosen" : byte === 0 || byte === 0xff ? "dim" : undefined;
      return element("span", { class: className, "data-offset": start + i }, hex(byte, 2));
    });
    const text = String.fromCharCode(...bytes).replace(/[^ -~]/g, "·");
    return element("div", {}, element("b", {}, hex(this.address + start, 6)), ...cells, element("i", {}, text));
  }

  private choose(offset: number): Promise<void> {
    this.chosen = Math.max(offset, -this.address);
    while (this.chosen < this.first) this.first -= this.columns;
    while (this.chosen >= this.first + ROWS * this.columns) this.first += this.columns;
    this.first = Math.max(this.first, -this.address);
    return this.probe.attempt(() => this.refresh());
  }

  private goToTyped(): Promise<void> {
    return this.probe.attempt(async () => {
      const origin = this.place.value;
      await this.probe.session.request("readMemory", { memoryReference: origin, count: 1 }); // it may be refused
      Object.assign(this, { origin, first: 0, chosen: 0 });
      await this.refresh();
    });
  }

  private set(text: string): Promise<void> {
    return this.probe.attempt(() => this.probe.session.obey(`set ${this.chosenPlace}=${text}`));
  }
}
