// The built site in Chromium, served from a subfolder by a server that does it no favours.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { openChromium } from "../../tests/chromium.js";
import { serve } from "../serve.js";

export { eventually } from "../../tests/chromium.js";

export const root = path.resolve(fileURLToPath(import.meta.url), "../../../..");
export const nativeProgram = process.env.BLITSMITH ?? `${root}/build/blitsmith`;
export const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true };

export async function startSite() {
  const { server, address } = await serve(0, "/some/subfolder/");
  const browser = await openChromium();
  return {
    address,

    // A first visit. When the test ends, no script may have failed, and nothing but the site's files been asked for.
    async visit(test, { view = "", beforeLoading, ...options } = {}) {
      const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, ...options });
      const faults = [];
      context.setDefaultTimeout(60000);
      context.on("weberror", (failure) => faults.push(failure.error().stack));
      context.on("request", (request) => {
        const isOurs = request.url().startsWith(address) || /^(blob|data):/.test(request.url());
        if (!isOurs || request.method() !== "GET" || request.url().includes("?")) faults.push(request.url());
      });
      const page = await context.newPage();
      test.after(async () => {
        await context.close();
        assert.deepEqual(faults, []);
      });
      await beforeLoading?.(page);
      await page.goto(address + view);
      return page;
    },

    async close() {
      await browser.close();
      server.close();
    },
  };
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });

// `files` gives each name's contents.
export async function openFiles(page, label, files) {
  const chooser = page.waitForEvent("filechooser");
  await button(page, label).click();
  const given = Object.entries(files).map(([name, bytes]) => ({ name, mimeType: "", buffer: Buffer.from(bytes) }));
  await (await chooser).setFiles(given);
}

export async function downloadOf(page, label) {
  const started = page.waitForEvent("download");
  await button(page, label).click();
  return fs.readFileSync(await (await started).path());
}

// Runs a shell's command line with the native program, among these files. Gives a reader of what is then there.
export function runNatively(test, line, files) {
  const folder = fs.mkdtempSync(`${os.tmpdir()}/blitsmith-`);
  test.after(() => fs.rmSync(folder, { recursive: true }));
  for (const [name, bytes] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(`${folder}/${name}`), { recursive: true });
    fs.writeFileSync(`${folder}/${name}`, bytes);
  }
  const script = `blitsmith() { "$0" "$@"; }; ${line}`;
  const { stderr } = spawnSync("bash", ["-c", script, nativeProgram], { cwd: folder, encoding: "utf8" });
  return { messages: stderr, read: (name) => fs.readFileSync(`${folder}/${name}`) };
}

export const pixelOf = (canvas, x, y) =>
  canvas.evaluate((each, [x, y]) => each.getContext("2d").getImageData(x, y, 1, 1).data.slice(0, 3).join(), [x, y]);

// A script for the page, which keeps the loudest sample so far in `window.loudest`.
export function listenForSound() {
  const start = AudioBufferSourceNode.prototype.start;
  AudioBufferSourceNode.prototype.start = function (time) {
    window.loudest = Math.max(window.loudest ?? 0, ...this.buffer.getChannelData(0).subarray(0, 500));
    start.call(this, time);
  };
}

export async function fillStorage(page, address) {
  const session = await page.context().newCDPSession(page);
  await session.send("Storage.overrideQuotaForOrigin", { origin: new URL(address).origin, quotaSize: 1 });
}

// Until then, the page objects to being left.
export const whenSaved = (page) =>
  page.waitForFunction(() => dispatchEvent(new Event("beforeunload", { cancelable: true })));

export async function assertFitsWidth(page) {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), page.viewportSize().width);
}

// Presses Tab until the focus is on that element.
export async function tabTo(page, locator) {
  for (let presses = 0; !(await locator.evaluate((each) => each === document.activeElement)); presses++) {
    assert.ok(presses < 60, `Tab never reaches ${locator}`);
    await page.keyboard.press("Tab");
  }
}
