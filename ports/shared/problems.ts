// Finds the places in the program's messages.

export interface Problem {
  path?: string;
  line?: number; // from 1, as is the column
  column?: number;
  severity: "error" | "warning";
  text: string;
}

const MESSAGE = /^(?:blitsmith: )?(warning: )?(?:(.+?):(\d+)(?::(\d+))?: )?(warning: )?(.*)$/;

// A line that begins with a blank belongs to the message before it.
export function parseProblems(messages: string): Problem[] {
  const problems: Problem[] = [];
  for (const each of messages.split(/\r?\n/).filter((line) => line.trim() !== "")) {
    const last = problems.at(-1);
    if (last && /^\s/.test(each)) {
      last.text += `\n${each.trim()}`;
      continue;
    }
    const [, before, path, line, column, after, text = each] = MESSAGE.exec(each) ?? [];
    const numberOf = (digits?: string) => (digits === undefined ? undefined : Number(digits));
    problems.push({
      path,
      line: numberOf(line),
      column: numberOf(column),
      severity: (before ?? after) ? "warning" : "error",
      text,
    });
  }
  return problems;
}
