// The host for a page or a worker: files that live in memory, and no other programs.
import { svgFunctions } from "./svg.mjs";

const failure = (code) => Object.assign(new Error(code), { code });

export class MemoryHost {
  // `Resvg` is that package's class, ready for use. Without it, SVG is refused.
  constructor({ Resvg } = {}) {
    this.entries = new Map(); // by whole path: { kind, bytes, size, changed, number }
    this.descriptors = new Map();
    this.clock = 0; // counts events, since only their order matters
    this.folder = "/";
    this.create("/", "folder");
    if (Resvg) Object.assign(this, svgFunctions(Resvg));
  }

  resolve(name) {
    const parts = [];
    for (const part of (/^[\\/]/.test(name) ? name : `${this.folder}/${name}`).split(/[\\/]/)) {
      if (part === "..") parts.pop();
      else if (part && part !== ".") parts.push(part);
    }
    return `/${parts.join("/")}`;
  }

  find(name, kind) {
    const entry = name && this.entries.get(this.resolve(name));
    if (!entry) throw failure("ENOENT");
    if (kind && entry.kind !== kind) throw failure(kind === "file" ? "EISDIR" : "ENOTDIR");
    return entry;
  }

  create(name, kind) {
    if (name !== "/") this.find(`${name}/..`, "folder");
    const entry = { kind, bytes: new Uint8Array(0), size: 0, changed: ++this.clock, number: this.clock };
    this.entries.set(this.resolve(name), entry);
    return entry;
  }

  // ---- For the page ----

  // Makes any folders that the path lacks. Text is stored as UTF-8.
  writeFile(name, contents) {
    const parts = this.resolve(name).split("/");
    for (let depth = 2; depth < parts.length; depth++) {
      const folder = parts.slice(0, depth).join("/");
      if (!this.entries.has(folder)) this.create(folder, "folder");
    }
    const descriptor = this.open(name, "w");
    this.write(descriptor, typeof contents === "string" ? new TextEncoder().encode(contents) : contents);
    this.close(descriptor);
  }

  readFile(name) {
    const { bytes, size } = this.find(name, "file");
    return bytes.slice(0, size);
  }

  // ---- For the program, as in node.js ----

  examine(name) {
    const { kind, size, changed, number } = this.find(name);
    return {
      kind,
      size: String(size),
      changed: String(changed),
      device: "1",
      number: String(number),
      permissions: 0o644,
    };
  }

  open(name, flags) {
    const exists = this.entries.has(this.resolve(name));
    if (exists && flags === "wx") throw failure("EEXIST");
    const entry = exists || flags === "r" ? this.find(name, "file") : this.create(name, "file");
    if (flags !== "r") Object.assign(entry, { size: 0, changed: ++this.clock });
    let descriptor = 3;
    while (this.descriptors.has(descriptor)) descriptor++;
    this.descriptors.set(descriptor, { entry, position: 0 });
    return descriptor;
  }

  read(descriptor, bytes) {
    const file = this.descriptors.get(descriptor);
    const part = file.entry.bytes.subarray(file.position, Math.min(file.position + bytes.length, file.entry.size));
    bytes.set(part);
    file.position += part.length;
    return part.length;
  }

  write(descriptor, bytes) {
    const { entry, watcher } = this.descriptors.get(descriptor);
    if (entry.size + bytes.length > entry.bytes.length) {
      const larger = new Uint8Array(2 * entry.size + bytes.length);
      larger.set(entry.bytes.subarray(0, entry.size));
      entry.bytes = larger;
    }
    entry.bytes.set(bytes, entry.size);
    entry.size += bytes.length;
    entry.changed = ++this.clock;
    watcher?.(bytes);
    return bytes.length;
  }

  close(descriptor) {
    this.descriptors.delete(descriptor);
  }

  rename(from, to) {
    const entry = this.find(from, "file");
    this.find(`${to}/..`, "folder");
    this.entries.delete(this.resolve(from));
    this.entries.set(this.resolve(to), Object.assign(entry, { changed: ++this.clock }));
  }

  remove(name) {
    this.find(name, "file");
    this.entries.delete(this.resolve(name));
  }

  makeFolder(name) {
    if (this.entries.has(this.resolve(name))) throw failure("EEXIST");
    this.create(name, "folder");
  }

  listFolder(name) {
    this.find(name, "folder");
    const start = this.resolve(name).replace(/\/?$/, "/");
    const within = Array.from(this.entries.keys()).filter((path) => path.startsWith(start));
    return within.map((path) => path.slice(start.length)).filter((rest) => rest && !rest.includes("/"));
  }

  realPath(name) {
    this.find(name);
    return this.resolve(name);
  }

  enterFolder(name) {
    this.find(name, "folder");
    this.folder = this.resolve(name);
  }

  checkWritable(name) {
    this.find(name);
  }

  receive(channel, bytes) {
    return this.read(channel, bytes) || -1;
  }

  nextTyped() {
    const byte = new Uint8Array(1);
    return this.read(0, byte) ? byte[0] : -1;
  }

  setPermissions() {}
  lock = () => -1;
  now = () => String(++this.clock);
  processors = () => 1;
  isTerminal = (descriptor) => Boolean(this.descriptors.get(descriptor).watcher); // so that progress is drawn
  programPath = () => "/blitsmith/program"; // the kit is looked for in /blitsmith/kit, and so on
  dataFolder = () => "/data";
  findProgram = () => null;

  openSvg() {
    throw new Error("resvg was not loaded");
  }

  openWindow() {
    throw new Error("a page draws the frames itself");
  }

  startProgram() {
    throw failure("ENOSYS");
  }
}
