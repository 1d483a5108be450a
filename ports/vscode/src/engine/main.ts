// A process that holds the WebAssembly library, so that nothing it does can hold up the editor.
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { type Blitsmith, loadBlitsmith } from "blitsmith";
import type { Call, FromEngine, ToEngine } from "../protocol";
import { Debuggee } from "./debuggee";
import { loadHost, setUnsaved } from "./host";

const library = fileURLToPath(new URL("program/lib", import.meta.url));
const send = (message: FromEngine) => void process.send?.(message);

function answer(program: Blitsmith, { name, parameters, folder, unsaved }: Call): void {
  setUnsaved(unsaved);
  send({ outcome: program.call(name, parameters, { folder }) });
  process.chdir(library); // Windows cannot rename a folder that a process is in
}

async function start(): Promise<(message: ToEngine) => void> {
  const wasm = fs.readFileSync(path.join(library, "blitsmith.wasm"));
  const program = await loadBlitsmith({ wasm, host: await loadHost(library) });
  const debuggee = new Debuggee(program, send);
  return (message) => {
    if ("debug" in message) debuggee.receive(message.debug);
    else if ("controls" in message) debuggee.control(message.controls);
    else answer(program, message.call);
  };
}

const started = start();
process.on("message", (message: ToEngine) => void started.then((obey) => obey(message)));
process.on("disconnect", () => process.exit());
