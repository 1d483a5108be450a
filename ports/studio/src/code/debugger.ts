// The running half of the Code view: the buttons, the screen, the call stack and the inspector's panes.
import { button, element, figure, Tabs } from "../dom";
import { type Files, nameOf } from "../files";
import { touchPad } from "../screen/touch";
import { type Build, OUTPUT, projectPath, WORK } from "./builder";
import { Console } from "./console";
import { Controls } from "./controls";
import { Disassembly } from "./disassembly";
import { labelsIn } from "./labels";
import type { Mark } from "./margin";
import { Memory } from "./memory";
import { BACKWARDS, FORWARDS, iconButton, ICONS, labelWithIcon, type Motion } from "./motions";
import type { Pane, Probe } from "./pane";
import { Picker } from "./picker";
import { type Lines, Points } from "./points";
import { SOURCE_NAME } from "./project";
import { type Frame, type Halt, Refusal, Session } from "./session";
import { Globals, Registers, Stack } from "./variables";
import { refill } from "./widgets";

const LIVE_MILLISECONDS = 400; // between looks at a program that is running
const MOST_CALLS = 50;
const HALTS: Record<string, string | undefined> = {
  entry: "Stopped at the start.",
  breakpoint: "Stopped at a breakpoint.",
  pause: "Paused.",
  end: "The program has ended.",
};

interface Listeners {
  run(stopsOnEntry: boolean): Promise<void>;
  show(path: string, line: number): void; // a line as it now is
  cursor(): { path: string; line: number };
  onPointsChange(): void;
  onMarksChange(): void;
  onSaved(files: Files): void;
  onPrinted(): void;
}

export class Debugger implements Probe {
  readonly session: Session;
  readonly points: Points;
  readonly console: Console;
  readonly toolbar: HTMLElement;
  readonly calls = element("ol", { class: "calls" });
  readonly machine: HTMLElement;
  readonly inspector: HTMLElement;
  private readonly controls: Controls;
  private readonly picker: Picker;
  private readonly panes: Record<string, Pane | undefined>;
  private readonly tabs: Tabs;
  private readonly status = element("p", { class: "status", role: "status" });
  private readonly frameCount = element("small");
  private readonly stale = element(
    "small",
    { class: "stale", hidden: true },
    "Edited since it began. Run uses the changes.",
  );
  private readonly pauseButton = iconButton(
    { label: "Pause", key: "F8", icon: ICONS.pause },
    () => this.pauseOrContinue(),
    "pause",
  );
  private readonly needProgram: HTMLButtonElement[] = [this.pauseButton];
  private readonly keys = new Map<string, () => unknown>();
  private frames: Frame[] = [];
  private level = 0;
  private shownHalt?: Halt;
  private ownNames = new Set<string>();
  private lastLook = 0;

  constructor(
    private readonly lines: Lines,
    private readonly listeners: Listeners,
  ) {
    this.session = new Session({
      input: () => this.readInput(),
      onOutput: (text, category) => this.onOutput(text, category),
      onSaved: (files) => listeners.onSaved(files),
      onChange: () => void this.attempt(() => this.refresh(), false),
    });
    const { screen } = this.session;
    this.points = new Points(this.session, lines, {
      onChange: () => listeners.onPointsChange(),
      onVerdicts: () => listeners.onMarksChange(),
      show: (path, line) => listeners.show(path, line),
    });
    this.controls = new Controls(screen.input);
    this.picker = new Picker(screen);
    this.console = new Console(this.controls.typing, (line) => this.obeyTyped(line));
    const panes = {
      Registers: new Registers(this),
      Globals: new Globals(this),
      Stack: new Stack(this),
      Memory: new Memory(this),
      Code: new Disassembly(this),
    };
    this.panes = panes;
    const contents = Object.fromEntries(Object.entries(panes).map(([name, pane]) => [name, pane.element]));
    this.tabs = new Tabs(
      "Inspector",
      { ...contents, Panel: this.controls.panel },
      () => void this.attempt(() => this.refreshPane()),
    );
    const waiting = element("p", { class: "waiting" }, "Run or step the program to look inside it.");
    this.inspector = element(
      "section",
      { class: "panel inspector", "aria-label": "Inspector" },
      this.tabs.element,
      waiting,
    );
    this.toolbar = this.makeToolbar();
    this.machine = this.makeMachine();
    this.showState();
  }

  // `saved` is what earlier runs wrote.
  async start({ sources, files, description }: Build, saved: Files, stopOnEntry: boolean): Promise<void> {
    if (!description) return;
    const isNeeded = (path: string) =>
      path.startsWith(WORK) ? SOURCE_NAME.test(path) : !path.startsWith(`${OUTPUT}hand-in/`);
    const all = new Map([...sources, ...saved, ...[...files].filter(([path]) => isNeeded(path))]);
    this.ownNames = new Set(labelsIn(sources).map(({ name }) => name.toLowerCase()));
    this.console.clear();
    this.controls.forgetTyped();
    const options = { ...description.run, headless: false, program: OUTPUT + description.image, stopOnEntry };
    await this.attempt(() => this.session.open(all, options, () => this.points.send()));
  }

  setTarget(target: string): void {
    for (const part of [this.inspector, this.console.element]) part.dataset.target = target;
    this.tabs.allow("Panel", target === "easy68k");
  }

  setStale(isStale: boolean): void {
    this.stale.hidden = !isStale || !this.session.isOpen;
  }

  say(text: string, isBad = false): void {
    this.status.textContent = text;
    this.status.classList.toggle("bad", isBad);
  }

  onKey(event: KeyboardEvent): void {
    const name = `${event.ctrlKey || event.metaKey ? "Control+" : ""}${event.shiftKey ? "Shift+" : ""}${event.key}`;
    const action = this.keys.get(name);
    if (!action || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    void action();
  }

  marksIn(path: string): Mark[] {
    const marks = this.points.marksIn(path);
    for (const level of new Set([0, this.level])) {
      const place = this.placeOf(level);
      const isFault = this.session.halt?.reason === "exception";
      if (place?.path === path)
        marks.push([place.line, level > 0 ? "calling" : isFault ? "stopped faulted" : "stopped"]);
    }
    return marks;
  }

  async valueOf(expression: string): Promise<string | undefined> {
    if (!this.session.halt) return undefined;
    const answer = await this.session
      .request<{ result: string }>("evaluate", { expression, context: "hover" })
      .catch(() => undefined);
    return answer?.result;
  }

  // ---- For the panes ----

  get address(): string {
    return this.frames[this.level]?.instructionPointerReference ?? "pc";
  }

  async attempt(action: () => Promise<unknown>, isUsers = true): Promise<void> {
    try {
      if (isUsers && this.status.classList.contains("bad")) this.showState();
      await action();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.say(error.message.charAt(0).toUpperCase() + error.message.slice(1), true);
    }
  }

  memoryButtons(label: string, place: () => Promise<string>): HTMLElement[] {
    const make = (text: string, title: string, action: (found: string) => Promise<unknown>) => {
      const attributes = {
        class: "chip",
        title,
        "aria-label": `${text.replace("?", "")} ${label}`,
        "data-key": text + label,
      };
      return button(text, () => this.attempt(async () => action(await place())), attributes);
    };
    return [
      make(
        "Watch",
        "Stop whenever it changes",
        async (found) => this.points.find("write", found) ?? this.points.toggle("write", found),
      ),
      make("Who wrote?", "Go back to the last write", (found) => this.whileStopped(`who-wrote ${found}`)),
    ];
  }

  ownFirst<Named extends { name: string }>(all: Named[]): Named[] {
    const rank = ({ name }: Named) => (this.ownNames.has(name.toLowerCase()) ? 0 : 1);
    return [...all].sort((first, second) => rank(first) - rank(second));
  }

  // ---- Parts ----

  private makeToolbar(): HTMLElement {
    const add = (motion: Omit<Motion, "command">, action: () => unknown, className?: string) => {
      if (motion.key) this.keys.set(motion.key, action);
      return iconButton(motion, action, className);
    };
    const run = add(
      { label: "Run", key: "Control+Enter", icon: ICONS.run },
      () => this.listeners.run(false),
      "primary",
    );
    const stop = add({ label: "Stop", icon: ICONS.stop }, () => {
      run.focus();
      this.session.close();
    });
    const backwards = BACKWARDS.map((motion) => add(motion, () => this.step(motion), "mirrored"));
    const forwards = FORWARDS.map((motion) => add(motion, () => this.step(motion)));
    this.keys.set("F8", () => this.pauseOrContinue());
    this.keys.set("Control+F10", () => this.runToCursor());
    this.needProgram.push(stop, ...backwards);
    const group = (...buttons: HTMLElement[]) => element("div", { class: "group" }, ...buttons);
    const groups = [group(run, this.pauseButton, stop), group(...backwards), group(...forwards)];
    return element("div", { class: "motions", role: "group", "aria-label": "Run and step" }, ...groups);
  }

  private makeMachine(): HTMLElement {
    const { screen, sound } = this.session;
    const toggleSound = () => {
      sound.isOn = !sound.isOn;
      soundButton.ariaPressed = String(sound.isOn);
    };
    const soundButton = button("Sound", toggleSound, { class: "chip", "aria-pressed": "true" });
    const whoDrew = button("Who drew…", () => this.askWhoDrew(), {
      class: "chip",
      title: "Go back to what drew a pixel",
    });
    const fillDisplay = async () => {
      await (document.fullscreenElement ? document.exitFullscreen() : this.machine.requestFullscreen());
      screen.canvas.focus({ preventScroll: true });
    };
    const fullScreen = button("Full screen", fillDisplay, { class: "chip" });
    this.needProgram.push(whoDrew);
    const notes = element("div", { class: "notes" }, this.status, this.frameCount, this.stale);
    const buttons = element(
      "div",
      { class: "toolbar" },
      whoDrew,
      soundButton,
      document.fullscreenEnabled && fullScreen,
    );
    const footer = element("div", { class: "toolbar" }, notes, buttons);
    return element(
      "section",
      { class: "panel machine", "aria-label": "Screen" },
      screen.element,
      touchPad(screen.input),
      footer,
    );
  }

  // ---- Moving ----

  private async pauseOrContinue(): Promise<void> {
    const { session } = this;
    if (!session.isOpen) return this.listeners.run(false);
    const continues = session.halt !== undefined;
    await this.attempt(() => session.move(continues ? "continue" : "pause"));
    if (continues && !session.halt) session.screen.canvas.focus({ preventScroll: true });
  }

  // The first step only loads the program, or pauses it.
  private step(motion: Motion): Promise<void> {
    const { session } = this;
    if (!session.isOpen) return FORWARDS.includes(motion) ? this.listeners.run(true) : Promise.resolve();
    const isFine = motion.command.startsWith("reverse") || motion.command.includes("frame");
    return this.attempt(() => (session.halt || isFine ? this.whileStopped(motion.command) : session.move("pause")));
  }

  private async whileStopped(command: string): Promise<string> {
    if (!this.session.halt) await this.session.move("pause");
    return this.session.obey(command);
  }

  private async runToCursor(): Promise<void> {
    const { path, line } = this.listeners.cursor();
    if (!this.session.isOpen) await this.listeners.run(true);
    if (this.session.isOpen)
      await this.attempt(() => this.whileStopped(`advance ${path}:${this.lines.builtLine(path, line)}`));
  }

  private askWhoDrew(): Promise<void> {
    return this.attempt(async () => {
      if (!this.session.halt) await this.session.move("pause");
      this.say("Click a pixel, or use the arrows and Enter.");
      const pixel = await this.picker.pick();
      this.showState();
      if (pixel) await this.session.obey(`who-drew ${pixel.join(",")}`);
    });
  }

  private async obeyTyped(line: string): Promise<void> {
    if (!this.session.isOpen) await this.listeners.run(true);
    if (!this.session.isOpen) return;
    this.console.add(`> ${line}\n`, "typed");
    try {
      const answer = await this.session.obey(line);
      if (answer !== "") this.console.add(answer.replace(/\n?$/, "\n"), "console");
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.console.add(`${error.message}\n`, "stderr");
    }
  }

  // ---- Showing ----

  private readInput(): ReturnType<Controls["read"]> {
    const now = performance.now();
    if (!this.session.halt && now > this.lastLook + LIVE_MILLISECONDS) {
      this.lastLook = now;
      this.frameCount.textContent = `frame ${figure(this.session.frames)}`;
      if (!this.inspector.contains(document.activeElement) && !this.inspector.matches(":hover")) {
        void this.attempt(() => this.refreshPane(), false);
      }
    }
    return this.controls.read();
  }

  private onOutput(text: string, category: string): void {
    this.console.add(text, category);
    if (category !== "console") this.listeners.onPrinted();
  }

  private placeOf(level: number): { path: string; line: number } | undefined {
    const frame = this.frames[level];
    if (!frame?.source) return undefined;
    const path = projectPath(frame.source.path);
    return { path, line: this.lines.presentLine(path, frame.line) };
  }

  private showState(): void {
    const { isOpen, halt, frames } = this.session;
    for (const each of this.needProgram) each.disabled = !isOpen;
    const label = halt ? "Continue" : "Pause";
    if (this.pauseButton.textContent !== label)
      labelWithIcon(this.pauseButton, label, halt ? ICONS.resume : ICONS.pause);
    this.pauseButton.title = `${label} (F8)`;
    this.inspector.dataset.state = !isOpen ? "closed" : halt ? "stopped" : "running";
    this.frameCount.textContent = isOpen ? `frame ${figure(frames)}` : "";
    if (!isOpen) this.stale.hidden = true;
    const stopped = halt && (halt.text ?? HALTS[halt.reason] ?? "Stopped.");
    this.say(stopped ?? (isOpen ? "Running." : "Not running."), halt?.reason === "exception");
  }

  private async refresh(): Promise<void> {
    const { session } = this;
    const { halt } = session;
    this.showState();
    const trace = halt && (await session.request<{ stackFrames: Frame[] }>("stackTrace", { levels: MOST_CALLS }));
    if (halt !== session.halt) return;
    const isNew = halt !== this.shownHalt;
    this.shownHalt = halt;
    this.frames = trace?.stackFrames ?? [];
    // Where it has no source, as in a BIOS, the nearest caller that has is shown.
    const level = Math.max(
      0,
      this.frames.findIndex(({ source }) => source),
    );
    await this.chooseLevel(isNew ? level : this.level, isNew && halt?.reason !== "end");
  }

  private async chooseLevel(level: number, isShown: boolean): Promise<void> {
    this.level = level;
    const rows = this.frames.map(({ name }, each) => {
      const place = this.placeOf(each);
      const attributes = { class: "link", "aria-current": each === level ? "location" : undefined, "data-key": each };
      const row = button("", () => this.attempt(() => this.chooseLevel(each, true)), attributes);
      row.append(element("span", {}, name), element("small", {}, place && `${nameOf(place.path)}:${place.line}`));
      return element("li", {}, row);
    });
    refill(this.calls, ...rows);
    const place = this.placeOf(level);
    if (place && isShown) this.listeners.show(place.path, place.line);
    this.listeners.onMarksChange();
    await this.refreshPane();
  }

  private async refreshPane(): Promise<void> {
    if (this.session.isOpen) await this.panes[this.tabs.chosen]?.refresh();
  }
}
