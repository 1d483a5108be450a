// The Code view: writing, running and debugging, and the keeping of projects.
import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { unzipSync, zipSync } from "fflate";
import * as support from "./support.js";

const { assertFitsWidth, button, downloadOf, eventually, openFiles, PHONE, pixelOf, root, runNatively, tabTo } =
  support;
const site = await support.startSite();
after(() => site.close());

const sees = (page, selector, hasText) => page.locator(`.code ${selector}`, { hasText }).first().waitFor();
const says = (page, text) => sees(page, ".status", text);
const stopsAt = (page, text) => sees(page, ".cm-line.stopped", text);
const editorOf = (page) => page.locator(".cm-content");
const screenOf = (page) => page.locator(".code .screen canvas");
const tab = (page, name) => page.locator(".code").getByRole("tab", { name, exact: true }).click();
const field = (page, name) => page.getByRole("textbox", { name, exact: true });
const holds = (page, name, value) =>
  eventually(`${name} = ${value}`, async () => (await field(page, name).inputValue()) === value);
const notice = (page, text) => page.getByRole("alert").getByText(text).waitFor();

async function enter(page, name, text) {
  await field(page, name).fill(text);
  await page.keyboard.press("Enter");
}

async function visitCode(context, options) {
  const page = await site.visit(context, { view: "#code", ...options });
  await editorOf(page).waitFor();
  return page;
}

async function openExample(page, name) {
  await button(page, "Projects…").click();
  await page.getByRole("group", { name: "Examples" }).getByRole("button", { name }).click();
  await sees(page, ".project h2", name);
}

async function openProject(page, files) {
  await openFiles(page, "Open…", files);
  await page.locator(".project h2", { hasNotText: "starter" }).waitFor();
  await sees(page, ".problems pre", /game\.(S68|vec)/);
}

async function typeAtEnd(page, text) {
  await editorOf(page).press("Control+End");
  await page.keyboard.insertText(text);
}

// Gives the first pixel of that colour, as [x, y], or null.
function findColour(page, colour) {
  return screenOf(page).evaluate((canvas, [red, green, blue]) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    for (let at = 0; at < data.length; at += 4) {
      const isFound = data[at] === red && data[at + 1] === green && data[at + 2] === blue;
      if (isFound) return [(at / 4) % canvas.width, Math.floor(at / 4 / canvas.width)];
    }
    return null;
  }, colour);
}

// The bug: `clear` writes a long where it means a word, and so spoils `lives`. Then it returns to nowhere.
const BUGGY = {
  "main.X68": ` ORG $1000
start MOVEQ #0,D7
again ADDQ.W #1,D7
 CMP.W #9,D7
 BNE again
 MOVE.L #$0000FF,D1
 MOVEQ #81,D0
 TRAP #15
 MOVEM.W box,D1-D4
 MOVEQ #87,D0
 TRAP #15 the box
 BSR clear
 SIMHALT
box DC.W 300,200,340,280
score DC.W 7
lives DC.W 3
 INCLUDE 'Clear é.x68'
 END start
`,
  "clear é.X68": "\ufeffclear CLR.L score\r\n MOVE.L #$500000,-(SP)\r\n RTS\r\n",
};

test("every example builds and runs, with sound", async (context) => {
  const page = await visitCode(context, { beforeLoading: (page) => page.addInitScript(support.listenForSound) });
  await screenOf(page).click();
  await eventually("the saucer's bounce", async () => (await page.evaluate(() => window.loudest)) > 0.01);
  for (const name of ["Vectrex starter", "Touchdown", "Girders"]) {
    await openExample(page, name);
    await sees(page, ".notes", /Running.*frame \d\d/);
    assert.equal(await page.locator(".problems li").count(), 0);
  }
  await button(page, "Download…").click();
  const built = unzipSync(await downloadOf(page, "The program"));
  const native = fs.readFileSync(support.nativeProgram.replace(/blitsmith$/, "games/girders/girders.vec"));
  assert.ok(native.equals(built["Girders built/girders.vec"]));
});

test("the console and the hardware panel reach the program, and its text stays text", async (context) => {
  const page = await visitCode(context);
  await openExample(page, "Hello");
  await sees(page, ".log", "What is your name?");
  await enter(page, "Type a line to the program", "<b>Al</b>");
  await sees(page, ".log", "Hello, <b>Al</b>");
  await says(page, "The program has ended.");
  assert.equal(await page.locator(".log b").count(), 0);

  await openExample(page, "Panel");
  await sees(page, ".log", "Flip the switches");
  await tab(page, "Panel");
  await page.getByRole("switch", { name: "Switch 5" }).click();
  await eventually("the LED", async () => {
    await enter(page, "Debugger command", "[$E00010].b");
    return /\$20\)/.test(await page.textContent(".log"));
  });
});

test("the editor colours, explains, and puts an error in its place", async (context) => {
  const page = await visitCode(context);
  await openProject(page, BUGGY);
  await sees(page, ".token-instruction", "MOVEM.W");
  await page.locator(".cm-line", { hasText: "the box" }).click();
  await sees(page, ".editor > .help", /87.*rectangle/i);
  await page.locator(".cm-line", { hasText: "ADDQ" }).click();
  await sees(page, ".editor > .help", /ADDQ.*Flags/);

  await button(page, "clear é.X68").click();
  await typeAtEnd(page, " MOVE.W D0,livse\n");
  await sees(page, ".cm-lintRange-error", "livse");
  await button(page, "main.X68").click();
  await button(page, "Run").click();
  await says(page, "It does not build: 1 error.");
  await sees(page, ".problems li", /clear é.X68:4.*LIVSE/);
  await sees(page, ".cm-activeLine", "livse");

  await openFiles(page, "Add…", { "old.X68": Buffer.from("* caf\xe9\r\n", "latin1") });
  await button(page, "Convert from Windows-1252").click();
  await sees(page, ".token-comment", "café");
});

test("a bug is found by a fault, by going back, by a watchpoint and by who wrote and drew", async (context) => {
  const page = await visitCode(context);
  await openProject(page, BUGGY);
  await button(page, "Run").click();
  await sees(page, ".status.bad", "Fault");
  await sees(page, ".cm-line.faulted", "RTS");
  await tab(page, "Stack");
  await holds(page, "SP+2", "$1024");

  await tab(page, "Globals");
  await holds(page, "lives", "$0000");
  await button(page, "Who wrote lives").click();
  await stopsAt(page, "CLR.L score");
  await holds(page, "lives", "$0003");
  await sees(page, ".calls li:nth-child(2)", "main.X68:12");
  await tab(page, "Code");
  await sees(page, ".disassembly [aria-current]", /clr\.l/i);

  await button(page, "Who drew…").click();
  await page.keyboard.press("Enter");
  await stopsAt(page, "the box");
  assert.equal(await pixelOf(screenOf(page), 320, 240), "0,0,0");
  await button(page, "Step over").click();
  await stopsAt(page, "BSR clear");
  assert.equal(await pixelOf(screenOf(page), 320, 240), "255,0,0");

  await page.locator(".cm-lineNumbers").getByText("4", { exact: true }).click();
  await enter(page, "Condition of main.X68:4", "d7 == 5");
  await tab(page, "Registers");
  await button(page, "Run back").click();
  await stopsAt(page, "CMP.W");
  await holds(page, "D7", "$00000005");
  await button(page, "Step back").click();
  await holds(page, "D7", "$00000004");
  await page.waitForSelector('.registers .changed[aria-label="D7"]');
  assert.equal(await page.locator('.registers .changed[aria-label="D6"]').count(), 0);
  await enter(page, "D7", "7");

  await page.getByLabel("Kind of breakpoint").selectOption("write");
  await enter(page, "Label or variable", "lives");
  await button(page, "Continue").click();
  await says(page, /lives.*3.*0/);
  await tab(page, "Memory");
  await enter(page, "Address, label or register", "box");
  await sees(page, ".dump div", "012C00C801540118");
  await page.locator(".dump").press("ArrowRight");
  await holds(page, "The chosen byte", "$2C");
  await enter(page, "The chosen byte", "$AB");
  await sees(page, ".dump div", "01AB00C801540118");
});

test("a Vectrex program stops at a line, and who drew a stroke is found", async (context) => {
  const page = await visitCode(context);
  await openExample(page, "Vectrex starter");
  await sees(page, ".notes", /frame \d\d/);
  await page.locator(".cm-line", { hasText: /jsr +drift_star/ }).click();
  await page.keyboard.press("F9");
  await stopsAt(page, "drift_star");
  await page.keyboard.press("F11");
  await sees(page, ".calls li:first-child", "drift_star");
  await page.keyboard.press("Shift+F11");
  await stopsAt(page, "catch_star");
  await button(page, "Who drew…").click();
  await page.keyboard.press("Enter");
  await sees(page, ".calls li:first-child", /saucer_\d_draw/);
  await stopsAt(page, /\w/); // far down another file, where only the lines in sight exist
});

test("an endless loop or a flood of text can be paused and replaced", async (context) => {
  const page = await visitCode(context);
  const flood = " ORG $1000\nstart MOVEQ #6,D0\n MOVEQ #'x',D1\nspin TRAP #15\n BRA spin\n END start\n";
  await openProject(page, { "flood.X68": flood });
  await button(page, "Run").click();
  await sees(page, ".log", "x".repeat(1000));
  await button(page, "Pause").click();
  await stopsAt(page, "spin");
  await editorOf(page).fill(" ORG $1000\nstart BRA start\n END start\n");
  await button(page, "Run").click();
  await sees(page, ".notes", /Running.*frame \d\d/);
  await button(page, "Stop").click();
  await says(page, "Not running.");
});

test("a project outlives a reload, goes out as a zip that builds natively, and comes back", async (context) => {
  const page = await visitCode(context);
  await openProject(page, BUGGY);
  await button(page, "Rename the project").click();
  await enter(page, "Name", "<i>mine");
  await button(page, "clear é.X68").click();
  await typeAtEnd(page, " DC.B 'kept'\n");
  await button(page, "main.X68").click();
  await page.locator(".cm-lineNumbers").getByText("4", { exact: true }).click();
  await support.whenSaved(page);
  await page.reload();
  await sees(page, ".project h2", "<i>mine");
  await sees(page, ".points", "main.X68:4");

  await button(page, "Download…").click();
  const zip = await downloadOf(page, "The project");
  const files = unzipSync(zip);
  assert.match(String(Buffer.from(files["_i_mine/clear é.X68"])), / RTS\r\n DC.B 'kept'\r\n$/);
  await button(page, "Download…").click();
  const image = unzipSync(await downloadOf(page, "The program"))["_i_mine built/game.S68"];
  assert.ok(runNatively(context, "blitsmith build _i_mine", files).read("_i_mine/build/game.S68").equals(image));

  await button(page, "Delete the project").click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await sees(page, ".project h2", "EASy68K starter");
  const refused = {
    "cannot be opened as a zip file": zip.subarray(0, 100),
    "lies outside it": zipSync({ "../main.X68": new Uint8Array(1) }),
    "both a file and a folder": zipSync({ a: new Uint8Array(1), "a/main.X68": new Uint8Array(1) }),
    "A project needs a blitsmith.ini": zipSync({ "notes.txt": new Uint8Array(1) }),
  };
  for (const [message, bytes] of Object.entries(refused)) {
    await openFiles(page, "Open…", { "bad.zip": bytes });
    await notice(page, message);
  }
  await openProject(page, { "back.zip": zip });
  await button(page, "clear é.X68").click();
  await sees(page, ".cm-line", "kept");
});

test("a second tab and full storage are warned of", async (context) => {
  const first = await visitCode(context);
  await openProject(first, BUGGY);
  await support.whenSaved(first);
  const second = await first.context().newPage();
  await second.goto(`${site.address}#code`);
  await typeAtEnd(second, "* second");
  await support.whenSaved(second);
  await typeAtEnd(first, "* first");
  await notice(first, "changed in another tab");
  await button(first, "Load the other's").click();
  await sees(first, ".cm-line", "* second");
  await second.close();

  const full = await visitCode(context, { beforeLoading: (page) => support.fillStorage(page, site.address) });
  await typeAtEnd(full, "* unsaved");
  await notice(full, "storage is full");
  await button(full, "Download…").click();
  const files = unzipSync(await downloadOf(full, "The project"));
  assert.match(String(Buffer.from(files["EASy68K starter/main.X68"])), /\* unsaved$/);
});

test("one's own sprite goes from Art into a program that moves it", async (context) => {
  const page = await site.visit(context);
  await openFiles(page, "Open…", { "My Ship.png": fs.readFileSync(`${root}/samples/ship.png`) });
  await page.locator(".command code", { hasText: "My Ship.png" }).waitFor();
  await page.waitForSelector(".results:not(.stale) .tiles");
  await button(page, "Use in a 68000 program").click();
  await sees(page, ".project h2", "My Ship");
  const WINDOW = [34, 102, 221];
  await eventually("the ship", () => findColour(page, WINDOW));
  const first = String(await findColour(page, WINDOW));
  await eventually("its moving", async () => String((await findColour(page, WINDOW)) ?? first) !== first);

  await page.getByRole("link", { name: "Art" }).click();
  await button(page, "Use in a 68000 program").click();
  await button(page, 'In "My Ship"').click();
  await notice(page, "JSR My_Ship2_draw");

  await page.getByRole("link", { name: "Art" }).click();
  await button(page, "Lighthouse").click();
  await button(page, "Use in a program").click();
  await sees(page, ".project h2", "lighthouse");
  await sees(page, ".cm-line", "kit_frame");
  await sees(page, ".notes", /Running.*frame \d\d/);
});

test("it works by keyboard alone, and at 390 pixels wide", async (context) => {
  const page = await visitCode(context, PHONE);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await tabTo(page, button(page, "Projects…"));
  await press("Enter");
  await tabTo(page, page.getByRole("button", { name: /^Sum/ }));
  await assertFitsWidth(page);
  await press("Enter");
  await sees(page, ".log", "The sum is 3256");
  await tabTo(page, editorOf(page));
  await press(...Array(9).fill("ArrowDown"), "F9", "Control+Enter");
  await stopsAt(page, "add_up");
  await press("F10");
  await holds(page, "D0", "$00000CB8");
  await press("F7");
  await stopsAt(page, "add_up");
  await press("Escape");
  await tabTo(page, page.getByRole("tab", { name: "Registers" }));
  for (const name of ["Globals", "Stack", "Memory", "Code", "Panel", "Registers"]) {
    await press("ArrowRight");
    await sees(page, ".inspector [aria-selected=true]", name);
    await assertFitsWidth(page);
  }
});
