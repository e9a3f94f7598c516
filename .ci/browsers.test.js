// Drives the live page in both shells and the handout, in Chromium and Firefox.
// BINARY is svm-trace, and PAGE the live page as one file. Screenshots and PDFs are left in FOLDER, if that is set.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launch, markerOf, moons, settled, startShells } from "./browsers.js";

const [binary, pageFile] = [resolve(process.env.BINARY), resolve(process.env.PAGE)];
const folder = process.env.FOLDER ?? mkdtempSync(join(tmpdir(), "svm-trace-"));
const run = (...words) => spawnSync(binary, [...words, "--no-plot"], { cwd: folder, encoding: "utf8" }).stdout;
const [PROJECTOR, PHONE] = [{ width: 1280, height: 720 }, { width: 390, height: 844 }];
const texts = (page, selector) => page.$$eval(selector, (items) => items.map((item) => item.textContent));

let shells;
before(async () => {
  shells = await startShells(binary, pageFile);
  const wide = (k) => Array.from({ length: 13 }, (_, j) => (Math.sin(k * 7 + j * j) * 3 + (k % 2) * j).toFixed(4));
  writeFileSync(join(folder, "wide.csv"), Array.from({ length: 8 }, (_, k) => [...wide(k), k % 2]).join("\n"));
  run(join(folder, "wide.csv"), "--kernel", "linear", "--scale", "standard", "-o", "wide.html");
  run("iris", "--iterations", "-o", "iris.html");
  writeFileSync(join(folder, "awkward.csv"), "<i>密度</i> $x^2$,b,class\n1,2,<img src=x>\n2,1,<img src=x>\n5,6,b\n6,4,b\n");
  run("awkward.csv", "-o", "awkward.html");
});
after(() => shells.stop());

test("the single file is under 3 MB", () => assert.ok(statSync(pageFile).size < 3e6));

async function drag(page, point, to) {
  const from = await markerOf(page, point);
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 6 });
  await page.mouse.up();
  await settled(page);
}

/** The text of the file that an export button gives. */
async function exported(page, kind) {
  return page.evaluate((kind) => {
    const made = new Promise((done) => (URL.createObjectURL = (blob) => (done(blob.text()), "#")));
    HTMLAnchorElement.prototype.click = () => {};
    document.querySelector(`[data-export="${kind}"]`).click();
    return made;
  }, kind);
}

/** The page's results are those of the command that it prints. */
async function assertAsTheCommandLine(page) {
  writeFileSync(join(folder, "my-svm.toml"), await exported(page, "walkthrough"));
  const command = (await texts(page, "#command"))[0].split(" ").slice(1);
  const printed = run(...command, "--brief");
  const facts = await texts(page, "#stages .facts > span");
  assert.ok(facts.some((fact) => fact.startsWith("intercept")));
  for (const fact of facts.filter((fact) => !fact.startsWith("solver"))) assert.ok(printed.includes(fact), `${fact} in ${printed}`);
  const [ours, theirs] = [await exported(page, "json"), run(...command, "--format", "json")].map((json) => JSON.parse(json).machines[0]);
  assert.deepEqual(ours.exact, theirs.exact);
  assert.ok(ours.alpha.length === theirs.alpha.length && ours.alpha.every((alpha, i) => Math.abs(alpha - theirs.alpha[i]) < 1e-8));
}

for (const name of ["chromium", "firefox"]) {
  describe(name, () => {
    let browser;
    before(async () => (browser = await launch(name)));
    after(() => browser.close());

    async function open(context, address, viewport = PROJECTOR, prepare = async () => {}) {
      const [page, faults] = [await browser.newPage(), []];
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("request", (request) => /^(file|blob|data):/.test(request.url()) || request.url().startsWith(shells.addresses.server) || faults.push(request.url()));
      context.after(async () => {
        await page.close();
        assert.deepEqual(faults, []);
      });
      await page.setViewport(viewport);
      await prepare(page);
      await page.goto(address);
      return page;
    }

    for (const shell of ["server", "file"]) {
      const live = async (context, state, viewport) => {
        const page = await open(context, `${shells.addresses[shell]}#${state}`, viewport);
        await settled(page);
        return page;
      };

      test(`${shell}: a drag gives the command line's numbers, and can be undone and shared`, async (context) => {
        const page = await live(context, "three-points");
        const [first, third] = [await markerOf(page, 0), await markerOf(page, 2)];
        await drag(page, 2, { x: (first.x + third.x) / 2 + 2, y: (first.y + third.y) / 2 - 2 });
        // By hand, (3, 3) against (2, 2).
        assert.ok((await texts(page, ".facts > span")).includes("intercept: -5"));
        assert.deepEqual(await texts(page, "[data-stage='1'] td.changed"), ["12", "14", "12", "14", "8"]);
        assert.ok(await page.$eval(".ghost", (ghost) => ghost.getAttribute("d").length > 5));
        await assertAsTheCommandLine(page);
        await page.screenshot({ path: join(folder, `${name}-${shell}-projector.png`) });
        await page.waitForFunction(() => location.hash.length > 100);
        const shared = await live(context, await page.evaluate(() => location.hash.slice(1)));
        assert.ok((await texts(shared, ".facts > span")).includes("intercept: -5"));
        await page.bringToFront();
        await page.click("#undo");
        await settled(page);
        assert.ok((await texts(page, ".facts > span")).includes("intercept: -2"));
      });

      test(`${shell}: every machine follows drags and sliders`, async (context) => {
        for (const [state, slider] of [["moons", "gamma"], ["curve", "epsilon"], ["nu", "nu"], ["one-class", "nu"]]) {
          const page = await live(context, state);
          const from = await markerOf(page, 7);
          await drag(page, 7, { x: from.x + 30, y: from.y - 40 });
          await page.focus(`[name=${slider}]`);
          await page.keyboard.press("ArrowRight");
          await settled(page);
          await assertAsTheCommandLine(page);
        }
      });

      test(`${shell}: the keyboard moves, relabels and deletes, and a click adds`, async (context) => {
        const page = await live(context, "seven-points");
        await page.focus("#plot");
        for (const key of ["n", "n", "n", "n", "ArrowRight", "ArrowDown"]) await page.keyboard.press(key);
        await settled(page);
        await assertAsTheCommandLine(page);
        for (const key of ["p", "r"]) await page.keyboard.press(key);
        await settled(page);
        await page.keyboard.press("Delete");
        await settled(page);
        const spot = await markerOf(page, 4);
        await page.mouse.click(spot.x + 60, spot.y);
        await settled(page);
        const rows = (await exported(page, "walkthrough")).match(/^[\d.,-]+$/gm);
        assert.deepEqual([rows.length, rows.includes("3,8,1"), rows.includes("2,6.5,1")], [7, false, false]);
        await page.click("#reset");
        await settled(page);
        assert.ok((await texts(page, ".facts > span")).includes("intercept: -1/17"));
      });

      test(`${shell}: crossing a hard margin shows the hulls, and the solver can be stepped`, async (context) => {
        const page = await live(context, "seven-points");
        await page.focus("#step");
        await page.keyboard.press("Home");
        await page.keyboard.press("ArrowRight");
        await settled(page);
        assert.match((await texts(page, "#plot"))[0], /iteration 1 of/);
        await page.keyboard.press("End");
        await settled(page);
        await drag(page, 3, await markerOf(page, 5).then(({ x, y }) => ({ x: x + 30, y })));
        assert.match((await texts(page, "#plot"))[0], /a point in both hulls/);
      });

      test(`${shell}: a file of one's own opens, and its names stay text`, async (context) => {
        const page = await live(context, "a-damaged-link");
        assert.match((await texts(page, "#status"))[0], /link/);
        writeFileSync(join(folder, "moons.csv"), moons(600));
        for (const [file, part] of [["awkward.csv", "<img src=x>"], ["moons.csv", "test rows"]]) {
          await (await page.$("#file")).uploadFile(join(folder, file));
          await page.waitForFunction((part) => document.querySelector("#plot").textContent.includes(part), {}, part);
          await settled(page);
          assert.equal((await page.$$("img")).length, 0);
          await assertAsTheCommandLine(page);
        }
      });

      test(`${shell}: the switch puts all of the page into Chinese, and a reload keeps it`, async (context) => {
        const page = await live(context, "three-points");
        await page.select("#lang", "zh");
        for (const isReloaded of [false, true]) {
          if (isReloaded) await page.reload();
          await page.waitForFunction(() => document.querySelector("#stages").textContent.includes("核矩阵"));
          assert.deepEqual(await texts(page, "#undo"), ["撤销"]);
          assert.match((await texts(page, "#plot"))[0], /支持向量/);
        }
      });

      test(`${shell}: on a phone nothing overflows, and a finger drags`, async (context) => {
        const page = await live(context, "three-points", { ...PHONE, hasTouch: name === "chromium" });
        assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
        const [first, third] = [await markerOf(page, 0), await markerOf(page, 2)];
        await page.touchscreen.touchStart(third.x + 12, third.y);
        await page.touchscreen.touchMove(third.x + 20, third.y - 20);
        await page.touchscreen.touchMove((first.x + third.x) / 2, (first.y + third.y) / 2);
        await page.touchscreen.touchEnd();
        await settled(page);
        assert.ok((await texts(page, ".facts > span")).includes("intercept: -5"));
        await page.screenshot({ path: join(folder, `${name}-${shell}-phone.png`) });
      });
    }

    const handout = (context, file, ...rest) => open(context, pathToFileURL(join(folder, file)).href, ...rest);

    test("handout: it opens with the plot, and every slide fits", async (context) => {
      const page = await handout(context, "iris.html");
      assert.ok(await page.$eval("svg", (plot) => plot.getBoundingClientRect().bottom < innerHeight));
      await page.keyboard.press("ArrowRight");
      const seen = [];
      for (let k = 0; k < 200; k++) {
        const slide = await page.$eval("section.current", (section) => ({
          text: section.innerText,
          fits: section.getBoundingClientRect().bottom <= innerHeight && scrollY === 0,
          figures: [...section.querySelectorAll("svg")].filter((svg) => svg.checkVisibility()).length,
        }));
        if (slide.text === seen.at(-1)?.text) break;
        assert.ok(slide.fits, slide.text);
        seen.push(slide);
        if (k < 12) await page.screenshot({ path: join(folder, `${name}-slide-${k}.png`) });
        if (slide.text.includes("state")) await page.mouse.click(300, 400);
        await page.keyboard.press([" ", "PageDown", "ArrowRight"][k % 3]);
      }
      assert.equal(seen.reduce((sum, slide) => sum + slide.figures, 0), 10);
      assert.match(seen.at(-1).text, /scikit-learn/);
      await page.keyboard.press("Escape");
      assert.ok(await page.$$eval("tr", (rows) => rows.every((row) => row.checkVisibility())));
    });

    test("handout: each marker picks its own point, and no click moves the page", async (context) => {
      const page = await handout(context, "iris.html");
      const wrong = await page.$$eval("#section-1 circle[data-point]", (markers) =>
        markers.filter((marker) => {
          const box = marker.getBoundingClientRect();
          const [clientX, clientY] = [box.x + box.width / 2, box.y + box.height / 2];
          document.elementFromPoint(clientX, clientY).dispatchEvent(new PointerEvent("pointermove", { clientX, clientY, bubbles: true }));
          // Two of the flowers are the same.
          const picked = document.querySelector("#section-1 circle.chosen").getBoundingClientRect();
          return Math.hypot(picked.x - box.x, picked.y - box.y) > 1.5;
        }).length,
      );
      assert.equal(wrong, 0);
      await page.click("#section-1 circle[data-point='35']");
      const picked = await texts(page, "#readout span");
      await page.mouse.move(640, 300);
      assert.deepEqual([await texts(page, "#readout span"), await page.evaluate(() => scrollY)], [picked, 0]);
      await page.click("#readout button");
      assert.ok(await page.$eval("[data-stage='5'] tr.chosen", (row) => Math.abs(row.getBoundingClientRect().y - 360) < 60));
      await page.keyboard.press("Escape");
      assert.ok(await page.$eval("#readout", (bar) => bar.hidden));
    });

    test("handout: the slider and its picture agree, also after Back", async (context) => {
      const page = await handout(context, "iris.html");
      const shown = () => page.$eval(".player", (player) => [player.querySelector("input").value, player.querySelector("figure:not([hidden]) figcaption").textContent.match(/\d+/)[0]]);
      await page.focus(".player input");
      for (const key of ["Home", "ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
      assert.deepEqual(await shown(), ["2", "2"]);
      await page.goto(pathToFileURL(join(folder, "wide.html")).href);
      await page.evaluate(() => void setTimeout(() => history.back(), 50));
      await page.waitForSelector("#section-1 circle[data-point='99']");
      assert.equal(...(await shown()));
    });

    test("handout: on a phone, figures can be read and the page does not overflow", async (context) => {
      const page = await handout(context, "iris.html", PHONE);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
      const sizes = await page.$$eval("#section-1 text", (all) => all.map((text) => text.getAttribute("font-size") * text.ownerSVGElement.getScreenCTM().a));
      assert.ok(Math.min(...sizes) > 9);
      await page.screenshot({ path: join(folder, `${name}-handout-phone.png`) });
    });

    test("handout: it reads without scripts, and in the dark", { skip: name !== "chromium" }, async (context) => {
      const page = await handout(context, "iris.html", PROJECTOR, async (page) => {
        await page.setJavaScriptEnabled(false);
        await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: "dark" }]);
      });
      assert.equal(await page.$$eval("svg", (all) => all.filter((svg) => svg.checkVisibility()).length), 10);
      assert.equal(await page.$eval("body", (body) => getComputedStyle(body).backgroundColor), "rgb(23, 23, 23)");
      await page.screenshot({ path: join(folder, "handout-dark.png") });
    });

    test("handout: nothing is clipped in print", async (context) => {
      const page = await handout(context, "wide.html");
      const pdf = join(folder, `${name}.pdf`);
      await page.pdf({ path: pdf, format: "a4", margin: { left: "2cm", right: "2cm", top: "2cm", bottom: "2cm" } });
      const printed = execFileSync("pdftotext", ["-raw", pdf, "-"], { encoding: "utf8" }).replace(/\s/g, "");
      const numbers = (await texts(page, "td, mn")).flatMap((text) => text.match(/\d+\.\d{4,}/g) ?? []);
      assert.ok(numbers.length > 150);
      assert.deepEqual(numbers.filter((number) => !printed.includes(number)), []);
    });

    test("handout: names stay text, and the author's folders stay private", async (context) => {
      const page = await handout(context, "awkward.html");
      assert.ok((await texts(page, "main"))[0].includes("<i>密度</i> $x^2$") && (await page.$$("i, img")).length === 0);
      run(join(folder, "wide.csv"), "--gamma", "100", "-o", "narrow.html");
      assert.match(readFileSync(join(folder, "narrow.html"), "utf8"), /svm-trace wide\.csv/);
    });
  });
}
