// Runs `blitsmith build` on a project. Its work folder is kept between builds, so only what has changed is done.
import { parseProblems, type Problem } from "../../../shared/problems";
import type { Files } from "../files";
import { Activity } from "../program/activity";
import { Cancelled, Program } from "../program/client";
import { searchesOf } from "./examples";
import { MANIFEST, type Project } from "./project";

export const OUTPUT = "build/";
export const WORK = "build/work/";
const TARGETS = ["easy68k", "vectrex"];
const ONLY_ASSEMBLY =
  "The studio builds assembly for EASy68K and the Vectrex. Download this project, and use the command line.";

// From ports/wasm/web_project.c.
export interface Description {
  target: string;
  image: string;
  sources: string[];
  art: string[];
  run: Record<string, (string | true)[]>;
}

export interface Build {
  sources: Files; // as they were when it was asked for
  description?: Description; // unless the manifest is at fault
  isGood: boolean;
  problems: Problem[];
  summary: string;
  files: Files; // all that is in build/
}

// The worker's folder is /work. What lies outside it, as the kit does, keeps its whole path.
export const projectPath = (path: string) => path.replace(/^(\/work\/|\.\/)+/, "");

export const areSame = (first: Files, second: Files) =>
  first.size === second.size && [...first].every(([path, bytes]) => second.get(path) === bytes);

function problemsIn(messages: string): Problem[] {
  const problems = parseProblems(messages).map((problem) => ({
    ...problem,
    path: problem.path && projectPath(problem.path),
  }));
  // This says only that there were errors.
  const others = problems.filter(({ text }) => !text.endsWith("failed, so the game is as it was."));
  return others.some(({ severity }) => severity === "error") ? others : problems;
}

export class Builder {
  readonly activity = new Activity(() => this.cancel());
  private readonly program = new Program({ kit: true });
  private work = new WeakMap<Project, Files>();
  private latest?: { project: Project; sources: Files; build: Promise<Build> };

  // It fails with Cancelled if the user gives up, or if a later build is asked for before it has begun.
  build(project: Project): Promise<Build> {
    const before = this.latest;
    if (before?.project === project && areSame(before.sources, project.files)) return before.build;
    if (before && before.project !== project) this.cancel();
    const sources = new Map(project.files);
    const isLatest = () => this.latest?.sources === sources;
    const build = (before?.build ?? Promise.resolve())
      .catch(() => undefined)
      .then(async () => {
        if (!isLatest()) throw new Cancelled();
        this.activity.start("Building");
        try {
          return await this.perform(project, sources);
        } catch (error) {
          if (isLatest()) this.latest = undefined; // so that it can be tried again
          throw error;
        } finally {
          this.activity.stop();
        }
      });
    this.latest = { project, sources, build };
    return build;
  }

  cancel(): void {
    this.latest = undefined;
    if (this.program.isBusy) this.program.cancel();
  }

  private async perform(project: Project, sources: Files): Promise<Build> {
    const work = this.work.get(project) ?? (await searchesOf(project.example));
    const failure = { sources, isGood: false, summary: "", files: work };
    const described = await this.program.call<Description>("describeProject", {}, new Map([...work, ...sources]));
    const description = described.result;
    if (!description) return { ...failure, problems: problemsIn(described.messages) };
    if (!TARGETS.includes(description.target) || description.sources.some((path) => /\.c$/i.test(path))) {
      return { ...failure, problems: [{ path: MANIFEST, severity: "error", text: ONLY_ASSEMBLY }] };
    }
    const outcome = await this.program.run(["build"], new Map([...work, ...sources]), this.activity);
    const files = new Map([...work, ...outcome.files]);
    this.work.set(project, new Map([...files].filter(([path]) => path.startsWith(WORK))));
    const summary = outcome.output.replace(/^.*hand-in has it all.*\n/m, "").replace(", unchanged", "");
    return {
      sources,
      description,
      isGood: outcome.status === 0,
      problems: problemsIn(outcome.messages),
      summary,
      files,
    };
  }
}
