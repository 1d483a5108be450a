// The Art view. Every change makes a new Artwork, which is shown, stored and compiled.
import "./style.css";
import { button, Choice, element, fill } from "../dom";
import { acceptDrops, download, type Files, isSvg, nameOf, openButton, stemOf, textOf, unpacked, zip } from "../files";
import { notify, reasonFor } from "../notices";
import { Activity } from "../program/activity";
import { Cancelled, operand, type Outcome, Program } from "../program/client";
import { Messages } from "../program/messages";
import type { Picture } from "../screen/screen";
import type { Shell, View } from "../shell";
import { StoredRecord } from "../storage";
import {
  type Artwork,
  commandFor,
  compileOptions,
  forTarget,
  LINE_ART_TARGET,
  MACHINES,
  newArtwork,
  outputsOf,
  quoted,
  sampleArtwork,
  SAMPLES,
  type Target,
} from "./artwork";
import { Easel } from "./easel";
import { OptionsForm } from "./options";
import { type Result, Results } from "./results";

const TYPING_MILLISECONDS = 350;

// What the page asks for beyond the user's command. None of it changes the code.
const FIGURES = ".figures.json";
const REPORT = ".report.html";
const PREVIEW = ".preview.png";
const EXTRA_WORDS = ["--json", FIGURES, "--report", REPORT, "--preview", PREVIEW, "--cache", "/cache", "--verbose"];

const heading = (text: string, ...beside: HTMLElement[]) =>
  element("div", { class: "heading" }, element("h2", {}, text), ...beside);

class ArtView implements View {
  readonly element = element("div", { class: "art" });
  private readonly easel = new Easel((name, value) => this.set(name, value, 0));
  private readonly options = new OptionsForm((name, value) => this.set(name, value, TYPING_MILLISECONDS));
  private readonly results = new Results();
  private readonly messages = new Messages();
  private readonly activity = new Activity(() => this.cancel());
  private readonly again = button("Compile", () => this.compile(), { hidden: true });
  private readonly fileList = element("div", {
    class: "file-list",
    role: "group",
    "aria-label": "The files to compile",
  });
  private readonly command = element("code");
  private readonly exits = element("div", { class: "toolbar" });
  private readonly machines: Choice;
  private onEasel?: Uint8Array;
  private timer?: number;
  private compiling?: object; // stands for the latest compile
  private removeUndo?: () => void;

  constructor(
    private readonly shell: Shell,
    private readonly program: Program,
    private readonly targets: Target[],
    private readonly record: StoredRecord<Artwork>,
    private art: Artwork,
  ) {
    const order = Object.keys(MACHINES);
    const choices = targets
      .toSorted((first, second) => order.indexOf(first.name) - order.indexOf(second.name))
      .map(({ name, title }): [string, HTMLElement, HTMLElement] => [
        name,
        element("b", {}, MACHINES[name]?.label ?? title),
        element("small", {}, MACHINES[name]?.processor),
      ]);
    this.machines = new Choice("Machine", "machines", choices, (name) => void this.chooseTarget(name));
    this.element.append(this.sourcePanel(), this.resultPanel());
    acceptDrops(this.element, (files) => this.open(files));
    this.show(0);
  }

  shown(): void {
    this.results.setVisible(true);
  }

  hidden(): void {
    this.results.setVisible(false);
  }

  private sourcePanel(): HTMLElement {
    const samples = Object.keys(SAMPLES).map((name) =>
      button(name, () => this.openSample(name, this.art.target), { class: "chip" }),
    );
    return element(
      "section",
      { class: "panel source" },
      heading(
        "Your art",
        openButton("Open…", (files) => this.open(files), "primary"),
      ),
      element(
        "p",
        { class: "samples" },
        element("span", {}, "Drop a picture, sheet, map or SVG here, or try"),
        ...samples,
      ),
      this.easel.element,
      element(
        "div",
        { class: "files" },
        this.fileList,
        openButton("Add files…", (files) => this.add(files), "chip"),
      ),
      this.machines.element,
      this.options.element,
    );
  }

  private resultPanel(): HTMLElement {
    const copy = button(
      "Copy",
      async () => {
        getSelection()?.selectAllChildren(this.command);
        await navigator.clipboard.writeText(this.command.textContent);
        copy.textContent = "Copied";
        setTimeout(() => (copy.textContent = "Copy"), 1500);
      },
      { "aria-live": "polite" },
    );
    return element(
      "section",
      { class: "panel outcome" },
      heading("Compiled", this.activity.element, this.again, this.exits),
      this.messages.element,
      this.results.element,
      element("div", { class: "command" }, this.command, copy),
    );
  }

  private targetNamed(name: string): Target {
    const target = this.targets.find((each) => each.name === name);
    if (!target) throw new Error(`This build has no target called ${name}.`);
    return target;
  }

  private get target(): Target {
    return this.targetNamed(this.art.target);
  }

  // ---- Changes ----

  private change(art: Artwork, delay = 0): void {
    this.art = art;
    void this.record.save(art);
    this.show(delay);
  }

  private set(name: string, value: string | undefined, delay: number): void {
    const displaced = name === "frame" ? { grid: undefined } : {}; // the other way to say it
    this.change({ ...this.art, settings: { ...this.art.settings, ...displaced, [name]: value } }, delay);
  }

  private replace(art: Artwork): void {
    const old = this.art;
    this.removeUndo?.();
    if (!old.isSample) {
      const text = `${nameOf(old.inputs[0] ?? "Your art")} and its options have been closed.`;
      this.removeUndo = notify(text, { Undo: () => this.replace(old) });
    }
    this.change(art);
  }

  private open(given: Files): void {
    const files = unpacked(given);
    if (files.size === 0) notify("There are no files in that.");
    else this.replace(newArtwork(files, this.art.target));
  }

  // A file of the same name is replaced, so this also brings in an edited picture.
  private add(given: Files): void {
    this.change({ ...this.art, files: new Map([...this.art.files, ...unpacked(given)]), isSample: false });
  }

  private async openSample(name: string, target: string): Promise<void> {
    this.replace(await sampleArtwork(name, target));
  }

  private async chooseTarget(name: string): Promise<void> {
    const needsOtherKind = (name === LINE_ART_TARGET) !== (this.art.target === LINE_ART_TARGET);
    if (this.art.isSample && needsOtherKind)
      await this.openSample(name === LINE_ART_TARGET ? "Lighthouse" : "Ship", name);
    else this.change(forTarget(this.art, this.target, this.targetNamed(name)));
  }

  private include(path: string, isInput: boolean): void {
    const others = this.art.inputs.filter((input) => input !== path);
    this.change({ ...this.art, inputs: isInput ? [...others, path] : others });
  }

  // ---- Showing ----

  private show(delay: number): void {
    this.machines.value = this.art.target;
    this.options.show(this.target, this.art.settings);
    this.easel.showSettings(this.art.settings);
    const words = commandFor(this.art, this.target).map((word) => element("span", {}, quoted(word)));
    fill(this.command, "blitsmith", ...words.flatMap((word) => [" ", word]));
    this.showFiles();
    this.results.isStale = true;
    for (const exit of this.exits.querySelectorAll("button")) exit.disabled = true;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.compile(), delay);
  }

  private showFiles(): void {
    const paths = [...this.art.files.keys()].sort();
    if (String(paths) !== this.fileList.dataset.paths) {
      this.fileList.dataset.paths = String(paths);
      const labels = paths.map((path) => {
        const box = element("input", { type: "checkbox", value: path, hidden: paths.length === 1 });
        box.addEventListener("change", () => this.include(path, box.checked));
        return element("label", {}, box, path);
      });
      fill(this.fileList, ...labels);
    }
    for (const box of this.fileList.querySelectorAll("input")) box.checked = this.art.inputs.includes(box.value);
  }

  private async showOnEasel({ files, inputs: [path = ""] }: Artwork): Promise<void> {
    const bytes = files.get(path);
    if (bytes && bytes === this.onEasel) return;
    if (bytes && isSvg(path, bytes)) {
      await this.easel.showLineArt(bytes);
    } else {
      const { result } = await this.program.call<Picture>("readPicture", { path: operand(path) }, files);
      if (result) this.easel.showPicture(result);
      else await this.easel.showPreview();
    }
    this.onEasel = bytes;
  }

  private showExits(art: Artwork, { files, code }: Result): void {
    const name = stemOf(art.inputs[0] ?? "art");
    const target = art.target === LINE_ART_TARGET ? this.target : this.targetNamed("easy68k");
    const options = compileOptions(forTarget(art, this.target, target), target);
    const side = this.easel.frameSide;
    const handOver = () =>
      this.shell.sendToCode({ target: target.name, name, files: art.files, inputs: art.inputs, options, side });
    fill(
      this.exits,
      button(`Download ${nameOf(code)}`, () => download(nameOf(code), files.get(code) ?? new Uint8Array())),
      files.size > 1 &&
        button("All as zip", () => download(`${name}.zip`, zip(files)), { title: [...files.keys()].join(", ") }),
      button(target === this.target ? "Use in a program" : "Use in a 68000 program", handOver, { class: "primary" }),
    );
  }

  // ---- Compiling ----

  private cancel(): void {
    this.compiling = undefined;
    this.program.cancel();
    this.activity.stop();
    this.messages.show("Cancelled. A lower --effort is quicker.", false);
    this.again.hidden = false;
    this.again.focus();
  }

  private async compile(): Promise<void> {
    const { art, target } = this;
    const job = {};
    this.compiling = job;
    if (this.program.isBusy) this.program.cancel();
    this.again.hidden = true;
    this.activity.start("Compiling");
    try {
      await this.showOnEasel(art);
      if (this.compiling !== job) return;
      const words = [...commandFor(art, target), ...EXTRA_WORDS];
      const outcome = await this.program.run(words, art.files, { onProgress: this.activity.onProgress });
      if (this.art === art) await this.showOutcome(art, outcome);
    } catch (error) {
      if (error instanceof Cancelled) return;
      this.messages.show(reasonFor(error), true);
      this.again.hidden = false;
    } finally {
      if (this.compiling === job) this.activity.stop();
    }
  }

  private async showOutcome(art: Artwork, { status, output, messages, files }: Outcome): Promise<void> {
    this.messages.show(messages, status !== 0);
    if (status !== 0) return;
    const { routines } = JSON.parse(textOf(files.get(FIGURES))) as Pick<Result, "routines">;
    const own = new Map([...files].filter(([path]) => ![FIGURES, REPORT, PREVIEW].includes(path)));
    const result = {
      ...outputsOf(art, this.target),
      target: this.target,
      files: own,
      table: output,
      routines,
      report: files.get(REPORT),
    };
    this.results.show(result);
    this.results.isStale = false;
    this.showExits(art, result);
    if (this.easel.isPreview) await this.easel.showPreview(files.get(PREVIEW));
  }
}

export async function createView(shell: Shell): Promise<View> {
  const program = new Program();
  const record = new StoredRecord<Artwork>("art", "Your art");
  const [{ result: targets = [] }, art] = await Promise.all([
    program.call<Target[]>("describeTargets"),
    record.load().then((stored) => stored ?? sampleArtwork("Ship", "iigs")),
  ]);
  return new ArtView(shell, program, targets, record, art);
}
