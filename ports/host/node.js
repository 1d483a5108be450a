// The host under Node: the computer's own files and programs. ports/wasm/*.c calls these functions by name.
// Each thread loads this file for itself. What is marked "main thread" runs there, and must not block.
"use strict";
const childProcess = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const tty = require("node:tty");

const isWindows = process.platform === "win32";
const program = path.join(__dirname, "..", "..", "bin", "blitsmith.js");

const withSlashes = (name) => (isWindows ? name.replaceAll("\\", "/") : name);
const failure = (code, message = code) => Object.assign(new Error(message), { code });

function sleep(milliseconds) {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

// Tries again after a failure that may pass, for as long as `patience` milliseconds.
function persist(codes, patience, action) {
  for (const until = Date.now() + patience; ; sleep(2)) {
    try {
      return action();
    } catch (error) {
      if (!codes.includes(error.code) || Date.now() > until) throw error;
    }
  }
}

// ---- Files ----

const files = {
  examine(name, followLink) {
    const facts = (followLink ? fs.statSync : fs.lstatSync)(name, { bigint: true, throwIfNoEntry: false });
    if (!facts) throw failure("ENOENT");
    return {
      kind: facts.isFile() ? "file" : facts.isDirectory() ? "folder" : "other",
      size: String(facts.size),
      changed: String(facts.ctimeNs),
      device: String(facts.dev),
      number: String(facts.ino),
      permissions: Number(facts.mode) & 0o777,
    };
  },
  open: (name, flags) => fs.openSync(name, flags),
  close: (descriptor) => fs.closeSync(descriptor),

  // A pipe or a terminal may have been left non-blocking by another program.
  read(descriptor, bytes) {
    try {
      return persist(["EAGAIN"], Infinity, () => fs.readSync(descriptor, bytes));
    } catch (error) {
      if (error.code === "EOF") return 0; // how a pipe ends on Windows
      throw error;
    }
  },
  write: (descriptor, bytes) => persist(["EAGAIN"], Infinity, () => fs.writeSync(descriptor, bytes)),

  checkWritable(name) {
    fs.accessSync(name, fs.constants.W_OK);
  },
  setPermissions: (name, permissions) => fs.chmodSync(name, permissions),

  // Windows refuses while a virus scanner or another thread has the file open.
  rename: (from, to) => persist(isWindows ? ["EPERM", "EBUSY", "EACCES"] : [], 1000, () => fs.renameSync(from, to)),
  remove: (name) => fs.unlinkSync(name),
  makeFolder: (name) => fs.mkdirSync(name),
  listFolder: (name) => fs.readdirSync(name),
  realPath: (name) => withSlashes(fs.realpathSync(name)),
  enterFolder: (name) => process.chdir(name), // main thread
};

// ---- Locks: Node has no flock, so a lock is a file that names its process ----

const locks = [];

function isAbandoned(lock) {
  try {
    const owner = Number(fs.readFileSync(lock, "utf8"));
    if (!owner) return Date.now() - fs.statSync(lock).mtimeMs > 5000; // its owner is about to write that
    return owner === process.pid || !process.kill(owner, 0);
  } catch (error) {
    return error.code === "ESRCH";
  }
}

const locking = {
  lock(folder) {
    const lock = path.resolve(folder, ".blitsmith-lock");
    for (let waits = 1; ; waits++) {
      try {
        fs.writeFileSync(lock, String(process.pid), { flag: "wx" });
        return locks.push(lock) - 1;
      } catch (error) {
        if (error.code !== "EEXIST") throw error;
      }
      if (isAbandoned(lock)) fs.rmSync(lock, { force: true });
      else sleep(50);
      if (waits === 100) fs.writeSync(2, `blitsmith: waiting for another build. If there is none, remove ${lock}\n`);
    }
  },
  unlock: (number) => fs.rmSync(locks[number], { force: true }),
};

// ---- The computer ----

const system = {
  // Files' times are finer than this clock, so it is read just as it ticks.
  now() {
    const start = Date.now();
    let now = start;
    while (now === start) now = Date.now();
    return `${now}000000`;
  },
  processors: () => os.availableParallelism(),
  isTerminal: (descriptor) => tty.isatty(descriptor),
  programPath: () => withSlashes(program),
  dataFolder() {
    if (process.env.XDG_DATA_HOME) return withSlashes(process.env.XDG_DATA_HOME);
    if (isWindows) return withSlashes(process.env.LOCALAPPDATA || os.homedir());
    return path.join(os.homedir(), process.platform === "darwin" ? "Library/Application Support" : ".local/share");
  },
};

// ---- Other programs ----

const started = new Map(); // by process number: { child, status }

const statusOf = (code, signal) => code ?? 128 + (os.constants.signals[signal] ?? 0);

// A game that this program started must not outlive it.
function stopAllOnExit() {
  const stopAll = () => started.forEach(({ child }) => child.kill());
  process.on("exit", stopAll);
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.once(signal, () => {
      stopAll();
      process.kill(process.pid, isWindows ? "SIGTERM" : signal);
    });
  }
}

const programs = {
  findProgram(name) {
    for (const folder of (process.env.PATH ?? "").split(path.delimiter).filter(Boolean)) {
      const candidate = path.join(folder.replaceAll('"', ""), isWindows ? `${name}.exe` : name);
      try {
        fs.accessSync(candidate, fs.constants.X_OK);
        if (fs.statSync(candidate).isFile()) return withSlashes(candidate);
      } catch {
        // It may be in a later folder.
      }
    }
    return null;
  },

  runProgram([name, ...words]) {
    const outcome = childProcess.spawnSync(name, words, {
      stdio: ["ignore", "pipe", "pipe"],
      encoding: "utf8",
      maxBuffer: 1 << 28,
      windowsHide: true,
    });
    if (outcome.error) throw outcome.error;
    const printed = (outcome.stdout + outcome.stderr).replaceAll("\r\n", "\n");
    return { status: statusOf(outcome.status, outcome.signal), printed };
  },

  // Main thread, as are the next two.
  startProgram(words, folder, silenced) {
    if (!started.size) stopAllOnExit();
    const [name, ...rest] = words[0] === system.programPath() ? [process.execPath, ...words] : words;
    const child = childProcess.spawn(name, rest, {
      cwd: folder,
      stdio: silenced ? "ignore" : "inherit",
      env: { ...process.env, ...require("./tab.js").sharedTab(started.size > 0) },
    });
    const record = { child, status: -1 };
    child.on("error", () => (record.status = 127));
    child.on("exit", (code, signal) => (record.status = statusOf(code, signal)));
    started.set(child.pid, record);
    return child.pid;
  },
  statusOfProgram: (number) => started.get(number).status,
  stopProgram: (number) => started.get(number).child.kill(),
};

// ---- Streams that are polled: standard input, which is channel 0, and a debugger's connection. Main thread ----

const END = -1;
const NOT_YET = -2;
const channels = [undefined];
let interrupted = false;

function readerOf(stream) {
  const reader = { stream, chunk: Buffer.alloc(0), ended: false };
  stream.on("readable", () => {}); // so that it reads ahead, a little
  for (const event of ["end", "close", "error"]) stream.on(event, () => (reader.ended = true));
  return reader;
}

const polled = {
  // Gives how many bytes there were, or END.
  receive(number, bytes) {
    const reader = (channels[number] ??= readerOf(process.stdin));
    if (!reader.chunk.length) reader.chunk = reader.stream.read() ?? reader.chunk;
    const count = reader.chunk.copy(bytes);
    reader.chunk = reader.chunk.subarray(count);
    return count || !reader.ended ? count : END;
  },

  nextTyped() {
    const byte = new Uint8Array(1);
    const count = polled.receive(0, byte);
    return count > 0 ? byte[0] : count === END ? END : NOT_YET;
  },

  listen(port) {
    const listener = { waiting: [] };
    listener.server = require("node:net").createServer({ noDelay: true }, (socket) =>
      listener.waiting.push(readerOf(socket)),
    );
    listener.server.on("error", (error) => (listener.failure = error));
    listener.server.listen(port, "127.0.0.1");
    return channels.push(listener) - 1;
  },

  // Each gives null until there is one.
  portOf(number) {
    if (channels[number].failure) throw channels[number].failure;
    return channels[number].server.address()?.port ?? null;
  },
  accept: (number) => (channels[number].waiting.length ? channels.push(channels[number].waiting.shift()) - 1 : null),

  send(number, bytes) {
    if (channels[number].ended) throw failure("EPIPE");
    channels[number].stream.write(Buffer.from(bytes));
  },
  closeChannel(number) {
    channels[number]?.server?.close();
    if (number) channels[number].stream?.end();
  },

  catchSignals() {
    process.on("SIGINT", () => (interrupted = true));
  },
  takeInterrupt() {
    const was = interrupted;
    interrupted = false;
    return was;
  },
};

// ---- The modules, which are loaded only when they are wanted. Main thread ----

let svg; // { functions } or { failure }, once resvg has loaded

async function loadSvg() {
  const { Resvg, initWasm } = require("@resvg/resvg-wasm");
  await initWasm(fs.readFileSync(require.resolve("@resvg/resvg-wasm/index_bg.wasm")));
  return (await import("./svg.mjs")).svgFunctions(Resvg);
}

const svgModule = {
  // Gives null until it can answer, and is asked again.
  openSvg(bytes) {
    if (!svg) {
      svg = {};
      loadSvg().then(
        (functions) => (svg = { functions }),
        (failure) => (svg = { failure }),
      );
    }
    if (svg.failure) throw svg.failure;
    return svg.functions?.openSvg(bytes) ?? null;
  },
  measureSvg: (number) => svg.functions.measureSvg(number),
  drawSvg: (...words) => svg.functions.drawSvg(...words),
  closeSvg: (number) => svg.functions.closeSvg(number),
};

const windowModule = {
  openWindow(settings) {
    Object.assign(module.exports, require("./tab.js").windowFunctions);
    return module.exports.openWindow(settings);
  },
};

module.exports = { ...files, ...locking, ...system, ...programs, ...polled, ...svgModule, ...windowModule };
