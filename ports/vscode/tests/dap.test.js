// `blitsmith debug --dap`, under VS Code's own test client. Each program of tests/bugs has a routine, `clear`, that
// runs one past the end of its table, into `lives`.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { DebugClient } from "@vscode/debugadapter-testsupport";
import { root } from "./editor.js";

const native = [`${root}/build/blitsmith`];
const port = [process.execPath, `${root}/build/ports/package/bin/blitsmith.js`];
const workspace = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "blitsmith café ")));
after(() => fs.rmSync(workspace, { recursive: true, force: true }));

// `files` gives the name in tests/bugs of each file to make; the first is the source.
function plant(files, command, program, lines) {
  const cwd = fs.mkdtempSync(`${workspace}/bug `);
  for (const [name, given] of Object.entries(files)) fs.copyFileSync(`${root}/tests/bugs/${given}`, `${cwd}/${name}`);
  if (command) execFileSync(native[0], command.split(" "), { cwd, stdio: "pipe" });
  return { program: `${cwd}/${program}`, source: `${cwd}/${Object.keys(files)[0]}`, ...lines };
}

function plantInC(target, extension) {
  const files = { "main.c": "main.c.in", "start.s": "start.s", "blitsmith.ini": `${target}.ini` };
  return plant(files, "build", `build/bug.${extension}`, { store: 6, call: 10, end: 11 });
}

const PLANTERS = {
  easy68k: () => plant({ "bug.X68": "easy68k.X68" }, "", "bug.X68", { store: 9, call: 4, end: 5 }),
  vectrex: () =>
    plant({ "bug.asm": "vectrex.asm" }, "asm bug.asm -o bug.vec", "bug.vec", { store: 11, call: 6, end: 7 }),
  iigs: () => plantInC("iigs", "po"),
  gba: () => plantInC("gba", "gba"),
};

function connect(context, [program, ...words]) {
  const adapter = spawn(program, [...words, "debug", "--dap"], { stdio: ["pipe", "pipe", "inherit"] });
  context.after(() => adapter.kill());
  const client = new DebugClient("", "", "blitsmith");
  client.defaultTimeout = 60000;
  client.connect(adapter.stdout, adapter.stdin);
  return { client, exited: once(adapter, "exit") };
}

// Makes a request that moves the program, and gives why it stopped and the call stack's lines.
async function move(client, request) {
  const [{ body }] = await Promise.all([client.waitForEvent("stopped"), client.send(request, { threadId: 1 })]);
  const { stackFrames } = (await client.stackTraceRequest({ threadId: 1 })).body;
  return { reason: body.reason, text: body.text, lines: stackFrames.map(({ line }) => line) };
}

const valueOf = async (client, expression) => parseInt((await client.evaluateRequest({ expression })).body.result);

async function watch(client, name) {
  const { dataId } = (await client.dataBreakpointInfoRequest({ name })).body;
  const { breakpoints } = (await client.setDataBreakpointsRequest({ breakpoints: [{ dataId }] })).body;
  assert.ok(breakpoints[0].verified);
}

for (const [machine, planter] of Object.entries(PLANTERS)) {
  // The port has no GBA.
  for (const [build, command] of Object.entries(machine === "gba" ? { native } : { native, port })) {
    test(`an editor finds the bug on the ${machine}, by a watchpoint and backwards (${build})`, async (context) => {
      const { program, source, store, call, end } = planter();
      const { client, exited } = connect(context, command);
      await client.hitBreakpoint({ program, headless: true }, { path: source, line: call });
      assert.equal(await valueOf(client, "lives"), 3);
      await watch(client, "lives");
      const caught = await move(client, "continue");
      assert.equal(caught.reason, "data breakpoint");
      assert.match(caught.text, new RegExp(`from 3 to 0 by.*${path.basename(source)}:${store}\\b`, "s"));
      assert.ok(caught.lines.includes(call), "the caller is on the stack");

      await client.setDataBreakpointsRequest({ breakpoints: [] });
      await client.setBreakpointsRequest({ source: { path: source }, breakpoints: [{ line: end }] });
      assert.equal((await move(client, "continue")).lines[0], end);
      assert.equal(await valueOf(client, "lives"), 0);
      await watch(client, "lives");
      assert.equal((await move(client, "reverseContinue")).lines[0], store);
      assert.equal(await valueOf(client, "lives"), 3);

      await client.disconnectRequest();
      assert.deepEqual(await exited, [0, null]);
    });
  }
}

test("with stopOnExit, a program that has ended can be looked at and wound back", async (context) => {
  const program = `${workspace}/ends.X68`;
  fs.writeFileSync(program, " ORG $1000\nSTART MOVEQ #7,D1\n MOVEQ #42,D1\n SIMHALT\n END START\n");
  const { client } = connect(context, native);
  await client.launch({ program, headless: true, stopOnExit: true });
  assert.equal((await move(client, "configurationDone")).reason, "end");
  assert.match((await client.evaluateRequest({ expression: "d1" })).body.result, /\b42\b/);
  await client.setBreakpointsRequest({ source: { path: program }, breakpoints: [{ line: 3 }] });
  assert.equal((await move(client, "reverseContinue")).lines[0], 3);
  assert.equal((await move(client, "continue")).reason, "end");
  await Promise.all([client.waitForEvent("terminated"), client.continueRequest({ threadId: 1 })]);
});
