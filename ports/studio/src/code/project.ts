// Projects, and their keeping in the browser. Each is a record of its own, so two tabs may work on two.
import type { Files } from "../files";
import { notify } from "../notices";
import { StoredRecord, storedKeys } from "../storage";

export const MANIFEST = "blitsmith.ini";
export const SOURCE_NAME = /\.(x68|asm|a09|s09|inc|i|s)$/i;

const FORMAT = 1;
const PREFIX = "projects/";
const LAST_OPEN = "blitsmith-project";

// A breakpoint or a watchpoint.
export interface Point {
  kind: "line" | "label" | "write" | "read" | "readWrite";
  place: string; // a line's file, or else an expression
  line: number; // from 1; 0 for the other kinds
  condition: string;
  isOn: boolean;
}

export interface Project {
  format: typeof FORMAT;
  key: string;
  name: string;
  files: Files; // a file's bytes are replaced, and never changed in place
  points: Point[];
  example?: string; // the folder that it was copied from
  changed: number; // in milliseconds since 1970; 0 until it is first saved
}

export function newProject(name: string, files: Files, example?: string): Project {
  const key = PREFIX + crypto.getRandomValues(new Uint32Array(2)).join("-");
  return { format: FORMAT, key, name, files, points: [], example, changed: 0 };
}

// The first of "name", "name2", "name3"... that is free in any letter case.
export function unusedName(name: string, taken: string[], separator = ""): string {
  const isTaken = (wanted: string) => taken.some((each) => each.toLowerCase() === wanted.toLowerCase());
  let candidate = name;
  for (let number = 2; isTaken(candidate); number++) candidate = `${name}${separator}${number}`;
  return candidate;
}

export class Library {
  private readonly entries = new Map<string, { project: Project; record: StoredRecord<Project> }>();

  // The latest first. It finds those that other tabs have made.
  async list(): Promise<Project[]> {
    for (const key of await storedKeys(PREFIX)) {
      if (this.entries.has(key)) continue;
      const record = new StoredRecord<Project>(key, "Your project");
      const project = await record.load();
      if (project?.format === FORMAT) this.entries.set(key, { project, record });
      else notify("A project here was saved by a newer studio. It is kept, but this one cannot open it.");
    }
    const projects = [...this.entries.values()].map(({ project }) => project);
    return projects.sort((first, second) => second.changed - first.changed);
  }

  unusedName(name: string): string {
    return unusedName(
      name,
      [...this.entries.values()].map(({ project }) => project.name),
      " ",
    );
  }

  save(project: Project): Promise<void> {
    const record = this.entries.get(project.key)?.record ?? new StoredRecord<Project>(project.key, "Your project");
    this.entries.set(project.key, { project, record });
    project.changed = Date.now();
    return record.save(project);
  }

  async remove(project: Project): Promise<void> {
    await this.entries.get(project.key)?.record.remove();
    this.entries.delete(project.key);
  }

  // What this tab had open before a reload, or else the latest.
  async lastOpen(): Promise<Project | undefined> {
    const projects = await this.list();
    try {
      return projects.find(({ key }) => key === sessionStorage.getItem(LAST_OPEN)) ?? projects[0];
    } catch {
      return projects[0];
    }
  }

  noteOpen(project: Project): void {
    try {
      sessionStorage.setItem(LAST_OPEN, project.key);
    } catch {
      // After a reload, the latest is opened instead.
    }
  }
}
