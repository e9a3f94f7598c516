// Times a drag on the live page: from the pointer's move until the certified boundary is in the page and laid out.
// usage: node benches/drag.js BINARY PAGE    It needs `npm ci` in .ci, Chromium and Firefox.

import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launch, markerOf, moons, settled, startShells } from "../.ci/browsers.js";

const MOVES = 40;
const PROBLEMS = { linear: 'kernel = "linear"', rbf: 'kernel = "rbf"\ngamma = 2' };

/** Moves the pointer once, and resolves to the milliseconds until the new plot is there. Runs in the page.
 * @param {number} clientX @param {number} clientY @returns {Promise<number>} */
function timeOneMove(clientX, clientY) {
  const plot = /** @type {HTMLElement} */ (document.getElementById("plot"));
  const [started, old] = [performance.now(), plot.querySelector(".chosen")?.outerHTML];
  return new Promise((done, fail) => {
    const observer = new MutationObserver(() => {
      if (plot.querySelector(".chosen")?.outerHTML === old) return;
      observer.disconnect();
      plot.querySelector("svg")?.getBBox();
      if (plot.dataset.certified === "true") done(performance.now() - started);
      else fail(new Error("not certified"));
    });
    observer.observe(plot, { childList: true });
    plot.dispatchEvent(new PointerEvent("pointermove", { clientX, clientY, isPrimary: true }));
  });
}

const shells = await startShells(process.argv[2], process.argv[3]);
const file = join(mkdtempSync(join(tmpdir(), "svm-trace-")), "moons.toml");
console.log("| browser | points | kernel | server | one file |\n|---|---|---|---|---|");
for (const name of ["chromium", "firefox"]) {
  const browser = await launch(name);
  for (const count of [100, 1000]) {
    for (const [kernel, settings] of Object.entries(PROBLEMS)) {
      writeFileSync(file, `[data]\ntext = """\n${moons(count)}"""\n[settings]\ntest-size = 0\n${settings}\n`);
      const cells = [];
      for (const address of Object.values(shells.addresses)) {
        const page = await browser.newPage();
        await page.setViewport({ width: 1280, height: 720 });
        await page.goto(address);
        await settled(page);
        await (await page.$("input#file"))?.uploadFile(file);
        await page.waitForSelector(`#plot circle[data-point="${count - 1}"]`);
        await page.click("#snap");
        await settled(page);
        const [{ x, y }, times] = [await markerOf(page, count / 2), /** @type {number[]} */ ([])];
        await page.mouse.move(x, y);
        await page.mouse.down();
        await new Promise((done) => setTimeout(done, 200));
        for (let k = 1; k <= MOVES; k++) times.push(await page.evaluate(timeOneMove, x + 6 + 3 * k, y - 3 * k));
        times.sort((a, b) => a - b);
        cells.push(`${times[MOVES / 2].toFixed(0)} (${times[0.9 * MOVES].toFixed(0)})`);
        await page.close();
      }
      console.log(`| ${[name, count, kernel, ...cells].join(" | ")} |`);
    }
  }
  await browser.close();
}
shells.stop();
