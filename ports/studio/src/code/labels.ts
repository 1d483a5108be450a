// The names that sources define, for completion and help. The assembler alone decides what is an error.
import type { Files } from "../files";
import { SOURCE_NAME } from "./project";
import { readSource } from "./text";

export interface Label {
  name: string;
  path: string;
  line: number;
  about: string; // the comment above it, and its own line if that gives it a value
}

const DEFINITION = /^[A-Za-z_][\w.]*/;
const COMPILERS_OWN = /_l\d+$/;
const MOST_COMMENT_LINES = 6;

function scan(text: string): Omit<Label, "path">[] {
  const labels: Omit<Label, "path">[] = [];
  let comment: string[] = [];
  text.split("\n").forEach((line, index) => {
    const name = DEFINITION.exec(line)?.[0];
    if (name !== undefined && !COMPILERS_OWN.test(name)) {
      const value = /^\S+\s+((?:equ|set|rmb|dc|ds|macro)\b.*)/i.exec(line)?.[1]?.replace(/\s+/g, " ") ?? [];
      labels.push({ name, line: index + 1, about: comment.slice(-MOST_COMMENT_LINES).concat(value).join("\n") });
    }
    comment = /^[*;]/.test(line) ? [...comment.slice(-MOST_COMMENT_LINES), line.slice(1).trim()] : [];
  });
  return labels;
}

const scanned = new WeakMap<Uint8Array, Omit<Label, "path">[]>();

export function labelsIn(files: Files): Label[] {
  return [...files].flatMap(([path, bytes]) => {
    if (!SOURCE_NAME.test(path)) return [];
    const labels = scanned.get(bytes) ?? scan(readSource(bytes)?.text ?? "");
    scanned.set(bytes, labels);
    return labels.map((label) => ({ ...label, path }));
  });
}
