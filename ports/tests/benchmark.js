// What the port costs. Times are the processor's, so that other work on the computer matters less.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { gzipSync } from "node:zlib";
import { command, installed, root, workspace } from "./support.js";

const nativeProgram = `${root}/build/blitsmith`;

function seconds(program, words) {
  const script = 'TIMEFORMAT="%U %S"; { time "$@" >/dev/null 2>&1; } 2>&1';
  const env = { ...process.env, XDG_DATA_HOME: `${workspace}/data`, LC_ALL: "C.UTF-8" };
  const times = execFileSync("bash", ["-c", script, "bash", program, ...words], { cwd: root, encoding: "utf8", env });
  return times.split(" ").reduce((sum, time) => sum + Number(time), 0);
}

const kilobytes = (...files) =>
  Math.round(files.reduce((sum, file) => sum + gzipSync(fs.readFileSync(`${installed}/${file}`)).length, 0) / 1000);
const library = ["library.mjs", "blitsmith.mjs", "blitsmith.wasm", "host/memory.mjs", "host/svg.mjs"].map(
  (name) => `lib/${name}`,
);
const resvg = ["index.mjs", "index_bg.wasm"].map((name) => `node_modules/@resvg/resvg-wasm/${name}`);
console.log(
  `The library, gzipped: ${kilobytes(...library)} KB (must be under 1,500), and ${kilobytes(...resvg)} KB more for SVG`,
);
console.log(`Starting the command: ${seconds(command, ["--version"]).toFixed(2)} s`);

const cell = (value) => value.toFixed(2).padStart(8);
console.log("Compiling on one thread, start-up included, in seconds: must be within 2.5 times native");
console.log("  target    native    port   ratio");
for (const target of ["iigs", "gba", "easy68k", "vectrex"]) {
  const art =
    target === "vectrex" ? ["samples/lighthouse.svg"] : ["games/hopper/art/hero.png", "--frame", "16x20", "--quantize"];
  const words = ["compile", "-t", target, ...art, "--threads", "1"];
  const [theirs, ours] = [nativeProgram, command].map((program) => seconds(program, words));
  console.log(`  ${target.padEnd(8)}${cell(theirs)}${cell(ours)}${cell(ours / theirs)}`);
}

const FRAMES = 1500;
console.log(`The first ${FRAMES} frames of each game's winning replay, in frames a second: its machine shows 50 or 60`);
for (const game of fs.readdirSync(`${root}/games`)) {
  const manifest = `${root}/games/${game}/blitsmith.ini`;
  if (!fs.existsSync(manifest) || /^target = gba/m.test(fs.readFileSync(manifest, "utf8"))) continue;
  const words = ["play", game, "--", "--headless", "--input", `games/${game}/win.replay`, "--frames", String(FRAMES)];
  console.log(`  ${game.padEnd(8)}${String(Math.round(FRAMES / seconds(command, words))).padStart(8)}`);
}
