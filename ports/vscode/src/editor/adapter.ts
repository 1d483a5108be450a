// One debugging session: the editor's messages go to the program's own adapter, and its frames to the panel.
import path from "node:path";
import * as vscode from "vscode";
import type { DebugMessage, FromEngine, FromPanel } from "../protocol";
import type { Launch } from "./launch";
import { Engine } from "./program";
import type { Player, ScreenPanel } from "./screen";

export class Adapter implements vscode.DebugAdapter, Player {
  private readonly sent = new vscode.EventEmitter<DebugMessage>();
  readonly onDidSendMessage = this.sent.event;
  private readonly engine: Engine;

  constructor(
    private readonly session: vscode.DebugSession,
    private readonly launch: Launch,
    private readonly panel: ScreenPanel,
  ) {
    this.engine = new Engine(
      launch.cwd,
      (message) => this.hear(message),
      (reason) => this.fail(reason),
    );
    if (!launch.headless) panel.attach(this, path.basename(launch.program));
  }

  handleMessage(message: DebugMessage): void {
    this.engine.send({ debug: { ...message, arguments: this.argumentsOf(message) } });
  }

  private argumentsOf({ command = "", arguments: given }: DebugMessage): object | undefined {
    if (command === "launch") return this.launch;
    if (this.launch.noDebug && /^set\w*Breakpoints$/.test(command)) return { ...given, breakpoints: [] };
    return given;
  }

  play(message: FromPanel): void {
    if ("controls" in message) this.engine.send(message);
    if ("pixel" in message) void this.findDrawing(message.pixel);
  }

  private async findDrawing({ x, y }: { x: number; y: number }): Promise<void> {
    try {
      await this.session.customRequest("evaluate", { expression: `who-drew ${x},${y}`, context: "repl" });
    } catch (error) {
      void vscode.window.showWarningMessage((error as Error).message);
    }
  }

  private hear(message: FromEngine): void {
    if ("debug" in message) this.sent.fire(message.debug);
    if ("frame" in message) this.panel.show(this, message.frame);
  }

  private fail(reason: string): void {
    void vscode.window.showErrorMessage(reason);
    this.sent.fire({ type: "event", event: "terminated" });
  }

  dispose(): void {
    this.engine.dispose();
    this.panel.detach(this);
  }
}

// Ends a session whose program could not be made. The user has been told why; an exception would add a dialog
// that blames launch.json.
export class Refusal implements vscode.DebugAdapter {
  private readonly sent = new vscode.EventEmitter<object>();
  readonly onDidSendMessage = this.sent.event;

  handleMessage({ seq, command }: DebugMessage): void {
    const error = { id: 1, format: "The program could not be made.", showUser: false };
    this.sent.fire({ type: "response", request_seq: seq, command, success: false, body: { error } });
  }

  dispose(): void {
    this.sent.dispose();
  }
}
