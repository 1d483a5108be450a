// Go to definition, help under the mouse, and completion.
import fs from "node:fs";
import * as vscode from "vscode";
import { easy68k, type Help, helpFor, taskAt, tasks } from "../../../shared/language";
import { dialectOf, isSourceFile, selector } from "./languages";
import type { Checked, Sources } from "./sources";

const WORD = /[\w.@?][\w.@?$]*/;
const BEFORE_OPERATION = /^([^\s;*]\S*\s+|\s+\S+:\s*|\s+)$/; // a label, or none

const isOperation = (document: vscode.TextDocument, { line, character }: vscode.Position) =>
  BEFORE_OPERATION.test(document.lineAt(line).text.slice(0, character));

function markdownOf({ name, summary, forms, flags }: Help): vscode.MarkdownString {
  const text = new vscode.MarkdownString()
    .appendMarkdown("**")
    .appendText(name)
    .appendMarkdown("**\n\n")
    .appendText(summary);
  if (forms) text.appendCodeblock(forms, "text");
  return flags ? text.appendText(`\nFlags: ${flags}`) : text;
}

async function lookUp(
  sources: Sources,
  document: vscode.TextDocument,
  position: vscode.Position,
): Promise<Checked | undefined> {
  const range = document.getWordRangeAtPosition(position, WORD);
  if (!range || !isSourceFile(document)) return undefined;
  const word = document.getText(range);
  const ask = (name: string) =>
    sources.check(document, { path: document.fileName, line: position.line + 1, word: name });
  const checked = await ask(word);
  const unsized = word.replace(/\.[bwls]$/i, "");
  return checked.definition || unsized === word ? checked : ask(unsized);
}

async function findDefinition(sources: Sources, document: vscode.TextDocument, position: vscode.Position) {
  const { definition, included = [] } = (await lookUp(sources, document, position)) ?? {};
  if (definition && definition.line > 0) {
    return new vscode.Location(vscode.Uri.file(definition.path), new vscode.Position(definition.line - 1, 0));
  }
  const name = document
    .getText(document.getWordRangeAtPosition(position, /(["']).*?\1|\S+/))
    .replace(/^["']|["']$/g, "");
  const file = included.find((each) => each.name === name);
  return file && new vscode.Location(vscode.Uri.file(file.path), new vscode.Position(0, 0));
}

function linesOf(file: string): string[] {
  const document = vscode.workspace.textDocuments.find(({ fileName }) => fileName === file);
  return (document?.getText() ?? fs.readFileSync(file, "utf8")).split(/\r\n|\r|\n/);
}

// The line that defines it, with the comment above that, and its value.
function describeSymbol(
  { path, line, value }: NonNullable<Checked["definition"]>,
  language: string,
): vscode.MarkdownString {
  const lines = line > 0 ? linesOf(path).slice(0, line) : [];
  const first = lines.slice(0, -1).findLastIndex((text) => !/^[;*]/.test(text)) + 1;
  const text = new vscode.MarkdownString().appendCodeblock(lines.slice(first).join("\n"), language);
  return value === undefined ? text : text.appendText(`= $${(value >>> 0).toString(16).toUpperCase()} (${value})`);
}

async function hover(sources: Sources, document: vscode.TextDocument, position: vscode.Position) {
  const dialect = dialectOf(document);
  const range = document.getWordRangeAtPosition(position, WORD);
  if (!dialect || !range) return undefined;
  const checked = await lookUp(sources, document, position);
  const parts = checked?.definition ? [describeSymbol(checked.definition, dialect.name)] : [];
  const help = !checked?.definition && isOperation(document, range.start) && helpFor(dialect, document.getText(range));
  if (help) parts.push(markdownOf(help));
  if (dialect === easy68k) {
    const defining = checked?.included
      .filter(({ path }) => /\.x68$/i.test(path))
      .map(({ path }) => linesOf(path).join("\n"));
    const task = tasks.get(taskAt(document.getText().split(/\r?\n/), position.line, defining) ?? -1);
    if (task) parts.unshift(markdownOf(task));
  }
  return parts.length > 0 ? new vscode.Hover(parts, range) : undefined;
}

// Where an operation goes, in the letter case that has been begun. Elsewhere the editor offers the file's words.
function complete(document: vscode.TextDocument, position: vscode.Position): vscode.CompletionItem[] {
  const dialect = dialectOf(document);
  const range = document.getWordRangeAtPosition(position, WORD) ?? new vscode.Range(position, position);
  if (!dialect || !isOperation(document, range.start)) return [];
  const isUpper = /[A-Z]/.test(document.getText(range));
  return [...dialect.instructions, ...dialect.directives].map(([word, help]) => {
    const item = new vscode.CompletionItem(isUpper ? word.toUpperCase() : word, vscode.CompletionItemKind.Keyword);
    return Object.assign(item, { documentation: markdownOf(help), range });
  });
}

export const registerHelp = (sources: Sources): vscode.Disposable[] => [
  vscode.languages.registerDefinitionProvider(selector, {
    provideDefinition: (document, at) => findDefinition(sources, document, at),
  }),
  vscode.languages.registerHoverProvider(selector, { provideHover: (document, at) => hover(sources, document, at) }),
  vscode.languages.registerCompletionItemProvider(selector, { provideCompletionItems: complete }),
];
