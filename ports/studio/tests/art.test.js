// The Art view, and the storage behind it.
import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { unzipSync, zipSync } from "fflate";
import * as support from "./support.js";

const { assertFitsWidth, button, downloadOf, eventually, openFiles, PHONE, pixelOf, root, runNatively, tabTo } =
  support;
const site = await support.startSite();
after(() => site.close());

const fileAt = (path) => fs.readFileSync(`${root}/${path}`);
const coin = fileAt("samples/coin.png");
const command = (page) => page.textContent(".command code");
const field = (page, name) => page.getByLabel(`--${name}`, { exact: true });

// Waits until the results are those of a command that holds these words.
async function compiled(page, words) {
  await page.locator(".command code", { hasText: words }).waitFor();
  await page.waitForSelector(".results:not(.stale) .tiles");
}

test("it opens on a proved routine with its demo running and its steps", async (context) => {
  const page = await site.visit(context);
  await compiled(page, "-t iigs ship.png");
  assert.ok(parseFloat(await page.textContent(".claim strong")) > 3);
  const screen = page.locator(".art .screen canvas");
  await eventually("the ship's blue window", async () => (await pixelOf(screen, 160, 97)) === "34,102,221");
  await page.getByRole("tab", { name: "Code" }).click();
  assert.match(await page.getByLabel("The code").textContent(), /^ship_draw$/m);
  await page.getByRole("tab", { name: "Steps" }).click();
  await page.frameLocator(".art iframe").getByText("ship_draw_odd").waitFor();
  assert.equal(await page.frames()[1].evaluate(() => origin), "null");
});

test("the command on show makes the downloaded bytes natively, on each raster machine", async (context) => {
  const page = await site.visit(context, { permissions: ["clipboard-read", "clipboard-write"] });
  const files = { "-<img src=x> $é's.png": coin };
  await openFiles(page, "Open…", files);
  await field(page, "frame").fill("12x12");
  await field(page, "effort").selectOption("0");
  for (const target of ["iigs", "gba", "easy68k"]) {
    await page.check(`.machines [value=${target}]`);
    await compiled(page, new RegExp(`-t ${target} .* 12x12 --effort 0`));
    await page.locator(".command button").click();
    const native = runNatively(context, await page.evaluate(() => navigator.clipboard.readText()), files);
    const downloaded = Object.entries(unzipSync(await downloadOf(page, "All as zip")));
    assert.ok(downloaded.length >= 2);
    for (const [name, bytes] of downloaded) assert.ok(native.read(name).equals(bytes), `${name} differs`);
  }
  assert.equal(await page.locator("img[src=x]").count(), 0);
  assert.equal(await page.textContent(".file-list"), Object.keys(files)[0]);
});

test("frames, transparency and origin are set on the picture, and outlive a reload", async (context) => {
  const page = await site.visit(context);
  await openFiles(page, "Open…", { "coin.png": coin });
  await compiled(page, "coin.png");
  const marks = page.locator(".marks");
  const scale = (await marks.boundingBox()).width / 48;
  const click = (x, y) => marks.click({ position: { x: (x + 0.5) * scale, y: (y + 0.5) * scale } });
  await click(11, 11);
  await page.getByLabel("Transparency").check();
  await click(3, 6);
  await field(page, "scale").fill("2");
  await page.getByLabel("Origin", { exact: true }).check();
  await click(12 + 5, 3);
  await compiled(page, "--origin 10,6");
  const before = await command(page);
  assert.match(before, /--frame 12x12 .*--transparent ffdd44/);
  assert.match(
    String(await downloadOf(page, "Download coin.s")),
    /^coin_origin_x equ 10\n.* equ 6\ncoin_frames equ 4$/m,
  );
  await page.reload();
  await compiled(page, before);
});

test("a bad file gets the program's message, and a zipped map and an SVG follow it", async (context) => {
  const page = await site.visit(context);
  const bad = { "bad.png": coin.subarray(0, 60) };
  await openFiles(page, "Open…", bad);
  const message = await page.locator(".outcome > .messages.error").textContent();
  assert.equal(message, runNatively(context, await command(page), bad).messages);
  assert.match(message, /bad.png/);

  const parts = ["level.tmx", "tiles.tsx", "tiles.png"];
  const map = parts.map((name) => [`world/${name}`, fileAt(`starters/gba-c-platformer/art/${name}`)]);
  await openFiles(page, "Open…", { "world.zip": zipSync(Object.fromEntries(map)) });
  await field(page, "effort").selectOption("0");
  await compiled(page, "world/level.tmx --effort 0");
  await page.waitForSelector(".holder img");

  await openFiles(page, "Open…", { "lighthouse.svg": fileAt("samples/lighthouse.svg") });
  await compiled(page, "-t vectrex lighthouse.svg");
  assert.equal(await page.textContent(".claim code"), "lighthouse_draw");
  await button(page, "Undo").click();
  assert.match(await command(page), /world\/level.tmx --effort 0/);
});

test("a long search shows its progress and can be cancelled", async (context) => {
  const page = await site.visit(context);
  await button(page, "Hero").click();
  await page.locator(".command code", { hasText: "hero.png" }).waitFor();
  await field(page, "effort").selectOption("5");
  await page.waitForSelector(".art progress[value]");
  await button(page, "Cancel").click();
  await page.getByText("Cancelled.").waitFor();
  await button(page, "Coin").click();
  await compiled(page, "coin.png");
});

test("a second tab and full storage are warned of, and neither loses work", async (context) => {
  const first = await site.visit(context);
  await compiled(first, "ship.png");
  const second = await first.context().newPage();
  await second.goto(site.address);
  await compiled(second, "ship.png");
  await field(second, "origin").fill("1,1");
  await compiled(second, "--origin 1,1");
  await field(first, "origin").fill("2,2");
  await first.getByRole("alert").getByText("changed in another tab").waitFor();
  await second.reload();
  await compiled(second, "--origin 1,1");
  await button(first, "Keep this tab's").click();
  await compiled(first, "--origin 2,2");
  await second.reload();
  await compiled(second, "--origin 2,2");
  await second.close();

  const full = await site.visit(context, { beforeLoading: (page) => support.fillStorage(page, site.address) });
  await openFiles(full, "Open…", { "coin.png": coin });
  await full.getByRole("alert").getByText("storage is full").waitFor();
  const asked = full.waitForEvent("dialog");
  await full.close({ runBeforeUnload: true });
  assert.equal((await asked).type(), "beforeunload");
  await (await asked).dismiss();
  await compiled(full, "coin.png");
});

test("it works by keyboard alone, and at 390 pixels wide", async (context) => {
  const page = await site.visit(context, PHONE);
  await compiled(page, "ship.png");
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await tabTo(page, page.locator(".marks"));
  await press("Tab", "ArrowLeft", "Shift+Tab", "Shift+ArrowRight", "ArrowDown", "Enter");
  await tabTo(page, page.locator(".machines :checked"));
  await press("ArrowRight");
  await compiled(page, /-t gba .*--origin 8,1/);
  await button(page, "Download ship.gba").waitFor();
  await tabTo(page, page.locator(".options summary"));
  await press("Enter");
  await tabTo(page, page.getByRole("tab", { name: "Demo" }));
  for (const name of ["Code", "Steps", "Table", "Demo"]) {
    await press("ArrowRight");
    assert.equal(await page.locator(".art [role=tab][aria-selected=true]").textContent(), name);
    await assertFitsWidth(page);
  }
});
