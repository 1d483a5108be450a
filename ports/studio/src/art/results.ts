// What a compile gave: the gain, the demo running, the code, the stepping view and the table.
import { button, element, figure, fill, Tabs } from "../dom";
import { download, type Files, textOf } from "../files";
import { operand } from "../program/client";
import { reportFrame } from "../report";
import { Player } from "../screen/player";
import type { Target } from "./artwork";

const MOST_LINES = 2000;
const EXCERPT_COLUMN = 13; // of its comments

type Routine = { name: string; cycles: number; bytes: number; gain?: number } & Record<string, unknown>;

export interface Result {
  target: Target;
  files: Files; // that the command makes
  code: string;
  demo?: string;
  table: string;
  routines: Routine[];
  report?: Uint8Array;
}

function tile(value: string, label: string): HTMLElement {
  return element("div", { class: "tile" }, element("dt", {}, label), element("dd", {}, value));
}

function bar(label: string, className: string, share: number): HTMLElement {
  const made = element(
    "div",
    { class: `bar ${className}` },
    element("span", {}, label),
    element("div", {}, element("i")),
  );
  made.style.setProperty("--share", `${100 * share}%`);
  return made;
}

// The first that has a plain rival.
const headlineOf = (routines: Routine[]) => routines.find(({ gain }) => gain) ?? routines[0];

function summaryOf({ routines, target }: Result): HTMLElement[] {
  const routine = headlineOf(routines);
  if (!routine) return [];
  const own = target.figures.slice(0, 1).map(({ key, heading }) => tile(figure(Number(routine[key])), heading));
  const tiles = element(
    "dl",
    { class: "tiles" },
    tile(figure(routine.cycles), "cycles"),
    ...own,
    tile(figure(routine.bytes), "bytes"),
    tile(figure(routines.length), routines.length === 1 ? "routine proved" : "routines proved"),
  );
  const { gain } = routine;
  if (!gain) return [element("p", {}, element("code", {}, routine.name)), tiles];
  const claim = element(
    "div",
    { class: "claim" },
    element("strong", {}, `${figure(gain, gain < 100 ? 1 : 0)}×`),
    element("p", {}, element("code", {}, routine.name), element("br"), `the speed of ${target.plainMethod}`),
  );
  const longer = Math.max(gain, 1);
  return [
    claim,
    tiles,
    element("div", { class: "bars" }, bar("Compiled", "ours", 1 / longer), bar("Plain", "plain", gain / longer)),
  ];
}

// For a narrow place, so that the comments are in sight.
const narrowed = (code: string) => code.trim() && `  ${code.trim().replace(/ +/g, " ")} `.padEnd(EXCERPT_COLUMN);

// With a `label` it is an excerpt, which begins there if the code has that.
function listingOf(bytes: Uint8Array = new Uint8Array(), label?: string): (Node | string)[] {
  if (bytes.includes(0)) return [`${figure(bytes.length)} bytes of machine code. Steps shows the instructions.`];
  const all = textOf(bytes).split(/\r?\n/);
  const first = label ? all.findIndex((line) => line.startsWith(label) && !/^\w/.test(line.slice(label.length))) : 0;
  const lines = all.slice(Math.max(first, 0));
  const shown = lines.slice(0, MOST_LINES).flatMap((line) => {
    const [, name = "", rest = "", comment = ""] = /^([\w.]*:?)(.*?)((?:^\*|;|@ |\/\/|\/\*).*)?$/.exec(line) ?? [
      "",
      "",
      line,
    ];
    return [element("b", {}, name), label ? narrowed(rest) : rest, element("i", {}, comment), "\n"];
  });
  const more = lines.length - MOST_LINES;
  return more > 0 ? [...shown, element("i", {}, `... and ${figure(more)} more lines, which the download has.`)] : shown;
}

export class Results {
  private readonly summary = element("div", { class: "summary", "aria-live": "polite" });
  private readonly player = new Player({ isDemo: true });
  private readonly instead = element("div", { class: "instead" });
  private readonly code = element("pre", { class: "listing", tabindex: 0, "aria-label": "The code" });
  private readonly excerpt = element("pre", { class: "listing", tabindex: 0, "aria-label": "The first routine" });
  private readonly steps = element("div");
  private readonly table = element("pre", { class: "listing", tabindex: 0, "aria-label": "The table of routines" });
  private readonly tabs = new Tabs(
    "The result",
    {
      Demo: element("div", { class: "both" }, this.player.element, this.instead, this.excerpt),
      Code: this.code,
      Steps: this.steps,
      Table: this.table,
    },
    () => this.showTab(),
  );
  readonly element = element("div", { class: "results" }, this.summary, this.tabs.element);
  private result?: Result;
  private readonly filled = new Set<string>(); // a tab is filled when it is first seen
  private isVisible = false;

  show(result: Result): void {
    this.result = result;
    this.filled.clear();
    fill(this.summary, ...summaryOf(result));
    this.showTab();
  }

  // What is on show no longer follows from the options.
  set isStale(isStale: boolean) {
    this.element.classList.toggle("stale", isStale);
    this.showTab();
  }

  setVisible(isVisible: boolean): void {
    this.isVisible = isVisible;
    this.showTab();
  }

  private showTab(): void {
    const { chosen } = this.tabs;
    const { result } = this;
    this.player.setVisible(this.isVisible && chosen === "Demo" && !this.element.classList.contains("stale"));
    if (!result || this.filled.has(chosen)) return;
    this.filled.add(chosen);
    if (chosen === "Demo") this.showDemo(result);
    if (chosen === "Code") fill(this.code, ...listingOf(result.files.get(result.code)));
    if (chosen === "Steps") fill(this.steps, reportFrame("Each routine, an instruction at a time", result.report));
    if (chosen === "Table") this.table.textContent = result.table;
  }

  private showDemo({ target, files, code, routines, demo = "" }: Result): void {
    fill(this.excerpt, ...listingOf(files.get(code), headlineOf(routines)?.name));
    const image = files.get(demo);
    const runs = image !== undefined && target.canRun;
    this.player.element.hidden = !runs;
    this.instead.hidden = runs;
    if (runs) {
      void this.player.open([operand(demo)], files);
      return;
    }
    this.player.close();
    const why = image
      ? "The routines were proved here, but this page cannot play a cartridge. Open it in an emulator, such as mGBA."
      : "There is no demo, since --demo is off.";
    fill(this.instead, element("p", {}, why), image && button(`Download ${demo}`, () => download(demo, image)));
  }
}
