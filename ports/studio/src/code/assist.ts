// Help while one writes: on the cursor's line, under the pointer, and as completions.
import { autocompletion, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import type { EditorState, Extension } from "@codemirror/state";
import { EditorView, hoverTooltip, keymap, type Tooltip } from "@codemirror/view";
import { type Dialect, easy68k, type Help, helpFor, taskAt, tasks } from "../../../shared/language";
import { type Child, element } from "../dom";
import type { Label } from "./labels";

export interface Knowledge {
  labels(): Label[];
  valueOf(name: string): Promise<string | undefined>; // while the program is stopped
  show(path: string, line: number): void;
}

const NEARBY_LINES = 12;
const OPERATION = /^(?:[^\s*;]\S*)?\s+([A-Za-z][\w.]*)/;

function wordAt(state: EditorState, position: number): { from: number; to: number; text: string; token: string } {
  const line = state.doc.lineAt(position);
  const before = /[\w.]*$/.exec(line.text.slice(0, position - line.from))?.[0] ?? "";
  const after = /^[\w.]*/.exec(line.text.slice(position - line.from))?.[0] ?? "";
  const from = position - before.length;
  return {
    from,
    to: position + after.length,
    text: before + after,
    token: syntaxTree(state).resolveInner(from, 1).name,
  };
}

// Of several with one name, the project's own comes first.
function labelNamed(name: string, knowledge: Knowledge): Label | undefined {
  const labels = knowledge.labels();
  return (
    labels.find((label) => label.name === name) ??
    labels.find((label) => label.name.toLowerCase() === name.toLowerCase())
  );
}

function taskHelp(state: EditorState, position: number, knowledge: Knowledge): Help | undefined {
  const number = state.doc.lineAt(position).number;
  const first = Math.max(1, number - NEARBY_LINES);
  const lines = [...state.doc.iterLines(first, Math.min(state.doc.lines, number + NEARBY_LINES) + 1)];
  const constants = knowledge.labels().map(({ name, about }) => `${name} ${about.slice(about.lastIndexOf("\n") + 1)}`);
  return tasks.get(taskAt(lines, number - first, [constants.join("\n")]) ?? -1);
}

export function lineHelp(
  state: EditorState,
  position: number,
  dialect: Dialect,
  knowledge: Knowledge,
): Help | undefined {
  const operation = OPERATION.exec(state.doc.lineAt(position).text)?.[1];
  if (operation === undefined) return undefined;
  return (dialect === easy68k ? taskHelp(state, position, knowledge) : undefined) ?? helpFor(dialect, operation);
}

export function helpContent({ name, summary, forms, flags }: Help): Child[] {
  return [
    element("b", {}, name),
    forms !== undefined && element("code", {}, forms),
    flags !== undefined && element("small", {}, `Flags: ${flags}`),
    summary !== "" && element("p", {}, summary),
  ];
}

async function tooltipAt(
  { state }: EditorView,
  position: number,
  dialect: Dialect,
  knowledge: Knowledge,
): Promise<Tooltip | null> {
  const word = wordAt(state, position);
  if (word.text === "" || word.token === "comment" || word.token === "string") return null;
  let help: Help | undefined;
  if (word.token === "keyword" || word.token === "meta") {
    help = lineHelp(state, position, dialect, knowledge);
  } else if (word.token !== "number") {
    const label = labelNamed(word.text, knowledge);
    const value = await knowledge.valueOf(word.text);
    if (label ?? value) help = { name: word.text, forms: value, summary: label?.about ?? "" };
  }
  if (!help) return null;
  const dom = element("div", { class: "help" }, ...helpContent(help));
  return { pos: word.from, end: word.to, above: true, create: () => ({ dom }) };
}

function completions(context: CompletionContext, dialect: Dialect, knowledge: Knowledge): CompletionResult | null {
  const { state, pos } = context;
  const word = wordAt(state, pos);
  const before = state.sliceDoc(state.doc.lineAt(pos).from, word.from);
  if (before === "" || ["comment", "string", "number", "atom"].includes(word.token)) return null;
  if (word.text.length < 2 && !context.explicit) return null;
  if (!/^\S*\s+$/.test(before)) {
    const options = knowledge.labels().map(({ name, about }) => ({ label: name, info: about || undefined }));
    return { from: word.from, options, validFor: /^\w*$/ };
  }
  const isLower = word.text === "" ? dialect !== easy68k : /[a-z]/.test(word.text);
  const words = [...dialect.instructions, ...dialect.directives];
  const options = words.map(([lower, { name, forms, summary }]) => ({
    label: isLower ? lower : name,
    detail: forms,
    info: summary,
  }));
  return { from: word.from, options, validFor: /^\w*$/ };
}

function goToDefinition(view: EditorView, position: number | null, knowledge: Knowledge): boolean {
  const label = position === null ? undefined : labelNamed(wordAt(view.state, position).text, knowledge);
  if (label) knowledge.show(label.path, label.line);
  return label !== undefined;
}

export const assistance = (dialect: Dialect, knowledge: Knowledge): Extension => [
  hoverTooltip((view, position) => tooltipAt(view, position, dialect, knowledge), { hideOnChange: true }),
  // Nothing is chosen at first, so that Enter after a whole word begins a new line.
  autocompletion({
    override: [(context) => completions(context, dialect, knowledge)],
    selectOnOpen: false,
    icons: false,
  }),
  keymap.of([{ key: "F2", run: (view) => goToDefinition(view, view.state.selection.main.head, knowledge) }]),
  EditorView.domEventHandlers({
    mousedown: (event, view) =>
      (event.ctrlKey || event.metaKey) && goToDefinition(view, view.posAtCoords(event), knowledge),
  }),
];
