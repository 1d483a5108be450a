// The instructions round the place where the program is. A click on one stops there.
import { button, element } from "../dom";
import type { Pane, Probe } from "./pane";
import { hex, refill } from "./widgets";

const BEFORE = 3;
const COUNT = 20;

interface Instruction {
  address: string;
  instruction: string;
  symbol?: string;
}

export class Disassembly implements Pane {
  private readonly list = element("div", { class: "disassembly" });
  readonly element: HTMLElement;

  constructor(private readonly probe: Probe) {
    const step = (label: string, command: string) =>
      button(label, () => probe.attempt(() => probe.session.obey(command)), { class: "chip" });
    const steps = [
      step("Back one", "reverse-stepi 1"),
      step("One instruction", "stepi 1"),
      step("One, over calls", "nexti 1"),
    ];
    this.element = element("div", {}, element("div", { class: "toolbar" }, ...steps), this.list);
  }

  async refresh(): Promise<void> {
    const wanted = { memoryReference: this.probe.address, instructionOffset: -BEFORE, instructionCount: COUNT };
    const { instructions } = await this.probe.session.request<{ instructions: Instruction[] }>("disassemble", wanted);
    refill(this.list, ...instructions.map((each) => this.row(each)));
  }

  private row({ address, instruction, symbol = "" }: Instruction): HTMLElement {
    const { points } = this.probe;
    const place = `*$${hex(Number(address))}`;
    const toggle = async () => {
      await points.toggle("label", place);
      await this.refresh();
    };
    const row = button("", toggle, {
      title: "Stop here",
      "aria-pressed": String(points.find("label", place) !== undefined),
      "aria-current": address === this.probe.address ? "location" : undefined,
      "data-key": address,
    });
    row.append(element("b", {}, hex(Number(address), 6)), element("i", {}, symbol), element("span", {}, instruction));
    return row;
  }
}
