// The two ways to reach the program that the extension carries. Both run on the editor's own Node.
import { type ChildProcess, fork, spawn } from "node:child_process";
import path from "node:path";
import * as vscode from "vscode";
import type { Call, FromEngine, Outcome, ToEngine } from "../protocol";

const env = { ...process.env, ELECTRON_RUN_AS_NODE: "1" };

// The library, in a process of its own. `onEnd` is told why, unless it was disposed of.
export class Engine implements vscode.Disposable {
  private readonly child: ChildProcess;

  constructor(folder: string, onMessage: (message: FromEngine) => void, onEnd: (reason: string) => void) {
    const stdio = ["ignore", "ignore", "pipe", "ipc"] as const;
    this.child = fork(path.join(__dirname, "engine.mjs"), {
      cwd: folder,
      env,
      execArgv: [],
      serialization: "advanced",
      stdio: [...stdio],
    });
    let complaint = "";
    this.child.stderr?.on("data", (bytes: Buffer) => (complaint = (complaint + bytes.toString()).slice(-1000)));
    this.child.on("message", onMessage);
    this.child.on("error", (error) => (complaint = error.message));
    this.child.on("close", () => this.child.killed || onEnd(`Blitsmith stopped. ${complaint}`));
  }

  send(message: ToEngine): void {
    if (this.child.connected) this.child.send(message);
  }

  dispose(): void {
    this.child.kill();
  }
}

// Calls the library's functions, in order. An engine that has failed is replaced at the next call.
export class Library implements vscode.Disposable {
  private engine?: Engine;
  private readonly pending: { resolve(outcome: Outcome<unknown>): void; reject(error: Error): void }[] = [];

  call<Result>(
    name: string,
    parameters: object,
    folder: string,
    unsaved: Call["unsaved"] = [],
  ): Promise<Outcome<Result>> {
    this.engine ??= new Engine(
      __dirname,
      (message) => "outcome" in message && this.pending.shift()?.resolve(message.outcome),
      (reason) => {
        this.engine = undefined;
        for (const each of this.pending.splice(0)) each.reject(new Error(reason));
      },
    );
    this.engine.send({ call: { name, parameters, folder, unsaved } });
    const answered = new Promise<Outcome<unknown>>((resolve, reject) => this.pending.push({ resolve, reject }));
    return answered as Promise<Outcome<Result>>;
  }

  dispose(): void {
    this.engine?.dispose();
  }
}

// The command line, on all the processor's cores. What it prints goes to the Output view.
export class Commands implements vscode.Disposable {
  readonly output = vscode.window.createOutputChannel("Blitsmith");

  // Fails with the program's own message, or with a CancellationError.
  async run(title: string, words: string[], folder: string): Promise<void> {
    this.output.appendLine(
      ["blitsmith", ...words.map((word) => (/^[\w./=-]+$/.test(word) ? word : `"${word}"`))].join(" "),
    );
    await vscode.window.withProgress(
      { title, location: vscode.ProgressLocation.Notification, cancellable: true },
      (_, token) => this.perform(words, folder, token),
    );
  }

  private perform(words: string[], cwd: string, token: vscode.CancellationToken): Promise<void> {
    const program = path.join(__dirname, "program/bin/blitsmith.js");
    const child = spawn(process.execPath, [program, ...words], {
      cwd,
      env,
      stdio: ["ignore", "pipe", "pipe"],
      windowsHide: true,
    });
    let messages = "";
    token.onCancellationRequested(() => child.kill());
    for (const stream of [child.stdout, child.stderr])
      stream.setEncoding("utf8").on("data", (text: string) => this.output.append(text));
    child.stderr.on("data", (text: string) => (messages += text));
    return new Promise((resolve, reject) => {
      child.on("error", reject);
      child.on("close", (status) => {
        if (status === 0) resolve();
        else
          reject(
            child.killed ? new vscode.CancellationError() : new Error(messages.replace(/^blitsmith: /gm, "").trim()),
          );
      });
    });
  }

  dispose(): void {
    this.output.dispose();
  }
}
