// What the studio costs a visitor: the download before the first picture compiles, and the speed of the games.
import fs from "node:fs";
import os from "node:os";
import { root, startSite } from "./support.js";

const MOST_BYTES = 1_500_000;
const WARM_UP_SECONDS = 1;
const SECONDS = 3;
const SLOW = 0.97; // of the true speed. A busy computer can cause that, so it is only remarked on
const TOO_FAST = 1.15; // more than making up lost time can explain

const site = await startSite();
const endings = [];
const scope = { after: (action) => endings.push(action) };
const end = () => endings.pop()();

async function measureDownload() {
  const addresses = [];
  const beforeLoading = (page) => page.context().on("request", (request) => addresses.push(request.url()));
  const page = await site.visit(scope, { beforeLoading });
  await page.waitForSelector(".claim");
  const seconds = (await page.evaluate(() => performance.now())) / 1000;
  const files = addresses.map((address) => address.slice(site.address.length) || "index.html");
  const bytes = files.reduce((sum, file) => sum + fs.statSync(`${root}/build/ports/site/${file}`).size, 0);
  console.log(`The studio, from a server that compresses and caches nothing, until the first picture has compiled:`);
  console.log(`  ${Math.round(bytes / 1000)} KB (must be under ${MOST_BYTES / 1000}), and ${seconds.toFixed(1)} s`);
  if (bytes >= MOST_BYTES) process.exitCode = 1;
  await end();
}

// In the page: has each run play `window.replay`, and adds up the guest's time and the pictures that come back.
function watchWorkers() {
  window.seen = { seconds: 0, pictures: 0 };
  window.Worker = class extends Worker {
    constructor(...given) {
      super(...given);
      this.addEventListener("message", ({ data }) => {
        if (!data.outcome?.result?.seconds) return;
        window.seen.seconds += data.outcome.result.seconds;
        window.seen.pictures++;
      });
    }

    postMessage(request) {
      if (request.task.name === "openRun" && window.replay) {
        request.task.parameters.words.push("--input", "win.replay");
        request.files.set("win.replay", new TextEncoder().encode(window.replay));
      }
      super.postMessage(request);
    }
  };
}

async function measureGames() {
  const page = await site.visit(scope, { view: "#play", beforeLoading: (page) => page.addInitScript(watchWorkers) });
  const reading = () => page.evaluate(() => ({ ...window.seen, now: performance.now() / 1000 }));
  await page.waitForSelector(".card");
  console.log(`Each game in the page, with sound, over ${SECONDS} s of its winning replay, against its true speed`);
  console.log("  game         speed  pictures a second");
  for (const card of await page.locator(".card").all()) {
    if (/GBA/.test(await card.textContent())) continue;
    const name = (await card.locator("b").textContent()).toLowerCase();
    const replay = fs.readFileSync(`${root}/games/${name}/win.replay`, "utf8");
    await page.evaluate((replay) => (window.replay = replay), replay);
    await card.click();
    await page.waitForSelector(".play .screen canvas:focus");
    const { seconds } = await reading();
    await page.waitForFunction((seconds) => window.seen.seconds > seconds + 0.5, seconds);
    await page.waitForTimeout(1000 * WARM_UP_SECONDS);
    const first = await reading();
    await page.waitForTimeout(1000 * SECONDS);
    const last = await reading();
    const rate = (key) => (last[key] - first[key]) / (last.now - first.now);
    const speed = `${(100 * rate("seconds")).toFixed(0)}%`;
    const load = `  slow, with a load of ${os.loadavg()[0].toFixed(1)} on ${os.availableParallelism()} cores`;
    const remark = rate("seconds") > TOO_FAST ? "  too fast" : rate("seconds") < SLOW ? load : "";
    console.log(`  ${name.padEnd(10)}${speed.padStart(8)}${rate("pictures").toFixed(0).padStart(19)}${remark}`);
    if (rate("seconds") > TOO_FAST) process.exitCode = 1;
  }
  await end();
}

await measureDownload();
await measureGames();
await site.close();
