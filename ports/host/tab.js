// The window under Node: a page in the user's browser, served on loopback at an address that cannot be guessed.
// The page (tab.html) holds one long response open, down which go frames and sound, and posts its input.
"use strict";
const childProcess = require("node:child_process");
const crypto = require("node:crypto");
const fs = require("node:fs");
const http = require("node:http");
const path = require("node:path");

const LOOPBACK = "127.0.0.1";
const [SETTINGS, FRAME, TITLE, SOUND] = [0, 1, 2, 3]; // a message is one of these, a length, and its bytes
const RETURN_MILLISECONDS = 1500; // the time that a page has to come back, after a reload or a restart
const LONGEST_INPUT = 4096;

const newSecret = () => crypto.randomBytes(16).toString("hex");
const shared = { port: crypto.randomInt(20000, 32000), secret: newSecret() };

// `build --watch --run` starts the game again and again. Given these variables, each run serves the same address,
// where the one tab finds it.
function sharedTab(isOpen) {
  return { BLITSMITH_TAB: JSON.stringify({ ...shared, isOpen }) };
}

function openBrowser(address) {
  const usual = { win32: ["rundll32", "url.dll,FileProtocolHandler"], darwin: ["open"] }[process.platform];
  const [name, ...words] = process.env.BROWSER ? [process.env.BROWSER] : (usual ?? ["xdg-open"]);
  fs.writeSync(2, `The window is at ${address}\n`);
  const browser = childProcess.spawn(name, [...words, address], { stdio: "ignore", detached: true });
  browser.on("error", () => fs.writeSync(2, "No browser could be started. Open that address, or pass --headless.\n"));
  browser.unref();
}

class Tab {
  constructor(settings) {
    const inherited = JSON.parse(process.env.BLITSMITH_TAB ?? "{}");
    this.settings = settings;
    this.secret = inherited.secret ?? newSecret();
    this.input = { held: [], x: 0, y: 0, sound: false };
    this.tapped = new Set(); // since the last poll, so that none is too quick to be seen
    this.commands = {};
    this.soundEnds = 0;
    this.server = http.createServer((request, response) => this.serve(request, response));
    this.server.on("error", (error) => {
      if (!inherited.port) return void (this.failure = error);
      inherited.port = 0; // it is taken, so this run needs a tab of its own
      this.server.listen(0, LOOPBACK);
    });
    this.server.on("listening", () => {
      const address = `http://${LOOPBACK}:${this.server.address().port}/${this.secret}/`;
      setTimeout(() => this.seen || openBrowser(address), inherited.isOpen ? RETURN_MILLISECONDS : 0);
    });
    this.server.listen(inherited.port ?? 0, LOOPBACK);
  }

  serve(request, response) {
    const [, secret, name] = request.url.split("/");
    const route = secret === this.secret && `${request.method} ${name}`;
    response.setHeader("Cache-Control", "no-store");
    if (route === "GET ") {
      response.setHeader("Content-Type", "text/html; charset=utf-8");
      response.end(fs.readFileSync(path.join(__dirname, "tab.html")));
    } else if (route === "GET stream") {
      this.connect(response);
    } else if (route === "POST input") {
      this.receive(request, response);
    } else {
      response.writeHead(404).end();
    }
  }

  connect(response) {
    if (this.stream) {
      this.send(SETTINGS, JSON.stringify({ ended: "The game has moved to another tab." }));
      this.stream.end();
    }
    response.setHeader("Content-Type", "application/octet-stream");
    response.socket.setNoDelay();
    response.on("close", () => {
      if (this.stream !== response) return;
      this.stream = undefined;
      this.input.held = [];
      setTimeout(() => (this.commands.quit ||= !this.stream), RETURN_MILLISECONDS);
    });
    this.stream = response;
    this.seen = true;
    this.frame = undefined;
    this.title = undefined;
    this.send(SETTINGS, JSON.stringify(this.settings));
  }

  receive(request, response) {
    let text = "";
    request.on("data", (chunk) => (text = (text + chunk).slice(0, LONGEST_INPUT)));
    request.on("end", () => {
      try {
        const { held, tapped, commands, x, y, sound } = JSON.parse(text);
        const clamp = (value, size) => Math.max(0, Math.min(Math.floor(value) || 0, size - 1));
        this.input = {
          held: held.map(String),
          x: clamp(x, this.settings.width),
          y: clamp(y, this.settings.height),
          sound,
        };
        for (const key of tapped) this.tapped.add(String(key));
        for (const command of commands) this.commands[String(command)] = true;
        response.writeHead(204).end();
      } catch {
        response.writeHead(400).end();
      }
    });
  }

  send(kind, ...parts) {
    const body = parts.map((part) => (typeof part === "string" ? Buffer.from(part) : part));
    const head = new Uint32Array([kind, body.reduce((sum, part) => sum + part.length, 0)]);
    this.stream?.write(Buffer.concat([Buffer.from(head.buffer), ...body]));
  }
}

let tab;

const windowFunctions = {
  openWindow(settings) {
    tab = new Tab(settings);
    return false;
  },

  isWindowSeen() {
    if (tab.failure) throw tab.failure;
    return Boolean(tab.seen);
  },

  pollWindow() {
    const state = { ...tab.input, held: [...tab.input.held, ...tab.tapped], commands: tab.commands };
    tab.tapped.clear();
    tab.commands = {};
    return state;
  },

  // A frame is dropped if the page is behind, and is not sent again if it has not changed.
  showFrame(pixels, width, height, title) {
    if (title !== tab.title) tab.send(TITLE, title);
    tab.title = title;
    if (!tab.stream || tab.stream.writableLength > pixels.length || tab.frame?.equals(pixels)) return;
    Object.assign(tab.settings, { width, height });
    tab.frame = Buffer.from(pixels);
    tab.send(FRAME, Buffer.from(new Uint32Array([width, height]).buffer), tab.frame);
  },

  // The page plays by the same clock, near enough, so its queue is worked out here.
  playSamples(bytes) {
    tab.soundEnds = Math.max(tab.soundEnds, performance.now()) + (1000 * bytes.length) / 2 / tab.settings.sampleRate;
    if (tab.stream?.writableLength < 1 << 24) tab.send(SOUND, Buffer.from(bytes));
  },

  samplesQueued() {
    const milliseconds = Math.max(tab.soundEnds - performance.now(), 0);
    return tab.input.sound ? Math.round((milliseconds * tab.settings.sampleRate) / 1000) : null;
  },

  closeWindow() {
    tab.stream?.end();
    tab.server.close();
  },
};

module.exports = { sharedTab, windowFunctions };
