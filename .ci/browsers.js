// What the browser tests, the benchmark and the recording share: the two shells, two browsers, and a mouse.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

/** @typedef {import("puppeteer-core").Page} Page */

/** @type {Record<string, import("puppeteer-core").LaunchOptions>} */
const BROWSERS = {
  chromium: { executablePath: "/usr/bin/chromium", args: ["--no-sandbox", "--disable-background-networking", "--disable-features=BackForwardCache"] },
  firefox: { browser: "firefox", executablePath: "/usr/bin/firefox-esr" },
};

/** @param {string} name */
export const launch = (name) => puppeteer.launch({ ...BROWSERS[name], protocolTimeout: 60_000 });

/**
 * The address of each shell, and a way to stop the server.
 * @param {string} binary
 * @param {string} file The page as one file.
 */
export async function startShells(binary, file) {
  const server = spawn(binary, ["live", "--no-open"], { stdio: ["ignore", "pipe", "inherit"] });
  const [printed] = await once(server.stdout, "data");
  const addresses = { server: String(printed).split("\n")[0], file: pathToFileURL(resolve(file)).href };
  return { addresses, stop: () => server.kill() };
}

/** Waits until the page shows the stages of all that was done to it. @param {Page} page */
export async function settled(page) {
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
  await page.waitForFunction(() => document.body.ariaBusy === "false", { polling: 10 });
}

/** Where a point's marker is on the screen. @param {Page} page @param {number} point Counted from 0. */
export function markerOf(page, point) {
  return page.evaluate((point) => {
    const box = /** @type {Element} */ (document.querySelector(`#plot circle[data-point="${point}"]`)).getBoundingClientRect();
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  }, point);
}

/** Rows of two overlapping moons, the same on every run. @param {number} count */
export function moons(count) {
  let seed = 1;
  const noise = () => [0, 1, 2].reduce((sum) => sum + ((seed = (seed * 48271) % 2147483647) / 2147483647 - 0.5) * 0.45, 0);
  const row = (/** @type {unknown} */ _, /** @type {number} */ k) => {
    const [angle, side] = [(Math.PI * k) / count, k % 2 ? 1 : -1];
    return [side * (Math.cos(angle) - 0.5) + noise(), side * (Math.sin(angle) - 0.25) + noise()].map((x) => x.toFixed(3)).concat(String(side));
  };
  return Array.from({ length: count }, row).join("\n");
}
