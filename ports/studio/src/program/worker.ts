// Runs the program, over a folder in memory.
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import { type Blitsmith, loadBlitsmith } from "blitsmith";
import type { Files } from "../files";
import type { Outcome, Reply, Request, Task } from "./protocol";

const folder = "/work";
const PROGRESS_BAR = /\r\[[# ]*\] (\d+)\/(\d+) (.*?) *\x1b\[K/g; // eslint-disable-line no-control-regex
const ERASED_LINE = /\r[^\r\n]*?\x1b\[K/g; // eslint-disable-line no-control-regex

let program: Blitsmith | undefined;
const reply = (message: Reply) => postMessage(message);

async function install({ program: own, svg, kit }: Request["bundles"]): Promise<Blitsmith> {
  const wasm = own?.get("blitsmith.wasm");
  if (wasm) {
    program = await loadBlitsmith({ wasm, Resvg });
    program.writeFile(`${folder}/.first`, ""); // which makes the folder
    program.removeFile(`${folder}/.first`);
  }
  if (!program) throw new Error("it was not loaded");
  const resvg = svg?.get("resvg.wasm");
  if (resvg) await initWasm(resvg);
  for (const [path, bytes] of kit ?? []) program.writeFile(`/blitsmith/${path}`, bytes);
  return program;
}

// When each file of the work folder last changed.
function survey(blitsmith: Blitsmith, within = "", times = new Map<string, string>()): Map<string, string> {
  for (const name of blitsmith.listFolder(`${folder}/${within}`)) {
    const { kind, changed } = blitsmith.examine(`${folder}/${within}${name}`);
    if (kind === "folder") survey(blitsmith, `${within}${name}/`, times);
    else times.set(within + name, changed);
  }
  return times;
}

const areEqual = (first: Uint8Array, second: Uint8Array) =>
  first.length === second.length && first.every((byte, i) => byte === second[i]);

// A file that is already right keeps its time, so that a build can skip what it made of it.
function replaceFiles(blitsmith: Blitsmith, files: Files): void {
  const old = survey(blitsmith);
  for (const path of old.keys()) if (!files.has(path)) blitsmith.removeFile(`${folder}/${path}`);
  for (const [path, bytes] of files) {
    const whole = `${folder}/${path}`;
    if (!old.has(path) || !areEqual(bytes, blitsmith.readFile(whole))) blitsmith.writeFile(whole, bytes);
  }
}

function noteProgress(text: string): void {
  for (const [, done, total, stage = ""] of text.matchAll(PROGRESS_BAR)) {
    reply({ progress: { done: Number(done), total: Number(total), stage } });
  }
}

function perform(blitsmith: Blitsmith, task: Task): Omit<Outcome, "files"> {
  if ("name" in task) {
    const { status, messages, result } = blitsmith.call(task.name, task.parameters, { folder });
    return { status, messages, output: "", result: result ?? undefined };
  }
  const { status, output, messages } = blitsmith.run(task.words, {
    folder,
    input: task.input,
    onMessage: noteProgress,
  });
  return { status, output: new TextDecoder().decode(output), messages: messages.replace(ERASED_LINE, "") };
}

async function answer({ task, files, bundles }: Request): Promise<void> {
  const blitsmith = await install(bundles);
  if (files) replaceFiles(blitsmith, files);
  const before = survey(blitsmith);
  const outcome = { ...perform(blitsmith, task), files: new Map<string, Uint8Array>() };
  for (const [path, time] of survey(blitsmith)) {
    if (before.get(path) !== time) outcome.files.set(path, blitsmith.readFile(`${folder}/${path}`));
  }
  reply({ outcome });
}

let answering = Promise.resolve();
addEventListener("message", ({ data }: MessageEvent<Request>) => {
  answering = answering.then(() => answer(data)).catch((error: unknown) => reply({ crash: String(error) }));
});
