// The npm package's host, but for two things: a file that is being edited reads as the editor has it, and SVG is
// read without an event loop, which a program of one thread never returns to.
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { pathToFileURL } from "node:url";
import type { Call } from "../protocol";

interface Files {
  open: (name: string, flags: string) => number;
  read: (descriptor: number, bytes: Uint8Array) => number;
  close: (descriptor: number) => void;
}

// The same file has one key, however its path is spelt.
function keyOf(name: string): string {
  const facts = fs.statSync(name, { bigint: true, throwIfNoEntry: false });
  return facts?.ino ? `${facts.dev}:${facts.ino}` : path.resolve(name);
}

let unsaved = new Map<string, Uint8Array>();

export function setUnsaved(files: Call["unsaved"]): void {
  unsaved = new Map(files.map(([name, contents]) => [keyOf(name), contents]));
}

function withUnsaved(disk: Files): Files {
  const unread = new Map<number, Uint8Array>(); // by descriptor
  return {
    open(name, flags) {
      const descriptor = disk.open(name, flags);
      const text = flags === "r" && unsaved.size > 0 && unsaved.get(keyOf(name));
      if (text) unread.set(descriptor, text);
      return descriptor;
    },
    read(descriptor, bytes) {
      const rest = unread.get(descriptor);
      if (!rest) return disk.read(descriptor, bytes);
      const part = rest.subarray(0, bytes.length);
      bytes.set(part);
      unread.set(descriptor, rest.subarray(part.length));
      return part.length;
    },
    close(descriptor) {
      unread.delete(descriptor);
      disk.close(descriptor);
    },
  };
}

// `library` is the package's lib folder.
export async function loadHost(library: string): Promise<object> {
  const load = createRequire(path.join(library, "index.js"));
  const disk = load("./host/node.js") as Files;
  const resvg = load("@resvg/resvg-wasm") as { Resvg: unknown; initWasm(bytes: Uint8Array): Promise<void> };
  await resvg.initWasm(fs.readFileSync(load.resolve("@resvg/resvg-wasm/index_bg.wasm")));
  const svg = (await import(pathToFileURL(path.join(library, "host/svg.mjs")).href)) as {
    svgFunctions(Resvg: unknown): object;
  };
  return { ...disk, ...withUnsaved(disk), ...svg.svgFunctions(resvg.Resvg) };
}
