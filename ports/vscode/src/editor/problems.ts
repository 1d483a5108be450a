// Shows the assembler's errors and warnings as the user types.
import * as vscode from "vscode";
import type { Problem } from "../../../shared/problems";
import { isSourceFile } from "./languages";
import { isSamePath, type Sources } from "./sources";

const PAUSE = 250; // milliseconds of no typing, before a check

// The word at the problem's column, or else its whole line.
function rangeOf({ path = "", line = 1, column }: Problem): vscode.Range {
  const document = vscode.workspace.textDocuments.find(({ fileName }) => isSamePath(fileName, path));
  const start = new vscode.Position(Math.max(line - 1, 0), Math.max((column ?? 1) - 1, 0));
  if (!document || start.line >= document.lineCount) return new vscode.Range(start, start);
  const { range, firstNonWhitespaceCharacterIndex } = document.lineAt(start.line);
  if (column === undefined) return range.with(start.with({ character: firstNonWhitespaceCharacterIndex }));
  return new vscode.Range(start, document.getWordRangeAtPosition(start, /[^\s,;]+/)?.end ?? range.end);
}

function diagnosticOf(problem: Problem): vscode.Diagnostic {
  const severity = problem.severity === "error" ? vscode.DiagnosticSeverity.Error : vscode.DiagnosticSeverity.Warning;
  return Object.assign(new vscode.Diagnostic(rangeOf(problem), problem.text, severity), { source: "blitsmith" });
}

export class Problems implements vscode.Disposable {
  private readonly shown = vscode.languages.createDiagnosticCollection("blitsmith");
  private readonly listeners: vscode.Disposable[];
  private timer?: NodeJS.Timeout;
  private isChecking = false;
  private isStale = false;

  constructor(
    private readonly sources: Sources,
    private readonly log: vscode.OutputChannel,
  ) {
    const { workspace, window } = vscode;
    this.listeners = [
      workspace.onDidChangeTextDocument(({ document }) => isSourceFile(document) && this.checkSoon()),
      workspace.onDidOpenTextDocument((document) => isSourceFile(document) && this.checkSoon()),
      workspace.onDidCloseTextDocument(() => this.checkSoon()),
      workspace.onDidSaveTextDocument(() => this.checkSoon()), // perhaps the manifest, or a score
      window.onDidChangeWindowState(({ focused }) => focused && this.checkSoon()), // the art may have changed
    ];
    this.checkSoon();
  }

  private checkSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.checkUntilFresh(), PAUSE);
  }

  private async checkUntilFresh(): Promise<void> {
    this.isStale = true;
    if (this.isChecking) return;
    this.isChecking = true;
    while (this.isStale) {
      this.isStale = false;
      const options = { title: "Blitsmith is checking", location: vscode.ProgressLocation.Window };
      await vscode.window.withProgress(options, () => this.checkAll());
    }
    this.isChecking = false;
  }

  // Each program is assembled once, however many of its files are open.
  private async checkAll(): Promise<void> {
    const done: string[] = [];
    const problems = new Map<string, Problem>(); // a manifest's would come with each of its sources
    for (const document of vscode.workspace.textDocuments.filter(isSourceFile)) {
      if (this.sources.isSupplied(document.fileName)) continue;
      if (done.some((file) => isSamePath(file, document.fileName))) continue;
      try {
        const checked = await this.sources.check(document);
        done.push(...checked.files);
        for (const problem of checked.problems) problems.set(JSON.stringify(problem), problem);
      } catch (error) {
        this.log.appendLine(`${document.fileName} could not be checked: ${String(error)}`);
      }
    }
    this.shown.clear();
    this.shown.set(
      [...problems.values()].map((problem) => [vscode.Uri.file(problem.path ?? ""), [diagnosticOf(problem)]] as const),
    );
  }

  dispose(): void {
    clearTimeout(this.timer);
    vscode.Disposable.from(this.shown, ...this.listeners).dispose();
  }
}
