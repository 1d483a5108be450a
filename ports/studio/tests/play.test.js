// The Play view.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { painter } from "../../tests/painter.js";
import * as support from "./support.js";

const { assertFitsWidth, button, downloadOf, eventually, openFiles, PHONE, pixelOf, runNatively, tabTo } = support;
const site = await support.startSite();
after(() => site.close());

const screenOf = (page) => page.locator(".play .screen canvas");
const shows = (page, colour) => eventually(colour, async () => (await pixelOf(screenOf(page), 50, 50)) === colour);
async function frameOf(page) {
  const [count = ""] = await page.locator(".play .costs span").allTextContents();
  return Number(count.replace(/\D/g, ""));
}

test("every game runs or is handed over, and a run can be stepped and profiled", async (context) => {
  const page = await site.visit(context, { view: "#play" });
  await page.waitForSelector(".card");
  const cards = await page.locator(".card").all();
  assert.ok(cards.length >= 5);
  for (const card of cards) {
    await card.click();
    if (/GBA/.test(await card.textContent())) {
      const label = await page.locator(".play .instead button:visible").textContent();
      assert.equal((await downloadOf(page, label))[0xb2], 0x96); // a cartridge's fixed byte
    } else {
      await eventually("its frames", async () => (await frameOf(page)) > 20);
      assert.equal(await page.locator(".play .messages:visible").count(), 0);
    }
  }

  await page.getByRole("button", { name: /Girders/ }).click();
  await eventually("its frames", async () => (await frameOf(page)) > 20);
  await button(page, "Profile").click();
  await page.frameLocator(".profile iframe").locator("#chart").waitFor();
  const paused = await frameOf(page);
  await button(page, "Step").click();
  await eventually("a step", async () => (await frameOf(page)) > paused);
  const frame = await frameOf(page);
  await button(page, "Step").click();
  await eventually("one more frame", async () => (await frameOf(page)) === frame + 1);
  assert.match(await page.textContent(".play .costs p"), /of 30,000 cycles/);
});

test("one's own program takes keys, a gamepad and touch, and its endless loop stops nothing", async (context) => {
  const page = await site.visit(context, { view: "#play", ...PHONE });
  const bad = { "bad.po": "no disk" };
  await openFiles(page, "Open an image…", bad);
  const message = await page.locator(".play .messages.error:visible").textContent();
  assert.equal(message, runNatively(context, "blitsmith run bad.po --headless --frames 1", bad).messages);

  await openFiles(page, "Open an image…", { "<i>.X68": painter("0000FF") });
  const holdPad = (pressed) =>
    page.evaluate((pressed) => void (navigator.getGamepads = () => [{ axes: [], buttons: [{ pressed }] }]), pressed);
  const ways = [() => page.keyboard.press("Space"), () => page.tap(".play .touch-a"), () => holdPad(true)];
  for (const press of ways) {
    await shows(page, "255,0,0");
    await press();
    await shows(page, "0,255,0");
    await holdPad(false);
    await tabTo(page, button(page, "Restart"));
    await page.keyboard.press("Enter");
  }
  assert.equal(await page.textContent(".guide h2"), "<i>.X68");
  await assertFitsWidth(page);
});

test("a game is heard", async (context) => {
  const page = await site.visit(context, {
    view: "#play",
    beforeLoading: (page) => page.addInitScript(support.listenForSound),
  });
  await screenOf(page).click();
  await eventually("a sound", async () => {
    await page.keyboard.press("c", { delay: 50 });
    return (await page.evaluate(() => window.loudest)) > 0.01;
  });
});
