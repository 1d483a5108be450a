// The two assembly languages, for the studio and the VS Code extension: their words, and help on each.
import type { Help } from "./help";
import * as m68000 from "./m68000";
import * as m6809 from "./m6809";

export type { Help };
export { taskAt, tasks } from "./tasks";

// Every word is in lower case.
export interface Dialect {
  name: string; // the target's
  instructions: Map<string, Help>;
  directives: Map<string, Help>;
  registers: string[];
}

export const easy68k: Dialect = { name: "easy68k", ...m68000 };
export const vectrex: Dialect = { name: "vectrex", ...m6809 };

// The word may have any letter case, and a size such as ".L".
export function helpFor(dialect: Dialect, word: string): Help | undefined {
  const key = word.toLowerCase().replace(/\.[bwls]$/, "");
  return dialect.instructions.get(key) ?? dialect.directives.get(key);
}
