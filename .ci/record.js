// Records the README's animation of the live page.
// usage: node .ci/record.js BINARY docs/images/live.gif

import { writeFileSync } from "node:fs";
// @ts-expect-error: it has no types.
import gifenc from "gifenc";
// @ts-expect-error: it has no types.
import { PNG } from "pngjs";
import { launch, markerOf, settled, startShells } from "./browsers.js";

/** Where the fourth point goes, as shares of the way to the sixth, and to the side in pixels. */
const ROUTE = [[0, 0], [0.1, 25], [0.2, 50], [0.3, 70], [0.42, 60], [0.52, 30], [0.62, 0], [0.8, 20], [1, 45], [0.6, -10], [0.3, -40]];
const CLEAR = 255;

const [shells, browser, gif] = [await startShells(process.argv[2], ""), await launch("chromium"), gifenc.GIFEncoder()];
const page = await browser.newPage();
await page.setViewport({ width: 1280, height: 760 });
await page.goto(`${shells.addresses.server}#seven-points`);
await settled(page);
const [from, to] = [await markerOf(page, 3), await markerOf(page, 5)];
await page.mouse.move(from.x, from.y);
await page.mouse.down();
/** @type {Uint32Array | undefined} */
let before;
for (const [share, aside] of ROUTE) {
  await page.mouse.move(from.x + share * (to.x - from.x) + aside, from.y + share * (to.y - from.y));
  await settled(page);
  const { data, width, height } = PNG.sync.read(Buffer.from(await page.screenshot()));
  const [pixels, palette] = [new Uint32Array(Uint8Array.from(data).buffer), gifenc.quantize(data, CLEAR)];
  // What has not changed is left clear, which keeps the file small.
  const indices = gifenc.applyPalette(data, palette).map((/** @type {number} */ index, /** @type {number} */ k) => (before?.[k] === pixels[k] ? CLEAR : index));
  const full = [...palette, ...Array(CLEAR + 1 - palette.length).fill([0, 0, 0])];
  gif.writeFrame(indices, width, height, { palette: full, delay: share % 1 ? 650 : 1800, transparent: true, transparentIndex: CLEAR, dispose: 1 });
  before = pixels;
}
gif.finish();
writeFileSync(process.argv[3], gif.bytes());
await browser.close();
shells.stop();
