// Finds the program that a file is part of, and has the assembler check it as the editor has it.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import * as vscode from "vscode";
import { parseProblems, type Problem } from "../../../shared/problems";
import type { Call, Outcome } from "../protocol";
import { isSourceFile } from "./languages";
import type { Library } from "./program";

export const MANIFEST = "blitsmith.ini";
const INCLUDERS = /\.(x68|asm|a09|s09|inc)$/i;
const LARGEST_INCLUDER = 1 << 20; // bytes

export interface Word {
  path: string;
  line: number; // from 1
  word: string;
}

interface Assembled {
  files: string[]; // the main source comes first
  included: { name: string; path: string }[];
  definition?: { path: string; line: number; value?: number };
}

// Its paths are whole.
export interface Checked extends Assembled {
  main: string;
  game?: string; // its folder, if a manifest describes it
  problems: Problem[];
}

export const isSamePath = (first: string, second: string) => path.relative(first, second) === "";

export function gameAround(file: string): string | undefined {
  const folder = path.dirname(file);
  if (fs.existsSync(path.join(folder, MANIFEST))) return folder;
  return folder === file ? undefined : gameAround(folder);
}

// The sources beside a file, or a folder up, that mention it and so may include it.
function neighboursNaming(file: string): string[] {
  const name = path.basename(file).toLowerCase();
  const mentions = (other: string) => {
    try {
      return fs.statSync(other).size < LARGEST_INCLUDER && fs.readFileSync(other, "utf8").toLowerCase().includes(name);
    } catch {
      return false; // a folder, or not the user's to read
    }
  };
  const folders = [path.dirname(file), path.dirname(path.dirname(file))];
  return folders
    .filter((folder, i) => i === 0 || vscode.workspace.getWorkspaceFolder(vscode.Uri.file(folder)))
    .flatMap((folder) => fs.readdirSync(folder).map((each) => path.join(folder, each)))
    .filter((other) => INCLUDERS.test(other) && !isSamePath(other, file) && mentions(other));
}

const reads = (checked: Checked | undefined, file: string): checked is Checked =>
  checked?.files.some((each) => isSamePath(each, file)) ?? false;

// As they would be saved.
function unsavedFiles(): Promise<Call["unsaved"]> {
  const edited = vscode.workspace.textDocuments.filter((document) => document.isDirty && isSourceFile(document));
  const encode = async (document: vscode.TextDocument): Promise<[string, Uint8Array]> => [
    document.fileName,
    await vscode.workspace.encode(document.getText(), { encoding: document.encoding }),
  ];
  return Promise.all(edited.map(encode));
}

export class Sources {
  constructor(
    private readonly library: Library,
    private readonly storage: string,
  ) {}

  // A folder of the extension's own, for what is made of this file or folder.
  scratchFor(source: string): string {
    const folder = path.join(this.storage, createHash("sha256").update(source).digest("hex").slice(0, 16));
    fs.mkdirSync(folder, { recursive: true });
    return folder;
  }

  // The kit and a game's converted art, where F12 and stepping lead, mean nothing by themselves.
  isSupplied(file: string): boolean {
    const game = gameAround(file);
    const folders = [__dirname, this.storage, ...(game === undefined ? [] : [path.join(game, "build", "work")])];
    return folders.some((folder) => file.startsWith(folder + path.sep));
  }

  // As part of its game, or else of a source that includes it, or else by itself. `at` asks for a definition.
  async check({ fileName, languageId }: vscode.TextDocument, at?: Word): Promise<Checked> {
    const game = gameAround(fileName);
    const ofGame = game === undefined ? undefined : await this.checkGame(game, fileName, at);
    return reads(ofGame, fileName) ? ofGame : this.checkOutermost([fileName], languageId, at);
  }

  // Gives nothing for a game that is not in assembly.
  private async checkGame(game: string, file: string, at?: Word): Promise<Checked | undefined> {
    const prepared = await this.library.call<string[]>("prepareGame", { output: this.scratchFor(game) }, game);
    const earlier = problemsOf(prepared, game, path.join(game, MANIFEST));
    // Without its manifest or its art, a source is full of errors that are not its own.
    if (prepared.status !== 0) return { main: file, files: [file], included: [], game, problems: earlier };
    if (!prepared.result) return undefined;
    const checked = await this.assemble(prepared.result, game, at);
    return { ...checked, game, problems: [...earlier, ...checked.problems] };
  }

  // `chain` is a file and those that are known to include it, the outermost first.
  private async checkOutermost(chain: [string, ...string[]], target: string, at?: Word): Promise<Checked> {
    const [file] = chain;
    for (const other of neighboursNaming(file).filter((each) => !chain.includes(each))) {
      if (reads(await this.checkAlone(other, target), file)) return this.checkOutermost([other, ...chain], target, at);
    }
    return this.checkAlone(file, target, at);
  }

  private checkAlone(file: string, target: string, at?: Word): Promise<Checked> {
    return this.assemble(["--target", target, "--output", "unwritten", file], path.dirname(file), at);
  }

  private async assemble(words: string[], folder: string, at?: Word): Promise<Checked> {
    const outcome = await this.library.call<Assembled>("checkSource", { words, at }, folder, await unsavedFiles());
    const whole = <Place extends { path: string }>(place: Place) => ({
      ...place,
      path: path.resolve(folder, place.path),
    });
    const { files = [], included = [], definition } = outcome.result ?? {};
    const main = path.resolve(folder, words.at(-1) ?? "");
    return {
      main,
      files: [main, ...files.map((file) => path.resolve(folder, file))],
      included: included.map(whole),
      definition: definition && whole(definition),
      problems: problemsOf(outcome, folder, main),
    };
  }
}

// One with no place of its own is put on `otherwise`.
function problemsOf({ messages }: Outcome<unknown>, folder: string, otherwise: string): Problem[] {
  const problems = parseProblems(messages.replace(/^(blitsmith: )+/gm, ""));
  return problems.map((problem) => ({ ...problem, path: path.resolve(folder, problem.path ?? otherwise) }));
}
