// Breakpoints and watchpoints: their list, and telling the debugger of them.
import { button, element } from "../dom";
import { nameOf } from "../files";
import type { Mark } from "./margin";
import type { Point } from "./project";
import type { Session } from "./session";
import { refill, textField } from "./widgets";

const KINDS = { label: "Stop at", write: "On change of", read: "On read of", readWrite: "On any use of" };

interface Verdict {
  verified: boolean;
  message?: string;
  line?: number;
}

export interface Lines {
  builtLine(path: string, presentLine: number): number;
  presentLine(path: string, builtLine: number): number;
}

interface Listeners {
  onChange(): void;
  onVerdicts(): void;
  show(path: string, line: number): void;
}

const titleOf = ({ kind, place, line }: Point) =>
  kind === "line" ? `${nameOf(place)}:${line}` : `${KINDS[kind]} ${place}`;

export class Points {
  private readonly list = element("ul", { class: "points" });
  private readonly field = textField("Label or variable", () => this.addTyped(), { placeholder: "label" });
  private readonly kind = element("select", { "aria-label": "Kind of breakpoint" });
  readonly element = element("div", {}, this.list, element("div", { class: "adder" }, this.kind, this.field));
  private points: Point[] = [];
  private readonly faults = new Map<Point, string>();
  private readonly paths = new Set<string>(); // that the debugger may have been told of

  constructor(
    private readonly session: Session,
    private readonly lines: Lines,
    private readonly listeners: Listeners,
  ) {
    for (const [value, label] of Object.entries(KINDS)) this.kind.append(element("option", { value }, label));
    this.kind.addEventListener(
      "change",
      () => (this.field.placeholder = this.kind.value === "label" ? "label" : "variable"),
    );
  }

  // The list is the project's own, and is changed in place.
  use(points: Point[]): void {
    this.points = points;
    this.faults.clear();
    this.draw();
  }

  find(kind: Point["kind"], place: string, line = 0): Point | undefined {
    return this.points.find((point) => point.kind === kind && point.place === place && point.line === line);
  }

  toggle(kind: Point["kind"], place: string, line = 0): Promise<void> {
    const found = this.find(kind, place, line);
    if (found) this.points.splice(this.points.indexOf(found), 1);
    else this.points.push({ kind, place, line, condition: "", isOn: true });
    return this.changed();
  }

  marksIn(path: string): Mark[] {
    const classOf = (point: Point) =>
      !point.isOn || this.faults.has(point) ? "off" : point.condition ? "conditional" : "plain";
    return this.inFile(path).map((point) => [point.line, `breakpoint breakpoint-${classOf(point)}`]);
  }

  // After an edit.
  moveLines(path: string, moved: (line: number) => number): void {
    for (const point of this.inFile(path)) point.line = moved(point.line);
    this.dropRepeats();
    this.draw();
  }

  // With no new path, the file has gone.
  moveFile(path: string, newPath?: string): void {
    for (const point of this.inFile(path)) {
      if (newPath === undefined) this.points.splice(this.points.indexOf(point), 1);
      else point.place = newPath;
    }
    this.draw();
  }

  async send(): Promise<void> {
    if (!this.session.isOpen) return;
    for (const { kind, place } of this.points) if (kind === "line") this.paths.add(place);
    for (const path of this.paths) {
      const source = { path: path.startsWith("/") ? path : `/work/${path}` };
      const builtLine = ({ line }: Point) => ({ line: this.lines.builtLine(path, line) });
      await this.sendGroup("setBreakpoints", this.inFile(path), builtLine, { source });
    }
    const labels = this.points.filter(({ kind }) => kind === "label");
    const watches = this.points.filter(({ kind }) => kind !== "label" && kind !== "line");
    await this.sendGroup("setFunctionBreakpoints", labels, ({ place }) => ({ name: place }));
    await this.sendGroup("setDataBreakpoints", watches, ({ place, kind }) => ({ dataId: place, accessType: kind }));
    this.dropRepeats();
    this.draw();
    this.listeners.onVerdicts();
  }

  private async sendGroup(
    command: string,
    group: Point[],
    describe: (point: Point) => object,
    more = {},
  ): Promise<void> {
    const active = group.filter(({ isOn }) => isOn);
    const breakpoints = active.map((point) => ({ ...describe(point), condition: point.condition }));
    const verdicts = (await this.session.request<{ breakpoints: Verdict[] }>(command, { breakpoints, ...more }))
      .breakpoints;
    for (const point of group) this.faults.delete(point);
    active.forEach((point, i) => {
      const { verified, message = "", line } = verdicts[i] ?? {};
      if (!verified) this.faults.set(point, message);
      // A line with no code stands for the next that has some.
      else if (point.kind === "line" && line !== undefined) point.line = this.lines.presentLine(point.place, line);
    });
  }

  private inFile(path: string): Point[] {
    return this.points.filter(({ kind, place }) => kind === "line" && place === path);
  }

  private dropRepeats(): void {
    const firsts = this.points.filter((point) => this.find(point.kind, point.place, point.line) === point);
    this.points.splice(0, this.points.length, ...firsts);
  }

  private changed(): Promise<void> {
    this.draw();
    this.listeners.onChange();
    return this.send();
  }

  private async addTyped(): Promise<void> {
    const kind = this.kind.value as Point["kind"];
    const place = this.field.value.trim();
    this.field.value = "";
    if (place !== "" && !this.find(kind, place)) await this.toggle(kind, place);
  }

  private row(point: Point): HTMLElement {
    const title = titleOf(point);
    const isOn = element("input", {
      type: "checkbox",
      checked: point.isOn,
      "aria-label": title,
      "data-key": `on ${title}`,
    });
    isOn.addEventListener("change", () => {
      point.isOn = isOn.checked;
      void this.changed();
    });
    const attributes = { value: point.condition, placeholder: "only if…", "data-key": `if ${title}` };
    const setCondition = () => {
      if (condition.value.trim() === point.condition) return;
      point.condition = condition.value.trim();
      this.listeners.onChange();
      void this.send();
    };
    const condition = textField(`Condition of ${title}`, setCondition, attributes);
    condition.addEventListener("blur", setCondition);
    const remove = () => {
      this.field.focus({ preventScroll: true });
      return this.toggle(point.kind, point.place, point.line);
    };
    const show = () => this.listeners.show(point.place, point.line);
    return element(
      "li",
      {},
      isOn,
      point.kind === "line"
        ? button(title, show, { class: "link", "data-key": `show ${title}` })
        : element("span", {}, title),
      button("×", remove, { class: "link", "aria-label": `Remove ${title}`, "data-key": `remove ${title}` }),
      condition,
      this.faults.has(point) && element("p", { class: "complaint" }, this.faults.get(point)),
    );
  }

  private draw(): void {
    refill(this.list, ...this.points.map((point) => this.row(point)));
  }
}
