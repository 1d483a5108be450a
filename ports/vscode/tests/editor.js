// The packed extension in code-server, which is VS Code in a browser, and ways to work it as a user does.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { eventually, openChromium } from "../../tests/chromium.js";

export const root = path.resolve(fileURLToPath(import.meta.url), "../../../..");
export const codeServer = process.env.CODE_SERVER; // `./do ports` names it, where it could be had

const SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.colorTheme": "Default Dark Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.reduceMotion": "on",
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "editor.cursorBlinking": "solid",
  "files.autoSave": "off",
  "git.enabled": false,
  "remote.autoForwardPorts": false,
  "extensions.autoCheckUpdates": false,
  "extensions.ignoreRecommendations": true,
  "telemetry.telemetryLevel": "off",
};

const isAlive = (child) => child.exitCode === null && child.signalCode === null;

// It leads a process group, so that all that it starts can be ended.
function startServer(home) {
  fs.mkdirSync(`${home}/data/User`, { recursive: true });
  fs.writeFileSync(`${home}/data/User/settings.json`, JSON.stringify(SETTINGS));
  // Its script takes the first Node on the path, and splits its arguments at blanks.
  const PATH = [path.dirname(codeServer), process.env.PATH].join(path.delimiter);
  fs.copyFileSync(`${root}/build/ports/blitsmith.vsix`, `${home}/blitsmith.vsix`);
  const env = {
    ...process.env,
    PATH,
    HOME: home,
    XDG_CONFIG_HOME: home,
    XDG_DATA_HOME: home,
    EXTENSIONS_GALLERY: "{}",
  };
  const folders = ["--user-data-dir", `${home}/data`, "--extensions-dir", `${home}/extensions`];
  execFileSync(codeServer, [...folders, "--install-extension", `${home}/blitsmith.vsix`], { env });
  const quiet = ["--disable-telemetry", "--disable-update-check", "--disable-workspace-trust", "--disable-proxy"];
  const words = [...folders, ...quiet, "--auth", "none", "--bind-addr", "127.0.0.1:0"];
  const server = spawn(codeServer, words, { env, detached: true, stdio: ["ignore", "pipe", "ignore"] });
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));
  process.on("exit", () => isAlive(server) && process.kill(-server.pid, "SIGKILL"));
  return server;
}

async function addressOf(server) {
  let log = "";
  server.stdout.on("data", (bytes) => (log += bytes));
  await eventually("code-server listens", () => /listening on http:\S+\s/.test(log));
  return /listening on (http:\S+)/.exec(log)[1];
}

export class Editor {
  // `prepare` is given the empty folder that is to be opened.
  async start(prepare) {
    this.home = fs.mkdtempSync(path.join(os.tmpdir(), "blitsmith-vscode-"));
    this.folder = `${this.home}/café work`;
    fs.mkdirSync(this.folder);
    prepare(this.folder);
    this.server = startServer(this.home);
    this.browser = await openChromium();
    this.page = await this.browser.newPage({ viewport: { width: 1400, height: 860 } });
    this.page.setDefaultTimeout(60000);
    await this.page.route(
      (url) => url.hostname !== "127.0.0.1" && url.protocol.startsWith("http"),
      (route) => route.abort(),
    );
    await this.page.goto(`${await addressOf(this.server)}?folder=${encodeURIComponent(this.folder)}`);
    await this.see(".explorer-item");
  }

  // However far `start` came.
  async close() {
    await this.browser?.close();
    if (this.server && isAlive(this.server)) {
      process.kill(-this.server.pid, "SIGKILL");
      await once(this.server, "exit");
    }
    fs.rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }

  press = (keys) => this.page.keyboard.press(keys);

  // Waits for the text, and gives its element.
  async see(selector, hasText) {
    const found = this.page.locator(selector, { hasText }).filter({ visible: true }).first();
    await found.waitFor().catch(async (error) => {
      await this.photograph("failure");
      throw error;
    });
    return found;
  }

  // The list may still be changing, so its row is clicked, where Enter would take whichever came first.
  async pick(typed, shown = typed) {
    await this.page.locator(".quick-input-box input").fill(typed);
    const label = this.page.locator(".quick-input-list .label-name").getByText(shown, { exact: true });
    await label.first().click();
  }

  async command(name) {
    await this.press("F1");
    await this.pick(`>${name}`, name);
  }

  async open(file, line = 1, column = 1) {
    await this.press("F1");
    await this.pick(`${file}:${line}:${column}`, path.basename(file));
    await this.isAt(path.basename(file), line, column);
    await this.see(".editor-group-container.active .monaco-editor.focused");
  }

  // In the given file, which is the one shown.
  async isAt(file, line, column = 1) {
    await this.see(".editor-group-container.active .tab.active", file);
    await this.see("#status\\.editor\\.selection", new RegExp(`Ln ${line}, Col ${column}\\b`));
  }

  // The page of the webview that has this element.
  async webview(selector) {
    let found;
    await eventually(`a webview with ${selector}`, async () => {
      for (const frame of this.page.frames().slice(1)) {
        const count = frame.locator(selector).count();
        if (await count.catch(() => 0)) found = frame; // a frame may be on its way out
      }
      return found;
    });
    return found;
  }

  async photograph(name) {
    fs.mkdirSync(`${root}/build/ports/screenshots`, { recursive: true });
    await this.page.screenshot({ path: `${root}/build/ports/screenshots/vscode-${name}.png` });
  }
}
