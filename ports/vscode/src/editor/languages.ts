// The languages that package.json contributes.
import type * as vscode from "vscode";
import { type Dialect, easy68k, vectrex } from "../../../shared/language";

const dialects = [easy68k, vectrex]; // a language's id is its dialect's name

export const selector: vscode.DocumentSelector = dialects.map(({ name }) => ({ language: name }));

export const dialectOf = (document: vscode.TextDocument): Dialect | undefined =>
  dialects.find(({ name }) => name === document.languageId);

// The assembler reads files, so one that has never been saved cannot be checked.
export const isSourceFile = (document: vscode.TextDocument) =>
  document.uri.scheme === "file" && dialectOf(document) !== undefined;
