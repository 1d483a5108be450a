// The window as a browser's tab, and the library in a page.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import { after, before, test } from "node:test";
import { painter } from "./painter.js";
import { command, eventually, folderWith, installed, native, openChromium, root } from "./support.js";

let browser;
before(async () => (browser = await openChromium()));
after(() => browser.close());

// `true` stands in for the user's browser, and the test opens the address that is printed.
async function startWithTab(context, folder, words) {
  const child = spawn(command, words, { cwd: folder, env: { ...process.env, BROWSER: "true" } });
  context.after(() => child.kill());
  const game = { child, messages: "", page: await browser.newPage() };
  child.stderr.on("data", (text) => (game.messages += text));
  await eventually("an address", () => (game.address = /The window is at (\S+)\n/.exec(game.messages)?.[1]));
  await game.page.goto(game.address);
  const pixel = () => String(document.querySelector("canvas").getContext("2d").getImageData(50, 50, 1, 1).data);
  game.shows = (colour) => eventually(`the colour ${colour}`, async () => (await game.page.evaluate(pixel)) === colour);
  return game;
}

test("the tab shows the screen, takes keys, and ends the run when it is closed", async (context) => {
  const folder = folderWith();
  fs.writeFileSync(`${folder}/<b>.X68`, painter("0000FF"));
  const game = await startWithTab(context, folder, ["run", "<b>.X68", "--record-input", "keys.replay"]);
  await game.shows("255,0,0,255");
  assert.match(await game.page.textContent("p"), /^<b>.X68 - /);
  assert.match(game.address, /^http:\/\/127.0.0.1:\d+\/[0-9a-f]{32}\/$/);
  assert.equal((await fetch(new URL("/wrong/stream", game.address))).status, 404);

  await game.page.reload();
  await game.shows("255,0,0,255");
  await game.page.keyboard.press("Space", { delay: 100 });
  await game.shows("0,255,0,255");
  await game.page.keyboard.press("F5");
  await eventually("a pause", async () => /paused/.test(await game.page.title()));
  await game.page.close();
  assert.deepEqual(await once(game.child, "exit"), [0, null]);
  assert.match(fs.readFileSync(`${folder}/keys.replay`, "utf8"), /space/);
});

test("under --watch the game comes back in the same tab", async (context) => {
  const folder = folderWith();
  fs.writeFileSync(`${folder}/blitsmith.ini`, "[game]\nformat = 1\ntarget = easy68k\nsources = main.X68\n");
  fs.writeFileSync(`${folder}/main.X68`, painter("0000FF"));
  const game = await startWithTab(context, folder, ["build", "--run", "--watch"]);
  await game.shows("255,0,0,255");
  fs.writeFileSync(`${folder}/main.X68`, painter("FF0000"));
  await game.shows("0,0,255,255");
  game.child.kill();
  await eventually("the game's end", async () => /has stopped/.test(await game.page.textContent("p")));
});

test("a page compiles, builds and runs, and goes on after a bad file", async (context) => {
  const types = { mjs: "text/javascript", wasm: "application/wasm" };
  const server = http.createServer((request, response) => {
    const file = `${installed}/${request.url.replace("/a/subfolder/", "")}`;
    response.setHeader("Content-Type", types[file.split(".").at(-1)] ?? "text/html");
    response.end(fs.statSync(file, { throwIfNoEntry: false })?.isFile() ? fs.readFileSync(file) : "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  context.after(() => server.close());
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/a/subfolder/`);

  const words = "compile -t iigs ship.png --effort 1 -o -";
  const seen = await page.evaluate(
    async ([words, source]) => {
      const resvg = await import("./node_modules/@resvg/resvg-wasm/index.mjs");
      await resvg.initWasm(fetch("node_modules/@resvg/resvg-wasm/index_bg.wasm"));
      const blitsmith = await (await import("./lib/library.mjs")).loadBlitsmith({ Resvg: resvg.Resvg });
      for (const name of ["ship.png", "lighthouse.svg"]) {
        blitsmith.writeFile(name, new Uint8Array(await (await fetch(`share/blitsmith/samples/${name}`)).arrayBuffer()));
      }
      blitsmith.writeFile("bad.png", "no picture");
      blitsmith.writeFile("g/main.X68", source);
      blitsmith.writeFile("g/blitsmith.ini", "[game]\nformat = 1\ntarget = easy68k\nsources = main.X68\nkit = .\n");
      const outcomes = [
        "compile -t iigs bad.png",
        words,
        "compile -t vectrex lighthouse.svg --effort 0",
        "build g",
        "build g",
        "run g/build/game.S68 --headless --frames 3 --screenshot seen.png",
      ].map((line) => blitsmith.run(line.split(" ")));
      const text = ({ status, output, messages }) => ({ status, output: new TextDecoder().decode(output), messages });
      return { outcomes: outcomes.map(text), picture: Array.from(blitsmith.readFile("seen.png")) };
    },
    [words, painter("0000FF")],
  );
  await page.close();

  const [bad, ship, lighthouse, , again] = seen.outcomes;
  assert.deepEqual(
    seen.outcomes.map(({ status }) => status),
    [1, 0, 0, 0, 0, 0],
    JSON.stringify(seen.outcomes).slice(-900),
  );
  assert.match(bad.messages, /^blitsmith: bad.png: /);
  assert.equal(ship.output, String(native.run(`${root}/samples`, words)));
  assert.match(lighthouse.output, /lighthouse_draw/);
  assert.match(again.output, /unchanged/);
  const folder = folderWith();
  fs.writeFileSync(`${folder}/a.X68`, painter("0000FF"));
  assert.deepEqual(Buffer.from(seen.picture), native.run(folder, "run a.X68 --headless --frames 3 --screenshot -"));
});
