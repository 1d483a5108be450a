// The open project: its files, the editor, and what the latest build said of them.
import { easy68k, vectrex } from "../../../shared/language";
import type { Problem } from "../../../shared/problems";
import { button, element, fill } from "../dom";
import { download, type Files, nameOf, openButton, textOf } from "../files";
import { notify } from "../notices";
import { areSame, type Build, OUTPUT, WORK } from "./builder";
import { Editor } from "./editor";
import { FileList, inOrder, objectionTo } from "./file-list";
import { type Label, labelsIn } from "./labels";
import type { Mark } from "./margin";
import { MANIFEST, type Project, SOURCE_NAME } from "./project";
import { fromWindows1252 } from "./text";
import { askForName, askToConfirm, refill } from "./widgets";

const KIT = "/blitsmith/";
const MOST_PROBLEMS = 100;

interface Listeners {
  onChange(): void;
  onMovedLines(path: string, moved: (line: number) => number): void;
  onMovedFile(path: string, newPath?: string): void;
  onToggle(path: string, line: number): void;
  marksIn(path: string): Mark[];
  valueOf(name: string): Promise<string | undefined>;
}

const only = (files: Files, isWanted: (path: string) => boolean): Files =>
  new Map([...files].filter(([path]) => isWanted(path)));

export class Workspace {
  readonly editor: Editor;
  readonly problems = element("div", { class: "problems" });
  readonly files: HTMLElement;
  readonly element: HTMLElement;
  saved: Files = new Map(); // by the guest
  build?: Build;
  path = "";
  private readonly list = new FileList(["Built", "Written by the program", "The kit"], (path) => this.show(path));
  private readonly title = element("h2");
  private readonly actions = element("div", { class: "toolbar" });
  private built: Files = new Map();

  // `site` is the bundle that has the kit.
  constructor(
    public project: Project,
    private readonly site: Files,
    private readonly listeners: Listeners,
  ) {
    this.editor = new Editor({
      labels: () => this.labels(),
      valueOf: (name) => listeners.valueOf(name),
      show: (path, line) => this.show(path, line),
      onToggle: (path, line) => listeners.onToggle(path, line),
      onConvert: (path) => this.convertFile(path),
      onEdit: (path, bytes, moved) => {
        this.project.files.set(path, bytes);
        listeners.onMovedLines(path, moved);
        listeners.onChange();
      },
    });
    const adders = [
      button("New", () => this.createFile(), { class: "chip" }),
      openButton("Add…", (given) => this.addFiles(given), "chip"),
    ];
    const heading = element("div", { class: "heading" }, element("h3", {}, "Files"), ...adders);
    this.files = element("section", { class: "files", "aria-label": "Files" }, heading, this.list.element);
    const bar = element("div", { class: "heading" }, this.title, this.actions);
    this.element = element("section", { class: "panel source", "aria-label": "Editor" }, bar, this.editor.element);
  }

  // Until a build has said, the manifest's text is the guide.
  get target(): string {
    const guess = /^\s*target\s*=\s*vectrex/im.test(textOf(this.project.files.get(MANIFEST))) ? "vectrex" : "easy68k";
    return this.build?.description?.target ?? guess;
  }

  open(project: Project): void {
    this.project = project;
    this.build = undefined;
    this.built = new Map();
    this.saved = new Map();
    this.editor.forgetAll();
    this.problems.replaceChildren();
    this.showMain();
  }

  showBuild(build: Build): void {
    this.build = build;
    const isOutput = (path: string) => build.isGood && /^build\/[^./][^/]*$/.test(path);
    const isGenerated = (path: string) => path.startsWith(WORK) && SOURCE_NAME.test(path);
    this.built = only(build.files, (path) => isOutput(path) || isGenerated(path));
    const rows = build.problems
      .slice(0, MOST_PROBLEMS)
      .map((problem, i) => element("li", {}, this.problemButton(problem, i)));
    refill(this.problems, element("ul", {}, ...rows), build.isGood && element("pre", {}, build.summary));
    this.redraw();
  }

  // With a line, the cursor goes there.
  show(path: string, line?: number, column?: number): void {
    const bytes = this.contents(path);
    if (!bytes) return;
    const isOwn = this.project.files.has(path);
    this.path = path;
    this.editor.show({ path, bytes, dialect: this.target === "vectrex" ? vectrex : easy68k, isReadOnly: !isOwn });
    if (line !== undefined) this.editor.goTo(line, column);
    fill(this.title, isOwn ? path : nameOf(path), !isOwn && element("small", {}, "read only"));
    const action = (label: string, act: () => unknown) =>
      button(label, act, { class: "chip", "aria-label": `${label} ${nameOf(path)}`, "data-key": label });
    const isFixed = !isOwn || path === MANIFEST;
    refill(
      this.actions,
      !isFixed && action("Rename", () => this.renameFile(path)),
      !isFixed && action("Delete", () => this.deleteFile(path)),
      action("Download", () => download(nameOf(path), this.contents(path) ?? bytes)),
    );
    const { build } = this;
    if (build && areSame(build.sources, this.project.files)) {
      this.editor.underline(build.problems.filter((problem) => problem.path === path && problem.line !== undefined));
    }
    this.showMarks();
    const faulty = new Set(
      build?.problems.filter(({ severity }) => severity === "error").map((problem) => problem.path),
    );
    this.list.draw(
      this.project.files,
      { Built: this.built, "Written by the program": this.saved, "The kit": this.kit },
      path,
      faulty,
    );
  }

  redraw(): void {
    if (this.contents(this.path)) this.show(this.path);
    else this.showMain();
  }

  showMarks(): void {
    this.editor.mark(this.listeners.marksIn(this.path));
  }

  showProblem({ path, line, column }: Problem): void {
    if (path === undefined) return;
    this.show(path, line, column);
    this.editor.focus();
  }

  async addFiles(given: Files): Promise<void> {
    const { files } = this.project;
    const replaced = [...given.keys()].filter((path) => files.has(this.homeOf(path))).map((path) => this.homeOf(path));
    if (
      replaced.length > 0 &&
      !(await askToConfirm("Replace?", `The project already has ${replaced.join(", ")}.`, "Replace"))
    )
      return;
    for (const [path, bytes] of given) {
      const home = this.homeOf(path);
      const objection = files.has(home) ? undefined : objectionTo(home, [...files.keys()]);
      if (objection === undefined) files.set(home, bytes);
      else notify(`${path} was not added. ${objection}`);
      this.show(home);
    }
    this.listeners.onChange();
  }

  // ---- Within ----

  private get kit(): Files {
    const sources = only(this.site, (path) => path.startsWith(`kit/${this.target}/`) && /\.(X68|asm|inc)$/.test(path));
    return new Map([...sources].map(([path, bytes]) => [KIT + path, bytes]));
  }

  private contents(path: string): Uint8Array | undefined {
    if (path.startsWith(KIT)) return this.site.get(path.slice(KIT.length));
    return (
      this.project.files.get(path) ??
      (path.startsWith(OUTPUT) ? (this.saved.get(path) ?? this.built.get(path)) : undefined)
    );
  }

  private labels(): Label[] {
    return labelsIn(new Map([...this.project.files, ...this.built, ...this.kit]));
  }

  private showMain(): void {
    const paths = inOrder(this.project.files);
    this.show(paths.find((path) => /^main\./i.test(path)) ?? paths[0] ?? MANIFEST);
  }

  // A new version of a picture goes where the old one is.
  private homeOf(path: string): string {
    const namesakes = [...this.project.files.keys()].filter((each) => nameOf(each) === path);
    return namesakes.length === 1 ? (namesakes[0] ?? path) : path;
  }

  private problemButton(problem: Problem, key: number): HTMLElement {
    const { path, line, severity, text } = problem;
    const made = button("", () => this.showProblem(problem), { class: `link ${severity}`, "data-key": key });
    const place = path === undefined ? severity : line === undefined ? path : `${nameOf(path)}:${line}`;
    made.append(element("b", {}, place), element("span", {}, text));
    return made;
  }

  private async createFile(): Promise<void> {
    const { files } = this.project;
    const path = await askForName("New file", this.target === "vectrex" ? "more.asm" : "more.X68", (name) =>
      objectionTo(name, [...files.keys()]),
    );
    if (path === undefined) return;
    files.set(path, new Uint8Array());
    this.listeners.onChange();
    this.show(path);
    this.editor.focus();
  }

  private async renameFile(path: string): Promise<void> {
    const { files } = this.project;
    const others = [...files.keys()].filter((each) => each !== path);
    const newPath = await askForName(`Rename ${path}`, path, (name) => objectionTo(name, others));
    const bytes = files.get(path);
    if (newPath === undefined || !bytes) return;
    files.delete(path);
    files.set(newPath, bytes);
    this.listeners.onMovedFile(path, newPath);
    this.listeners.onChange();
    this.show(newPath);
  }

  private convertFile(path: string): void {
    const { files } = this.project;
    files.set(path, fromWindows1252(files.get(path) ?? new Uint8Array()));
    this.listeners.onChange();
    this.show(path);
    this.editor.focus();
  }

  private async deleteFile(path: string): Promise<void> {
    if (!(await askToConfirm(`Delete ${path}?`, "It cannot be brought back.", "Delete"))) return;
    this.project.files.delete(path);
    this.listeners.onMovedFile(path);
    this.listeners.onChange();
    this.showMain();
  }
}
