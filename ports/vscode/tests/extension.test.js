// The extension, as a student uses it. The editor takes long to start, so the tests share one.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { after, before, describe, it } from "node:test";
import { eventually } from "../../tests/chromium.js";
import { codeServer, Editor, root } from "./editor.js";

const BOX = `        ORG     $1000
START   MOVE.L  #$0000FF,D1     red
        BSR     fill
        MOVEQ   #20,D1
        MOVEQ   #20,D2
        MOVE.W  #SIDE,D3
        MOVE.W  #SIDE,D4
        MOVEQ   #87,D0
        TRAP    #15
        MOVEQ   #42,D5          ; the answer
        SIMHALT
        INCLUDE 'crayón.X68'
        END     START
`;
const PENS = `* Sets the colour that fills shapes.
fill    MOVEQ   #81,D0
.again  TRAP    #15
        RTS
        BRA     START
other   NOP
.again  BRA.S   .again
SIDE    EQU     400
`;

// It doubles a number, and then faults. It is saved as EASy68K's own editor does, in Windows-1252.
const ASK = `* Le résultat est doublé, puis affiché à l'écran.
        ORG     $1000
START   MOVEQ   #4,D0
        TRAP    #15
        ADD.L   D1,D1
        MOVE.W  $1001,D0
        SIMHALT
        END     START
`;

const asNotepadSaves = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;

function prepare(folder) {
  fs.writeFileSync(`${folder}/box.X68`, asNotepadSaves(BOX));
  fs.writeFileSync(`${folder}/crayón.X68`, asNotepadSaves(PENS));
  fs.writeFileSync(`${folder}/ask.X68`, ASK, "latin1");
  fs.writeFileSync(`${folder}/à part.asm`, asNotepadSaves(fs.readFileSync(`${root}/tests/bugs/vectrex.asm`, "utf8")));
  fs.copyFileSync(`${root}/samples/ship.png`, `${folder}/my shïp.png`);
  fs.writeFileSync(`${folder}/broken.png`, "no picture");
  fs.cpSync(`${root}/starters/vectrex-asm`, `${folder}/saucer`, { recursive: true });
}

const pixelAt = (frame, x, y) =>
  frame.evaluate(
    ([x, y]) => [...document.querySelector("canvas").getContext("2d").getImageData(x, y, 1, 1).data].join(),
    [x, y],
  );

// How far across the screen, from 0 to 1, the lit pixels of a band of rows are on average.
const middleOfLight = (frame, top, bottom) =>
  frame.evaluate(
    ([top, bottom]) => {
      const canvas = document.querySelector("canvas");
      const { width, height } = canvas;
      const { data } = canvas.getContext("2d").getImageData(0, top * height, width, (bottom - top) * height);
      const lit = Array.from({ length: data.length / 4 }, (_, i) => i).filter((i) => data[4 * i + 1] > 100);
      return lit.reduce((sum, i) => sum + (i % width), 0) / lit.length / width;
    },
    [top, bottom],
  );

describe("the VS Code extension", { skip: !codeServer && "it needs code-server" }, () => {
  const editor = new Editor();
  before(() => editor.start(prepare));
  after(() => editor.close());

  const hasErrors = (count) => editor.see("#status\\.problems", new RegExp(`^\\s*${count}\\s+0`));
  const isStoppedAt = (line) => editor.see(".debug-call-stack .stack-frame .line-number", new RegExp(`^${line}(:|$)`));
  async function stopDebugging() {
    await editor.page.locator(".debug-toolbar .codicon-debug-stop").click();
    await editor.page.locator(".debug-toolbar").waitFor({ state: "hidden" });
  }

  it("colours a source, and marks an error before it is saved", async () => {
    await editor.open("box.X68", 3, 21);
    const colourOf = async (word) =>
      (await editor.see(".view-line span span", word)).evaluate((span) => getComputedStyle(span).color);
    const colours = () => Promise.all(["BSR", "ORG", "START", "#20", "the answer"].map(colourOf));
    await eventually("five colours", async () => new Set(await colours()).size === 5);
    assert.equal(await colourOf("red"), await colourOf("the answer"));
    await editor.page.keyboard.type("x");
    await hasErrors(1);
    await editor.press("F8");
    await editor.see(".marker-widget", /fillx/i);
    await editor.photograph("error");
    assert.equal(fs.readFileSync(`${editor.folder}/box.X68`, "utf8"), asNotepadSaves(BOX));
    await editor.press("Escape");
    await editor.press("Control+z");
    await hasErrors(0);
  });

  it("goes to definitions, and explains a task", async () => {
    await editor.open("box.X68", 9, 10);
    await editor.command("Show or Focus Hover");
    await editor.see(".monaco-hover", /Task\s87/);
    await editor.photograph("hover");
    await editor.open("box.X68", 3, 18);
    await editor.press("F12");
    await editor.isAt("crayón.X68", 2);
    await editor.open("crayón.X68", 5, 18); // it is checked as part of the file that includes it
    await editor.press("F12");
    await editor.isAt("box.X68", 2);
    await hasErrors(0);
  });

  it("debugs on F5, forwards and backwards, with the screen in a panel", async () => {
    await editor.open("box.X68", 10);
    await editor.press("F9");
    await editor.press("F5");
    await isStoppedAt(10);
    const screen = await editor.webview(".screen canvas");
    await eventually("a red box", async () => (await pixelAt(screen, 200, 200)) === "255,0,0,255");
    await editor.press("F10");
    await isStoppedAt(11);
    await editor.see(".debug-variables .expression", /d5.*2A/i);
    await editor.photograph("stopped");
    await editor.page.locator(".debug-toolbar .codicon-debug-step-back").click();
    await isStoppedAt(10);
    await screen.getByText("Stopped").waitFor();
    await screen.locator("canvas").dblclick();
    await isStoppedAt(9);
    await eventually("the box is undone", async () => (await pixelAt(screen, 200, 200)) === "0,0,0,255");
    await editor.command("Remove All Breakpoints");
    await editor.press("F5");
    await isStoppedAt(11);
    await eventually("the box again", async () => (await pixelAt(screen, 200, 200)) === "255,0,0,255");
    await editor.press("F5");
    await screen.getByText("The program has ended.").waitFor();
  });

  it("gives a program what is typed, and stops at its fault", async () => {
    await editor.open("ask.X68");
    await editor.see(".view-line", /résultat/);
    await editor.press("F5");
    const screen = await editor.webview(".screen canvas");
    await screen.getByText("Running.").waitFor();
    await screen.locator("canvas").click();
    await editor.page.keyboard.type("1221\n");
    await editor.see(".exception-widget", /odd address/);
    await editor.see(".debug-variables .expression", /D1\D+2442/);
    await editor.photograph("fault");
    await stopDebugging();
  });

  it("refuses a 6809 source with an error, and assembles it afresh on a restart", async () => {
    await editor.open("à part.asm", 4, 8);
    await editor.page.keyboard.type("+oops");
    await hasErrors(1);
    await editor.press("F5");
    await editor.see(".notification-list-item-message", /à part\.asm:4: .*oops/i);
    await editor.open("à part.asm", 4, 8);
    for (let i = 0; i < "+oops".length; i++) await editor.press("Delete");
    await editor.open("à part.asm", 5);
    await editor.press("F9");
    await editor.press("F5");
    await editor.see(".debug-variables .expression", /^A\W+3\b/);
    await editor.open("à part.asm", 4, 8);
    await editor.page.keyboard.type("7");
    await editor.page.locator(".debug-toolbar .codicon-debug-restart").click();
    await editor.see(".debug-variables .expression", /^A\W+37\b/);
    await stopDebugging();
  });

  it("knows a game's art and kit, and plays it", async () => {
    const lines = fs.readFileSync(`${editor.folder}/saucer/main.asm`, "utf8").split("\n");
    await editor.open("saucer/main.asm", lines.findIndex((line) => line.includes("jsr     hills_draw")) + 1, 20);
    await editor.press("F12");
    await editor.see(".tab.active", "hills.asm");
    await hasErrors(0);
    assert.ok(!fs.existsSync(`${editor.folder}/saucer/build`), "checking leaves the game's folder alone");
    await editor.open("saucer/main.asm");
    await editor.press("F5");
    const screen = await editor.webview(".screen canvas");
    const saucer = () => middleOfLight(screen, 0.45, 0.55);
    await eventually("the saucer is in the middle", async () => Math.abs((await saucer()) - 0.5) < 0.1);
    await screen.locator("canvas").click();
    await editor.page.keyboard.down("ArrowLeft");
    await eventually("it flies left", async () => (await saucer()) < 0.25);
    await editor.page.keyboard.up("ArrowLeft");
    await editor.photograph("game");
    await stopDebugging();
  });

  it("compiles a picture as the native program does, and explains a bad one", async () => {
    async function compile(name, options) {
      await (await editor.see(".explorer-item", name)).click({ button: "right" });
      await (await editor.see(".monaco-menu .action-item", "Compile This Picture")).click({ delay: 150 });
      await editor.pick("iigs");
      await editor.see(".quick-input-title", "Options");
      await editor.page.keyboard.type(`${options}\n`);
    }
    await editor.command("View: Close All Editors");
    await editor.command("View: Show Explorer");
    await compile("broken.png", "");
    await editor.see(".notification-list-item-message", /broken\.png/);
    await compile("my shïp.png", "--effort 0");
    await editor.see(".tab.active", "my shïp.s");
    await editor.webview("canvas");
    await editor.photograph("report");
    const words = ["compile", "-t", "iigs", "./my shïp.png", "--effort", "0", "-o", "-"];
    const expected = execFileSync(`${root}/build/blitsmith`, words, {
      cwd: editor.folder,
      stdio: "pipe",
      encoding: "utf8",
    });
    const code = (text) => text.replace(/^[;*].*\n/gm, ""); // the comments quote the command
    assert.equal(code(fs.readFileSync(`${editor.folder}/my shïp.s`, "utf8")), code(expected));
  });
});
