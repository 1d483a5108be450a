// "Compile This Picture": asks for a machine and an output, and shows the code beside its report.
import fs from "node:fs";
import path from "node:path";
import * as vscode from "vscode";
import type { Commands, Library } from "./program";
import type { Sources } from "./sources";

interface Target {
  name: string;
  title: string;
}

const CODE_EXTENSIONS: Record<string, string | undefined> = { easy68k: ".X68", vectrex: ".asm" }; // else ".s"
const OUR_HEADING = /^(.*\r?\n){0,2}[;*@/| ]+(Compiled|Made) by Blitsmith/;

function activeFile(): vscode.Uri | undefined {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  return input instanceof vscode.TabInputCustom || input instanceof vscode.TabInputText ? input.uri : undefined;
}

// Quotes keep blanks within a word.
const wordsOf = (text: string) =>
  (text.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).map((word) => word.replace(/(["'])(.*?)\1/g, "$2"));

async function mayReplace(file: string): Promise<boolean> {
  if (!fs.existsSync(file) || OUR_HEADING.test(fs.readFileSync(file, "utf8"))) return true;
  const question = `${path.basename(file)} exists, and Blitsmith did not compile it. Replace it?`;
  return (await vscode.window.showWarningMessage(question, { modal: true }, "Replace")) !== undefined;
}

export class PictureCompiler {
  private reportPanel?: vscode.WebviewPanel;

  constructor(
    private readonly sources: Sources,
    private readonly library: Library,
    private readonly commands: Commands,
    private readonly memory: vscode.Memento,
  ) {}

  async compile(picture = activeFile()): Promise<void> {
    try {
      if (picture?.scheme !== "file") throw new Error("Open a picture first, or right-click one in the Explorer.");
      const target = await this.chooseTarget(picture.fsPath);
      const options = target && (await this.chooseOptions(picture.fsPath, target));
      if (target && options) await this.run(picture.fsPath, target, options);
    } catch (error) {
      if (!(error instanceof vscode.CancellationError)) void vscode.window.showErrorMessage((error as Error).message);
    }
  }

  private async chooseTarget(picture: string): Promise<string | undefined> {
    const targets = this.library.call<Target[]>("describeTargets", {}, path.dirname(picture));
    const items = targets.then(({ result }) =>
      (result ?? []).map(({ name, title }) => ({ label: name, description: title })),
    );
    const chosen = await vscode.window.showQuickPick(items, {
      title: `Compile ${path.basename(picture)} for which machine?`,
    });
    return chosen?.label;
  }

  // They are remembered for each picture and machine.
  private async chooseOptions(picture: string, target: string): Promise<string[] | undefined> {
    const key = `options ${target} ${picture}`;
    const prompt = "Options of blitsmith compile, such as --frame 16x16 --clip, or none.";
    const typed = await vscode.window.showInputBox({ title: "Options", prompt, value: this.memory.get(key, "") });
    if (typed === undefined) return undefined;
    await this.memory.update(key, typed);
    return wordsOf(typed);
  }

  private async run(picture: string, target: string, options: string[]): Promise<void> {
    const { dir, base, name } = path.parse(picture);
    const named = options.findIndex((word) => word === "-o" || word === "--output");
    const [, given] = named < 0 ? [] : options.splice(named, 2);
    const code = path.resolve(dir, given ?? name + (CODE_EXTENSIONS[target] ?? ".s"));
    if (given === undefined && !(await mayReplace(code))) return;
    const report = path.join(this.sources.scratchFor(picture), "report.html");
    const words = [
      "compile",
      "--target",
      target,
      `./${base}`,
      ...options,
      "--output",
      path.relative(dir, code),
      "--report",
      report,
    ];
    await this.commands.run(`Compiling ${base}`, words, dir);
    await vscode.window.showTextDocument(vscode.Uri.file(code));
    const place = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
    this.reportPanel?.dispose();
    this.reportPanel = vscode.window.createWebviewPanel("blitsmith.report", `Report: ${base}`, place, {
      enableScripts: true,
      localResourceRoots: [],
    });
    this.reportPanel.webview.html = fs.readFileSync(report, "utf8");
  }
}
