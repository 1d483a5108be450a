// What the editors say about a word of assembly.

export interface Help {
  name: string; // as a heading
  summary: string;
  forms?: string; // how it is written, without its name
  flags?: string; // the condition codes that it changes
}

// Several words that mean the same are given together, with blanks between them.
export type Row = [words: string, summary: string, forms?: string, flags?: string];

// The keys are in lower case.
export function tableOf(rows: Row[]): Map<string, Help> {
  const table = new Map<string, Help>();
  for (const [words, summary, forms, flags] of rows) {
    for (const name of words.split(" ")) table.set(name.toLowerCase(), { name, summary, forms, flags });
  }
  return table;
}

// The endings of the conditional branches, which both processors spell alike.
export const CONDITIONS: [ending: string, meaning: string][] = [
  ["EQ", "equal, or zero (Z is set)"],
  ["NE", "not equal, or not zero (Z is clear)"],
  ["GT", "greater, as signed numbers"],
  ["GE", "greater or equal, as signed numbers"],
  ["LT", "less, as signed numbers"],
  ["LE", "less or equal, as signed numbers"],
  ["HI", "higher, as unsigned numbers"],
  ["HS", "higher or the same, as unsigned numbers (C is clear)"],
  ["LO", "lower, as unsigned numbers (C is set)"],
  ["LS", "lower or the same, as unsigned numbers"],
  ["CC", "the carry is clear"],
  ["CS", "the carry is set"],
  ["PL", "positive or zero (N is clear)"],
  ["MI", "negative (N is set)"],
  ["VC", "there was no signed overflow (V is clear)"],
  ["VS", "there was a signed overflow (V is set)"],
];

// Conditional assembly, likewise.
export const SIGN_TESTS: Row[] = Object.entries({
  EQ: "zero",
  NE: "not zero",
  LT: "negative",
  LE: "zero or negative",
  GT: "above zero",
  GE: "zero or above",
}).map(([ending, meaning]) => [
  `IF${ending}`,
  `Assembles the lines up to ENDC only if the value is ${meaning}.`,
  "value",
]);
