"use strict";
// A point's marker, its rows in the tables and its column of K light up together.
/* exported all, pointAt, light, describe */

/** How far from a marker a mouse and a finger still mean it, in pixels. */
const REACH = { mouse: 14, touch: 26 };

/**
 * @param {string} selector
 * @param {ParentNode} within
 * @returns {HTMLElement[]}
 */
function all(selector, within = document) {
  return [.../** @type {NodeListOf<HTMLElement>} */ (within.querySelectorAll(selector))];
}

/**
 * The point that the pointer means. In a plot that is the nearest marker, whichever is drawn on top.
 * @param {PointerEvent} event
 * @returns {string | undefined}
 */
function pointAt(event) {
  const target = /** @type {Element} */ (event.target);
  const plot = target.closest("svg");
  if (!plot) return target.closest("[data-point]")?.getAttribute("data-point") ?? undefined;
  const toScreen = /** @type {DOMMatrix} */ (plot.getScreenCTM());
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toScreen.inverse());
  let least = (event.pointerType === "touch" ? REACH.touch : REACH.mouse) / toScreen.a;
  let nearest;
  for (const marker of all("circle[data-point]", plot)) {
    const distance = Math.hypot(Number(marker.getAttribute("cx")) - x, Number(marker.getAttribute("cy")) - y);
    if (distance < least) [least, nearest] = [distance, marker.dataset.point];
  }
  return nearest;
}

/** @param {string | undefined} point */
function light(point) {
  for (const item of all(".chosen")) item.classList.remove("chosen");
  if (point === undefined) return;
  for (const item of all(`[data-point="${point}"], [data-column="${point}"]`)) item.classList.add("chosen");
}

/** @param {string | undefined} point */
function describe(point) {
  return all(`circle[data-point="${point}"] title`).at(-1)?.textContent ?? "";
}
