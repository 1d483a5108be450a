// Turns F5, or a configuration of launch.json, into a program that the debugger can load.
import path from "node:path";
import * as vscode from "vscode";
import { isSourceFile } from "./languages";
import type { Commands, Library } from "./program";
import { gameAround, MANIFEST, type Sources } from "./sources";

const BUILT_WITH_GAME = /\.(c|h|s|ini|score)$/i;

// The arguments of the adapter's `launch`.
export interface Launch {
  program: string;
  cwd: string;
  headless?: boolean;
  noDebug?: boolean;
}

interface Project {
  image: string;
  run: object; // the manifest's options, as `launch` takes them
}

export class Launcher implements vscode.DebugConfigurationProvider {
  constructor(
    private readonly sources: Sources,
    private readonly library: Library,
    private readonly commands: Commands,
  ) {}

  // It is empty where there is no launch.json.
  resolveDebugConfiguration(_: unknown, given: Partial<vscode.DebugConfiguration>): vscode.DebugConfiguration {
    const isUsable = ({ document }: vscode.TextEditor) => document.uri.scheme === "file";
    const editor = [vscode.window.activeTextEditor ?? [], vscode.window.visibleTextEditors].flat().find(isUsable);
    const program = editor?.document.fileName;
    return { type: "blitsmith", request: "launch", name: "Blitsmith", program, stopOnExit: !given.noDebug, ...given };
  }

  // This is apart from the configuration since Restart keeps that, and the source may have changed.
  async prepare({ configuration, workspaceFolder }: vscode.DebugSession): Promise<Launch | undefined> {
    try {
      if (typeof configuration.program !== "string") throw new Error("Open a saved source, and press F5 again.");
      const folder = workspaceFolder?.uri.fsPath;
      const source = path.resolve(folder ?? "", configuration.program);
      const made = await this.make(source);
      return { cwd: folder ?? path.dirname(source), ...made, ...configuration, program: made.program };
    } catch (error) {
      if (!(error instanceof vscode.CancellationError)) void vscode.window.showErrorMessage((error as Error).message);
      return undefined;
    }
  }

  private async make(file: string): Promise<{ program: string; cwd?: string }> {
    const document = await vscode.workspace.openTextDocument(file).then(undefined, () => undefined); // an image is no text
    if (!document || !isSourceFile(document)) {
      const game = BUILT_WITH_GAME.test(file) ? gameAround(file) : undefined;
      return game === undefined ? { program: file } : this.build(game);
    }
    const { main, game, problems } = await this.sources.check(document);
    const error = problems.find(({ severity }) => severity === "error");
    if (error) {
      await vscode.commands.executeCommand("workbench.actions.view.problems");
      throw new Error(`${path.basename(error.path ?? main)}:${error.line ?? 1}: ${error.text}`);
    }
    if (game !== undefined) return this.build(game);
    if (/\.x68$/i.test(main)) return { program: main }; // the machine assembles it, and finds its files beside it
    const image = path.join(
      this.sources.scratchFor(main),
      path.parse(main).name + (document.languageId === "vectrex" ? ".vec" : ".S68"),
    );
    await this.commands.run(
      "Assembling",
      ["asm", "--target", document.languageId, main, "--output", image],
      path.dirname(main),
    );
    return { program: image };
  }

  private async build(game: string): Promise<{ program: string; cwd: string }> {
    await this.commands.run(`Building ${path.basename(game)}`, ["build"], game);
    const { result, messages } = await this.library.call<Project>("describeProject", {}, game);
    if (!result) throw new Error(messages || `${MANIFEST} could not be read.`);
    return { ...result.run, program: path.join(game, "build", result.image), cwd: game };
  }
}
