// The panel that shows the machine's screen. The latest session has it, and it keeps that one's last picture.
import * as vscode from "vscode";
import type { Frame, FromPanel, ToPanel } from "../protocol";

export interface Player {
  play(message: FromPanel): void;
}

function pageFor(webview: vscode.Webview, folder: vscode.Uri): string {
  const address = (name: string) => webview.asWebviewUri(vscode.Uri.joinPath(folder, name)).toString();
  return `<!doctype html>
    <html lang="en">
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src ${webview.cspSource}; style-src ${webview.cspSource}">
    <link rel="stylesheet" href="${address("panel.css")}">
    <body><script src="${address("panel.js")}"></script></body>
    </html>`;
}

export class ScreenPanel implements vscode.Disposable {
  private panel?: vscode.WebviewPanel;
  private player?: Player;
  private title = "Screen";
  private last?: Frame; // for a panel that is opened again

  constructor(private readonly folder: vscode.Uri) {}

  attach(player: Player, title: string): void {
    this.player = player;
    this.title = title;
    this.last = { sound: [], frames: 0, isMoving: true };
    this.reveal();
    this.post({ frame: this.last }); // so that it begins to ask for more
  }

  detach(player: Player): void {
    if (player !== this.player) return;
    this.player = undefined;
    this.post({ hasEnded: true });
  }

  show(player: Player, frame: Frame): void {
    if (player !== this.player) return;
    this.last = { ...frame, picture: frame.picture ?? this.last?.picture, sound: [] };
    this.post({ frame });
  }

  reveal(): void {
    this.panel ??= this.create();
    this.panel.title = `Screen: ${this.title}`;
    this.panel.reveal(this.panel.viewColumn, true);
  }

  private create(): vscode.WebviewPanel {
    const place = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
    const panel = vscode.window.createWebviewPanel("blitsmith.screen", "Screen", place, {
      enableScripts: true,
      localResourceRoots: [this.folder],
    });
    panel.webview.html = pageFor(panel.webview, this.folder);
    panel.webview.onDidReceiveMessage((message: FromPanel) => {
      if (!("isReady" in message)) return this.player?.play(message);
      if (this.last) this.post({ frame: this.last });
      if (!this.player) this.post({ hasEnded: true });
    });
    panel.onDidDispose(() => (this.panel = undefined));
    return panel;
  }

  private post(message: ToPanel): void {
    if (this.panel?.visible) void this.panel.webview.postMessage(message);
  }

  dispose(): void {
    this.panel?.dispose();
  }
}
