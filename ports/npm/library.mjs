// Blitsmith for a page, a worker or a script: commands run on one thread, over files that live in memory.
import { MemoryHost } from "./host/memory.mjs";
import startProgram from "./blitsmith.mjs";

const stream = (bytes, watcher) => ({ entry: { bytes, size: bytes.length }, position: 0, watcher });
const bytesOf = ({ entry }) => entry.bytes.slice(0, entry.size);

function hostInMemory(Resvg) {
  const host = new MemoryHost({ Resvg });
  host.makeFolder("/blitsmith");
  return host;
}

// `wasm` is the bytes of blitsmith.wasm, which are otherwise fetched from beside this file. `Resvg` is that
// package's class, after its initWasm; only SVG needs it. With a `host` such as host/node.js, only `call` works.
export async function loadBlitsmith({ wasm, Resvg, host = hostInMemory(Resvg) } = {}) {
  const program = await startProgram({ host, wasmBinary: wasm });
  return {
    writeFile: (name, contents) => host.writeFile(name, contents),
    readFile: (name) => host.readFile(name),
    removeFile: (name) => host.remove(name),
    listFolder: (name) => host.listFolder(name).sort(),
    examine: (name) => host.examine(name),

    // Runs `blitsmith WORDS...` to its end. `onMessage` is told of each piece of its standard error as it comes.
    run(words, { input = new Uint8Array(0), onMessage, folder = "/" } = {}) {
      host.enterFolder(folder);
      const decoder = new TextDecoder();
      const watcher = onMessage && ((bytes) => onMessage(decoder.decode(bytes, { stream: true })));
      const streams = [stream(input), stream(new Uint8Array(0)), stream(new Uint8Array(0), watcher)];
      streams.forEach((each, descriptor) => host.descriptors.set(descriptor, each));
      const stack = program.stackSave();
      const status = program.callMain([...words]);
      program._bs_end_command();
      program.stackRestore(stack);
      host.folder = "/"; // a build enters its manifest's
      return { status, output: bytesOf(streams[1]), messages: new TextDecoder().decode(bytesOf(streams[2])) };
    },

    // Calls a function of ports/wasm/web.c, and gives { status, messages, result }.
    call(name, parameters = {}, { folder = "/" } = {}) {
      host.enterFolder(folder);
      const text = program.ccall("bs_web_call", "string", ["string", "string"], [name, JSON.stringify(parameters)]);
      host.folder = "/";
      const isBytes = (value) => typeof value?.address === "number" && typeof value.size === "number";
      const copy = ({ address, size }) => program.HEAPU8.slice(address, address + size);
      return JSON.parse(text, (key, value) => (isBytes(value) ? copy(value) : value));
    },
  };
}
