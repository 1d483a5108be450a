// The work of the latest frames, against their budget.
import { colour, contextOf, element, figure } from "../dom";

const FRAMES = 240;
const BAR = 4; // pixels wide
const HEIGHT = 96;
const BUDGET_HEIGHT = 76;
const NEARLY_FULL = 0.85;
const TEXT_MILLISECONDS = 250; // figures that change in every frame cannot be read

export interface Costs {
  shares: number[]; // of the budget, for each frame since the last
  work: number;
  budget: number;
  frames: number;
  lateFrames: number;
}

export class CostChart {
  private readonly canvas = element("canvas", { width: FRAMES * BAR, height: HEIGHT, "aria-hidden": "true" });
  private readonly text = element("p");
  readonly element = element("div", { class: "costs" }, this.canvas, this.text);
  private readonly colours = { good: colour("good"), full: colour("mark"), over: colour("bad"), line: colour("dim") };
  private shares: number[] = [];
  private unit = "";
  private written = 0;

  reset(unit: string): void {
    this.unit = unit;
    this.shares = [];
    this.written = 0;
  }

  clear(): void {
    this.reset("");
    this.draw();
    this.text.replaceChildren();
  }

  add(costs: Costs, isLast: boolean): void {
    this.shares = this.shares.concat(costs.shares).slice(-FRAMES);
    this.draw();
    if (!isLast && performance.now() < this.written + TEXT_MILLISECONDS) return;
    this.written = performance.now();
    const percent = (share: number) => `${figure(100 * share)}%`;
    const parts = [
      `frame ${figure(costs.frames)}`,
      `${figure(costs.work)} of ${figure(costs.budget)} ${this.unit} (${percent(this.shares.at(-1) ?? 0)})`,
      `worst shown ${percent(Math.max(0, ...this.shares))}`,
      `${figure(costs.lateFrames)} late`,
    ];
    this.text.replaceChildren(...parts.map((part) => element("span", {}, part)));
  }

  private draw(): void {
    const context = contextOf(this.canvas);
    context.clearRect(0, 0, this.canvas.width, HEIGHT);
    const first = FRAMES - this.shares.length;
    this.shares.forEach((share, i) => {
      context.fillStyle = share > 1 ? this.colours.over : share > NEARLY_FULL ? this.colours.full : this.colours.good;
      context.fillRect((first + i) * BAR, HEIGHT, BAR, -Math.ceil(share * BUDGET_HEIGHT));
    });
    context.fillStyle = this.colours.line;
    for (let x = 0; x < this.canvas.width; x += 2 * BAR) context.fillRect(x, HEIGHT - BUDGET_HEIGHT, BAR, 2);
  }
}
