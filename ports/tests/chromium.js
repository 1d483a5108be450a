// Debian's Chromium, driven by Playwright.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

export async function openChromium() {
  const { chromium } = await import("playwright-core");
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-background-networking", "--disable-gpu"] });
}

export async function eventually(what, isSo) {
  for (const until = Date.now() + 60000; !(await isSo()); await new Promise((resolve) => setTimeout(resolve, 50))) {
    assert.ok(Date.now() < until, `never came to pass: ${what}`);
  }
}
