// What the ports' tests share: the packed package, installed outside the checkout, and ways to run it.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const root = path.resolve(fileURLToPath(import.meta.url), "../../..");
export const workspace = fs.mkdtempSync(path.join(os.tmpdir(), "blitsmith café "));
process.on("exit", () => fs.rmSync(workspace, { recursive: true, force: true }));

fs.writeFileSync(`${workspace}/package.json`, "{}");
execFileSync("npm", ["install", "--offline", "--silent", "--no-audit", `${root}/build/ports/blitsmith.tgz`], {
  cwd: workspace,
});
export const installed = `${workspace}/node_modules/blitsmith`;
export const command = `${workspace}/node_modules/.bin/blitsmith`;

// A new folder, with copies of these files of the checkout.
export function folderWith(...sources) {
  const folder = fs.mkdtempSync(`${workspace}/work `);
  for (const source of sources)
    fs.cpSync(`${root}/${source}`, `${folder}/${path.basename(source)}`, { recursive: true });
  return folder;
}

// The standard streams are files, since Node under Wine cannot use a Unix pipe.
function runner(start, { spell = (name) => name, env = {} } = {}) {
  const attempt = (folder, words, input = "") => {
    const names = ["in", "out", "err"].map((name) => `${workspace}/.${name}`);
    fs.writeFileSync(names[0], input);
    const stdio = names.map((name, i) => fs.openSync(name, i ? "w" : "r"));
    const [program, ...rest] = [...start, ...(typeof words === "string" ? words.split(" ") : words)];
    const environment = { ...process.env, XDG_DATA_HOME: spell(`${workspace}/data`), ...env };
    const { status } = spawnSync(program, rest, { cwd: folder, stdio, env: environment, timeout: 300000 });
    stdio.forEach((descriptor) => fs.closeSync(descriptor));
    return { status, output: fs.readFileSync(names[1]), messages: fs.readFileSync(names[2], "utf8") };
  };
  const run = (...given) => {
    const outcome = attempt(...given);
    assert.equal(outcome.status, 0, `${given[1]}: ${outcome.messages}`);
    return outcome.output;
  };
  return { attempt, run, spell };
}

export const native = runner([`${root}/build/blitsmith`]);
export const linux = runner([command]);

// `./do ports` names Windows' node.exe here, where it could be had.
const onDriveZ = (name) => `Z:${name.replaceAll("/", "\\")}`;
export const windows =
  process.env.WINDOWS_NODE &&
  runner(["wine", process.env.WINDOWS_NODE, onDriveZ(`${installed}/bin/blitsmith.js`)], {
    spell: onDriveZ,
    env: { WINEDEBUG: "-all", LC_ALL: "C.UTF-8" },
  });

export function assertSameFiles(first, second, names) {
  for (const name of names) {
    assert.ok(fs.readFileSync(`${first}/${name}`).equals(fs.readFileSync(`${second}/${name}`)), `${name} differs`);
  }
}

export { eventually, openChromium } from "./chromium.js";
