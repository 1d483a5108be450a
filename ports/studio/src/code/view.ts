// The Code view: write, build, run and debug a project in assembly.
import "./style.css";
import { button, element, Tabs } from "../dom";
import { acceptDrops, bundle, bytesOf, type Files, openButton } from "../files";
import { notify } from "../notices";
import type { CompiledArt, View } from "../shell";
import { addArt, adviceOn, artProject, drawingOf, mainOf, programFor } from "./art";
import { areSame, type Build, Builder, OUTPUT, WORK } from "./builder";
import { chooseProject, projectFrom } from "./chooser";
import { Debugger } from "./debugger";
import { FIRST_EXAMPLE, listExamples } from "./examples";
import { Library, newProject, type Project } from "./project";
import { downloadFolder, imported, isWholeProject, within } from "./transfer";
import { ask, askForName, askToConfirm } from "./widgets";
import { Workspace } from "./workspace";

const IDLE_MILLISECONDS = 600; // after a key, before the project is checked

async function projectToOpen(library: Library): Promise<Project> {
  const last = await library.lastOpen();
  if (last) return last;
  const example = (await listExamples()).find(({ folder }) => folder === FIRST_EXAMPLE);
  if (!example) throw new Error("The site has no starter.");
  return projectFrom(example, library);
}

class CodeView implements View {
  readonly element = element("div", { class: "code" });
  private readonly builder = new Builder();
  private readonly workspace: Workspace;
  private readonly debugger: Debugger;
  private readonly output: Tabs;
  private readonly name = element("h2");
  private running?: Build;
  private checkTimer = 0;

  constructor(
    private readonly library: Library,
    project: Project,
    site: Files,
  ) {
    this.workspace = new Workspace(project, site, {
      onChange: () => this.onEdit(),
      onMovedLines: (path, moved) => this.debugger.points.moveLines(path, moved),
      onMovedFile: (path, newPath) => this.debugger.points.moveFile(path, newPath),
      onToggle: (path, line) => void this.debugger.points.toggle("line", path, line),
      marksIn: (path) => this.debugger.marksIn(path),
      valueOf: (name) => this.debugger.valueOf(name),
    });
    const { workspace } = this;
    this.debugger = new Debugger(workspace.editor, {
      run: (stopsOnEntry) => this.run(stopsOnEntry),
      show: (path, line) => workspace.show(path, line),
      cursor: () => ({ path: workspace.path, line: workspace.editor.cursorLine }),
      onPointsChange: () => {
        this.save();
        workspace.showMarks();
      },
      onMarksChange: () => workspace.showMarks(),
      onSaved: (files) => {
        for (const [path, bytes] of files) workspace.saved.set(path, bytes);
        workspace.redraw();
      },
      onPrinted: () => {
        if (workspace.build?.isGood) this.output.choose("Console");
      },
    });
    this.output = new Tabs("Output", { Build: workspace.problems, Console: this.debugger.console.element });
    this.output.element.append(this.builder.activity.element);
    this.layOut();
    acceptDrops(this.element, (files) => (isWholeProject(files) ? this.import(files) : workspace.addFiles(files)));
    this.open(project);
  }

  shown(): void {
    addEventListener("keydown", this.onKey, true);
    this.debugger.session.setVisible(true);
  }

  hidden(): void {
    removeEventListener("keydown", this.onKey, true);
    this.debugger.session.setVisible(false);
  }

  async receive(art: CompiledArt): Promise<void> {
    const { project } = this;
    const canJoin = project.changed > 0 && this.workspace.target === art.target;
    const joins =
      canJoin &&
      (await ask<boolean>(`Where should "${art.name}" go?`, (give) => [
        button("In a new program that moves it", () => give(false), { class: "primary" }),
        button(`In "${project.name}"`, () => give(true)),
      ]));
    if (joins === true) await this.takeArt(art);
    else if (joins === false) await this.startWithArt(art);
  }

  private get project(): Project {
    return this.workspace.project;
  }

  private readonly onKey = (event: KeyboardEvent): void => {
    if (document.querySelector("dialog[open]")) return;
    // Everything is saved as it is typed.
    if ((event.ctrlKey || event.metaKey) && event.key === "s") event.preventDefault();
    this.debugger.onKey(event);
  };

  private layOut(): void {
    const { workspace, debugger: debug } = this;
    const section = (title: string, content: HTMLElement) =>
      element(
        "section",
        { "aria-label": title },
        element("div", { class: "heading" }, element("h3", {}, title)),
        content,
      );
    const projectBar = element(
      "div",
      { class: "toolbar project" },
      button("Projects…", () => this.choose()),
      openButton("Open…", (files) => this.import(files)),
      button("Download…", () => this.download()),
      this.name,
      button("Rename", () => this.rename(), { class: "chip", "aria-label": "Rename the project" }),
      button("Delete", () => this.remove(), { class: "chip", "aria-label": "Delete the project" }),
    );
    this.element.append(
      element("div", { class: "top" }, projectBar, debug.toolbar),
      element("div", { class: "panel explorer" }, workspace.files),
      workspace.element,
      debug.machine,
      element("section", { class: "panel output", "aria-label": "Output" }, this.output.element),
      debug.inspector,
      element(
        "div",
        { class: "panel stops" },
        section("Calls", debug.calls),
        section("Breakpoints", debug.points.element),
      ),
    );
  }

  // ---- Projects ----

  private load(project: Project): void {
    clearTimeout(this.checkTimer);
    this.running = undefined;
    this.debugger.session.close();
    this.debugger.session.screen.clear();
    this.debugger.console.clear();
    this.debugger.points.use(project.points);
    this.workspace.open(project);
    this.debugger.setTarget(this.workspace.target);
    this.library.noteOpen(project);
    this.name.textContent = project.name;
    this.output.choose("Build");
  }

  // An example shows what it does at once. The user's own waits to be run.
  private open(project: Project): void {
    this.load(project);
    void (project.changed === 0 ? this.run(false, false) : this.check());
  }

  // An example is kept only once it has been changed.
  private save(): void {
    void this.library.save(this.project);
  }

  private onEdit(): void {
    this.save();
    this.debugger.setStale(this.running !== undefined && !areSame(this.running.sources, this.project.files));
    clearTimeout(this.checkTimer);
    this.checkTimer = setTimeout(() => void this.check(), IDLE_MILLISECONDS);
  }

  private async choose(): Promise<void> {
    const project = await chooseProject(this.library);
    if (project && project !== this.project) this.open(project);
  }

  private import(given: Files): void {
    const { name, files } = imported(given);
    const project = newProject(this.library.unusedName(name), files);
    void this.library.save(project);
    this.open(project);
  }

  private async download(): Promise<void> {
    const { name, files } = this.project;
    const wantsSources = await ask<boolean>(`Download ${name}`, (give) => [
      element(
        "p",
        {},
        "The project is a folder for ",
        element("code", {}, "blitsmith build"),
        ", and Open… takes it back.",
      ),
      element("p", {}, "The program is what that makes: the image, and for EASy68K a folder of sources to hand in."),
      button("The project", () => give(true), { class: "primary" }),
      button("The program", () => give(false)),
    ]);
    if (wantsSources === true) downloadFolder(name, files);
    if (wantsSources !== false) return;
    const build = await this.check();
    const isOutput = ([path]: [string, unknown]) => !path.startsWith(WORK) && !path.includes("/.");
    if (build.isGood) downloadFolder(`${name} built`, within(new Map([...build.files].filter(isOutput)), OUTPUT));
    else this.showFailure(build);
  }

  private async rename(): Promise<void> {
    const name = await askForName("Rename the project", this.project.name, () => undefined);
    if (name === undefined) return;
    this.project.name = name;
    this.name.textContent = name;
    this.save();
  }

  private async remove(): Promise<void> {
    const { project } = this;
    if (!(await askToConfirm(`Delete ${project.name}?`, "All its files go, and cannot be brought back.", "Delete")))
      return;
    await this.library.remove(project);
    this.open(await projectToOpen(this.library));
  }

  // ---- Building and running ----

  private async check(): Promise<Build> {
    clearTimeout(this.checkTimer);
    const { project, workspace } = this;
    const build = await this.builder.build(project);
    if (project !== this.project || build === workspace.build) return build;
    workspace.showBuild(build);
    this.debugger.setTarget(workspace.target);
    if (build.problems.length > 0 && !this.debugger.console.element.contains(document.activeElement))
      this.output.choose("Build");
    return build;
  }

  private showFailure({ problems }: Build): void {
    const errors = problems.filter(({ severity }) => severity === "error");
    this.debugger.say(`It does not build: ${errors.length} ${errors.length === 1 ? "error" : "errors"}.`, true);
    this.output.choose("Build");
    if (errors[0]) this.workspace.showProblem(errors[0]);
  }

  private async run(stopsOnEntry: boolean, takesFocus = !stopsOnEntry): Promise<void> {
    const { project, workspace, debugger: debug } = this;
    debug.session.close();
    workspace.editor.takeAsBuilt();
    const build = await this.check();
    if (project !== this.project) return;
    if (!build.isGood) {
      this.showFailure(build);
      return;
    }
    this.running = build;
    await debug.start(build, workspace.saved, stopsOnEntry);
    debug.setStale(!areSame(build.sources, project.files));
    if (!takesFocus || debug.session.halt) return;
    debug.session.screen.canvas.focus({ preventScroll: true });
    debug.machine.scrollIntoView({ block: "nearest" });
  }

  // ---- From the Art view ----

  private async startWithArt(art: CompiledArt): Promise<void> {
    const { files, section } = artProject(art);
    const project = newProject(this.library.unusedName(art.name), files);
    this.load(project);
    this.save();
    const build = await this.check();
    const drawing = drawingOf(art, section, build);
    if (!drawing) {
      if (build.isGood) notify(`${art.name} has no routine that draws by itself.`);
      else this.showFailure(build);
      return;
    }
    files.set(mainOf(art), bytesOf(programFor(art, drawing)));
    void this.library.save(project);
    if (project !== this.project) return;
    this.workspace.redraw();
    await this.run(false);
  }

  private async takeArt(art: CompiledArt): Promise<void> {
    const { project } = this;
    const before = await this.check();
    if (!before.description) {
      notify(`${art.name} was not added, since blitsmith.ini has an error. Mend that, and send it again.`);
      return;
    }
    const files = new Map(project.files); // so that a refusal leaves the project as it was
    const section = addArt(art, files, before.description);
    project.files = files;
    void this.library.save(project);
    this.debugger.session.close();
    this.workspace.redraw();
    const drawing = drawingOf(art, section, await this.check());
    if (drawing) notify(adviceOn(art, drawing));
  }
}

export async function createView(): Promise<View> {
  const library = new Library();
  const [project, site] = await Promise.all([projectToOpen(library), bundle("kit")]);
  return new CodeView(library, project, site);
}
