// Highlighting. A line of assembly is a label, an operation, its operands, and then a comment that needs no mark.
import { HighlightStyle, StreamLanguage, type StringStream, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";
import { type Dialect, easy68k, helpFor } from "../../../shared/language";

interface LineState {
  field: "label" | "operation" | "gap" | "operands" | "comment";
  allowsBlanks: boolean;
  brackets: number;
}

const NAME = /^[\w.@?\\\u0080-\uffff][\w.@?$\\\u0080-\uffff]*/;
const NUMBER = /^(?:\$[\da-f]+|%[01]+|@[0-7]+|0x[\da-f]+|\d[\da-f]*h|\d+)\b/i;
const STRUCTURED = /^(?:if|while|until|for|dbloop|unless|memory|fail)(?:\.|$)/i;

function readOperation(stream: StringStream, state: LineState, dialect: Dialect): string | null {
  if (!stream.match(NAME)) {
    state.field = stream.next() === "=" ? "gap" : state.field;
    return null;
  }
  if (stream.eat(":")) return "labelName";
  const word = stream.current();
  const help = helpFor(dialect, word);
  const isInstruction = dialect.instructions.has(help?.name.toLowerCase() ?? "");
  state.field = isInstruction && help?.forms === undefined ? "comment" : "gap";
  // A 6809 source with a marked comment may be AS09's, where blanks are free.
  state.allowsBlanks = dialect === easy68k ? STRUCTURED.test(word) : stream.string.includes(";");
  return isInstruction ? "keyword" : help ? "meta" : "macroName";
}

function readOperand(stream: StringStream, state: LineState, dialect: Dialect): string | null {
  state.field = "operands";
  if (stream.match(dialect === easy68k ? /^(?:'[^']*'?|"[^"]*"?)/ : /^(?:"[^"]*"?|'.'?)/)) return "string";
  if (stream.match(NUMBER)) return "number";
  if (stream.match(NAME))
    return dialect.registers.includes(
      stream
        .current()
        .toLowerCase()
        .replace(/\.[wl]$/, ""),
    )
      ? "atom"
      : null;
  const mark = stream.next() ?? "";
  state.brackets += Number("([".includes(mark)) - Number(")]".includes(mark));
  if (mark === ",") stream.eatSpace();
  return "operator";
}

function readAssembly(stream: StringStream, state: LineState, dialect: Dialect): string | null {
  if (stream.sol()) Object.assign(state, { field: "label", allowsBlanks: false, brackets: 0 });
  if (stream.eatSpace()) {
    if (state.field === "label") state.field = "operation";
    if (state.field === "operands" && !state.allowsBlanks && state.brackets <= 0) state.field = "comment";
    return null;
  }
  const isBeforeOperation = state.field === "label" || state.field === "operation";
  if (state.field === "comment" || stream.peek() === ";" || (isBeforeOperation && stream.peek() === "*")) {
    stream.skipToEnd();
    return "comment";
  }
  if (state.field === "label") {
    state.field = "operation";
    return stream.match(/^[^\s;=:]+:?/) ? "labelName" : readOperation(stream, state, dialect);
  }
  return isBeforeOperation ? readOperation(stream, state, dialect) : readOperand(stream, state, dialect);
}

function readManifest(stream: StringStream): string | null {
  if (stream.match(stream.sol() ? /^\s*[#;].*/ : /^\s+(?:;|#\s).*/)) return "comment";
  if (stream.sol() && stream.match(/^\s*\[.*?\]/)) return "labelName";
  if (stream.sol() && stream.match(/^\s*[\w-]+(?=\s*=)/)) return "keyword";
  stream.next();
  return null;
}

const colours = syntaxHighlighting(
  HighlightStyle.define([
    { tag: tags.comment, class: "token-comment" },
    { tag: tags.labelName, class: "token-label" },
    { tag: tags.keyword, class: "token-instruction" },
    { tag: [tags.meta, tags.macroName], class: "token-directive" },
    { tag: tags.atom, class: "token-register" },
    { tag: tags.number, class: "token-number" },
    { tag: tags.string, class: "token-text" },
    { tag: tags.operator, class: "token-mark" },
  ]),
);

export const assemblySyntax = (dialect: Dialect): Extension => [
  colours,
  StreamLanguage.define<LineState>({
    startState: () => ({ field: "label", allowsBlanks: false, brackets: 0 }),
    token: (stream, state) => readAssembly(stream, state, dialect),
    languageData: { commentTokens: { line: ";" } },
  }),
];

export const manifestSyntax: Extension = [
  colours,
  StreamLanguage.define({ token: readManifest, languageData: { commentTokens: { line: "#" } } }),
];
