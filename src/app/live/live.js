// Turns input into requests, and shows the answers. It works nothing out but where the pointer is.
/* global all, pointAt, light, describe, connect, said */

const respond = connect();

/** @param {string} id */
const part = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
const [plot, stages, stepper] = [part("plot"), part("stages"), part("step")];

/** In milliseconds. Stages quicker than this follow a drag as soon as it rests. Slower ones wait until it ends. */
const QUICK = 60;
const REST = 35;
const PAUSE = 200;

/** @typedef {{action?: object, state?: string, key?: string, want?: object, then?: (answer: Answer) => void}} Job */

const page = {
  /** The engine's own record of the problem, which only it can read. */
  state: "",
  /** What Reset goes back to. */
  first: "",
  /** @type {string[]} */
  history: [],
  /** @type {Job[]} Waiting their turn. One is out at a time, so no answer can overtake another. */
  queue: [],
  isBusy: false,
  stagesAreStale: true,
  stagesTook: 0,
  lastChange: 0,
  /** @type {Plane | null} */
  plane: null,
  /** @type {string | undefined} */
  selected: undefined,
  /** @type {number | null} */
  step: null,
  /** The boundary, and each number shown, as they were before the latest change. */
  ghost: "",
  /** @type {Map<string, string>} */
  before: new Map(),
  /** The change in hand, so that a whole drag is one step to undo. */
  gesture: "",
};

// Requests

/** @param {Job} job A later job with the same key replaces one that is still waiting. */
function ask(job) {
  if (job.key && page.queue.at(-1)?.key === job.key) page.queue.pop();
  page.queue.push(job);
  work();
}

/** @param {Job} job @param {string | object} want */
function send(job, want) {
  const focus = page.selected === undefined ? null : Number(page.selected);
  const [size, lang] = [[plot.clientWidth, plot.clientHeight], document.documentElement.lang];
  const view = { size, focus, step: page.step, explains: part("explains").checked, lang };
  return respond({ state: job.state ?? page.state, action: job.action, want, view });
}

async function work() {
  if (page.isBusy) return;
  const job = page.queue.shift();
  const wait = page.lastChange + (page.stagesTook < QUICK ? REST : PAUSE) - performance.now();
  const isHeld = drag !== undefined && page.stagesTook >= QUICK;
  document.body.ariaBusy = String(Boolean(job) || page.stagesAreStale);
  if (!job && (!page.stagesAreStale || isHeld)) return;
  if (!job && wait > 0) return void setTimeout(work, wait);
  page.isBusy = true;
  const started = performance.now();
  const answer = await send(job ?? {}, job ? (job.want ?? "picture") : "stages");
  if (!job) page.stagesAreStale = false;
  // Within one cell of the grid, a drag changes nothing.
  else if (answer.picture && !(drag && answer.state === page.state)) {
    Object.assign(page, { stagesAreStale: true, lastChange: performance.now() });
  }
  if (job?.action || answer.error) warn(answer.error);
  show(answer);
  job?.then?.(answer);
  if (!job) page.stagesTook = performance.now() - started;
  // A link that cannot be read leaves nothing to show, so the page starts afresh.
  if (answer.error && !page.state && job?.state) begin({ state: "" });
  page.isBusy = false;
  work();
}

/** @param {string | undefined} message */
function warn(message) {
  part("status").textContent = message ?? "";
}

/** @param {object} action @param {string} gesture Actions of one gesture are undone together. */
function change(action, gesture = "") {
  const isNew = !gesture || gesture !== page.gesture;
  page.gesture = gesture;
  page.step = null;
  if (isNew) {
    page.ghost = plot.querySelector(".ghost")?.getAttribute("data-outline") ?? "";
    page.before = new Map(numbers().map(([key, item]) => [key, reading(item)]));
    if (page.history.at(-1) !== page.state) page.history.push(page.state);
  }
  ask({ action, key: gesture.startsWith("keys") ? "" : gesture });
}

/** Shows another problem, with nothing marked as changed. @param {Job} job */
function replace(job) {
  Object.assign(page, { ghost: "", before: new Map(), step: null, selected: undefined, gesture: "" });
  if (page.state) warn(undefined);
  ask(job);
}

/** @param {Job} job */
function begin(job) {
  if (page.state) page.history.push(page.state);
  replace({ ...job, then: (answer) => (page.first = answer.state ?? page.first) });
}

// Showing

/** @param {Answer} answer */
function show({ state, picture, controls, stages: shown }) {
  page.state = state ?? page.state;
  if (picture) {
    plot.innerHTML = picture.svg;
    plot.querySelector(".ghost")?.setAttribute("d", page.ghost);
    plot.classList.toggle("movable", picture.plane !== null);
    plot.dataset.certified = String(picture.certified);
    page.plane = picture.plane;
    if (page.step === null) part("editing").hidden = !picture.plane;
  }
  if (controls && page.queue.length === 0) showControls(controls);
  if (shown) showStages(shown);
  stages.classList.toggle("stale", page.stagesAreStale && page.stagesTook >= QUICK);
  part("undo").disabled = page.history.length === 0;
  select(page.selected);
}

/** Puts the page's own words into this language, if there is one of that name. @param {string | null} wanted */
function speak(wanted) {
  const isKnown = all("option", part("lang")).some((option) => option.getAttribute("value") === wanted);
  part("lang").value = document.documentElement.lang = (isKnown && wanted) || document.documentElement.lang;
  for (const item of all("[data-text]")) item.textContent = said(item.dataset.text);
  for (const item of all("[data-name]")) item.ariaLabel = said(item.dataset.name);
  part("theme").title = said(part("theme").dataset.name);
  document.title = said(document.body.dataset.title);
}

/** @param {Controls} controls */
function showControls({ choices, sliders, classes, hint }) {
  part("data").value = choices.data;
  for (const input of /** @type {HTMLInputElement[]} */ (all("#choices select, #sliders [name]"))) {
    const [choice, slider, label] = [choices[input.name], sliders[input.name], input.closest("label")];
    if (label) label.hidden = choice === undefined && slider === undefined;
    input.value = choice ?? String(slider?.[0]);
    if (slider) input.ariaValueText = all("output", label ?? input)[0].textContent = slider[1];
  }
  const list = part("class");
  if (all("option", list).map((option) => option.textContent).join("\n") !== classes.join("\n")) {
    list.replaceChildren(...classes.map((name, place) => new Option(name, String(place))));
  }
  part("relabel").hidden = /** @type {HTMLElement} */ (list.parentElement).hidden = classes.length === 0;
  part("hint").textContent = hint;
}

/** @param {NonNullable<Answer["stages"]>} shown */
function showStages({ html, steps, command }) {
  stages.innerHTML = html;
  stages.classList.toggle("compact", !part("explains").checked);
  for (const [key, item] of numbers()) {
    item.classList.toggle("changed", page.before.has(key) && page.before.get(key) !== reading(item));
  }
  /** @type {HTMLElement} */ (stepper.parentElement).hidden = steps < 2;
  stepper.max = String(steps);
  stepper.value = String(page.step ?? steps);
  part("command").textContent = command;
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", `#${page.state}`), PAUSE);
}
/** @type {ReturnType<typeof setTimeout> | undefined} Browsers refuse an address that changes too often. */
let addressTimer;

/** @returns {[string, HTMLElement][]} Each cell and line of the stages, under a name that outlasts a change. */
function numbers() {
  return all("section", stages).flatMap((section) => {
    const title = all("h2", section)[0].textContent;
    const lines = all(".formula > div, .facts > span", section).map((line, place) => named(`${title} ${place}`, line));
    const cells = all("table", section).flatMap((table) => {
      const heads = all("th", table).map((head) => head.textContent);
      const inRow = (/** @type {HTMLElement} */ row) =>
        all("td", row).map((cell, k, own) => named(`${title} ${heads[0]} ${own[0].textContent} ${heads[k]}`, cell));
      return all("tbody tr", table).flatMap(inRow);
    });
    return [...lines, ...cells];
  });
}

/** Its text, less the zeros that only line a column up. @param {HTMLElement} item */
const reading = (item) => (item.textContent ?? "").replace(/(\.\d*?)0*$/, "$1").replace(/\.$/, "");

/** @param {string} name @param {HTMLElement} item @returns {[string, HTMLElement]} */
const named = (name, item) => [name, item];

/** @param {string | undefined} point */
function select(point) {
  page.selected = point;
  part("relabel").disabled = part("delete").disabled = point === undefined;
  light(point);
}

/** Selects a point, and has the tables bring in its entries. @param {string | undefined} point */
function focusOn(point) {
  if (point === page.selected) return;
  select(point);
  page.stagesAreStale = true;
  work();
}

// The pointer

/** @type {{point: string | undefined, x: number, y: number, gesture: string, hasMoved: boolean} | undefined} */
let drag;

/** Where the pointer is, in the units of the axes, and whether that is between them. @param {PointerEvent} event */
function placeOf(event) {
  const toScreen = plot.querySelector("svg")?.getScreenCTM();
  if (!page.plane || !toScreen) return undefined;
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toScreen.inverse());
  const [left, top, right, bottom] = page.plane.area;
  const shares = [(x - left) / (right - left), (bottom - y) / (bottom - top)];
  const place = page.plane.ranges.map(([low, high], k) => low + shares[k] * (high - low));
  return { place, isInside: shares.every((share) => share >= 0 && share <= 1) };
}

/** @param {number[]} at */
function add(at) {
  change({ edit: { add: { at, class: Number(part("class").value), snaps: part("snap").checked } } });
  ask({ then: () => focusOn(all("circle[data-point]", plot).at(-1)?.dataset.point) });
}

/** @param {"relabel" | "delete"} verb */
function editSelected(verb) {
  if (page.selected === undefined || !page.plane) return;
  change({ edit: { [verb]: { row: Number(page.selected) } } });
  if (verb === "delete") select(undefined);
}

plot.addEventListener("pointerdown", (event) => {
  if (event.button !== 0 || drag) return;
  const point = pointAt(event);
  drag = { point, x: event.clientX, y: event.clientY, gesture: `drag ${event.timeStamp}`, hasMoved: false };
  plot.setPointerCapture(event.pointerId);
  if (point !== undefined) focusOn(point);
});
plot.addEventListener("pointermove", (event) => {
  if (!drag) return plot.classList.toggle("over", pointAt(event) !== undefined);
  drag.hasMoved ||= Math.hypot(event.clientX - drag.x, event.clientY - drag.y) > 4;
  const to = placeOf(event)?.place;
  if (!event.isPrimary || !drag.hasMoved || drag.point === undefined || !to) return;
  change({ edit: { move: { row: Number(drag.point), to, snaps: part("snap").checked } } }, drag.gesture);
});
plot.addEventListener("pointerup", (event) => {
  const spot = placeOf(event);
  if (drag && drag.point === undefined && !drag.hasMoved) {
    if (spot?.isInside) add(spot.place);
    else focusOn(undefined);
  }
});
plot.addEventListener("lostpointercapture", () => {
  drag = undefined;
  work();
});
plot.addEventListener("dblclick", () => editSelected("relabel"));
addEventListener("pointermove", (event) => drag || light(pointAt(event) ?? page.selected));
stages.addEventListener("click", (event) => select(pointAt(/** @type {PointerEvent} */ (event)) ?? page.selected));

// The keyboard

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };

plot.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const points = all("circle[data-point]", plot).map((marker) => marker.dataset.point);
  const at = points.indexOf(page.selected);
  if (key === "n" || key === "p") {
    focusOn(key === "n" ? points[(at + 1) % points.length] : points.at(Math.max(at, 0) - 1));
    warn(describe(page.selected));
  } else if (key in ARROWS && page.selected !== undefined && page.plane) {
    change({ edit: { nudge: { row: Number(page.selected), by: ARROWS[key] } } }, `keys ${page.selected}`);
  } else if (key === "a" && page.plane) add(page.plane.ranges.map(([low, high]) => (low + high) / 2));
  else if (key === "r") editSelected("relabel");
  else if (key === "Delete" || key === "Backspace") editSelected("delete");
  else if (key === "Escape") focusOn(undefined);
  else return;
  event.preventDefault();
});
addEventListener("keydown", (event) => (event.ctrlKey || event.metaKey) && event.key === "z" && undo());

// The controls

function undo() {
  // A change that was refused left nothing to undo.
  while (page.history.at(-1) === page.state) page.history.pop();
  const state = page.history.pop();
  if (state !== undefined) replace({ state });
}

for (const input of /** @type {HTMLInputElement[]} */ (all("#choices select"))) {
  input.addEventListener("change", () => {
    change({ choose: [input.name, input.value] });
    // On other axes, the last boundary would be drawn where it never was.
    if (input.name === "scale" || input.name === "type") page.ghost = "";
    // If it is refused, the list has to go back to what still holds.
    page.stagesAreStale = true;
  });
}
for (const input of /** @type {HTMLInputElement[]} */ (all("#sliders [name]"))) {
  input.addEventListener("input", () => change({ slide: [input.name, input.valueAsNumber] }, input.name));
  input.addEventListener("change", () => (page.gesture = ""));
}
stepper.addEventListener("input", () => {
  page.step = stepper.value === stepper.max ? null : stepper.valueAsNumber;
  ask({ key: "step" });
});
part("undo").addEventListener("click", undo);
part("reset").addEventListener("click", () => begin({ state: page.first }));
part("relabel").addEventListener("click", () => editSelected("relabel"));
part("delete").addEventListener("click", () => editSelected("delete"));
part("explains").addEventListener("change", () => replace({}));
part("data").addEventListener("change", () => begin({ action: { open: part("data").value } }));
part("lang").addEventListener("change", () => {
  speak(part("lang").value);
  history.replaceState(null, "", `?lang=${part("lang").value}${location.hash}`);
  replace({});
});
part("theme").addEventListener("click", () => document.documentElement.classList.toggle("other-theme"));
part("link").addEventListener("click", () => navigator.clipboard.writeText(new URL(`#${page.state}`, location.href).href));
part("file").addEventListener("change", () => {
  const [file, reader] = [part("file").files?.[0], new FileReader()];
  reader.onload = () => begin({ action: { load: [file?.name, String(reader.result).split(",").at(-1)] } });
  // The engine refuses a file that is too large, and need not be sent all of it.
  if (file) reader.readAsDataURL(file.slice(0, 2_100_000));
  part("file").value = "";
});

/** @param {string} name @param {Blob} content */
function download(name, content) {
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(content), download: name }).click();
}

/** @param {{name: string, text: string}} svg */
async function downloadAsPng({ name, text }) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(new Blob([text], { type: "image/svg+xml" })) });
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width: 2 * image.width, height: 2 * image.height });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  canvas.toBlob((png) => png && download(name.replace(/svg$/, "png"), png));
}

for (const button of all("[data-export]")) {
  const isPng = button.dataset.export === "png";
  /** @param {Answer} answer */
  const then = ({ file }) => file && (isPng ? downloadAsPng(file) : download(file.name, new Blob([file.text])));
  button.addEventListener("click", () => ask({ want: { file: isPng ? "picture" : button.dataset.export }, then }));
}

speak(new URLSearchParams(location.search).get("lang"));
addEventListener("hashchange", () => begin({ state: location.hash.slice(1) }));
begin({ state: location.hash.slice(1) || document.body.dataset.state });
new ResizeObserver(() => page.state && ask({ key: "size" })).observe(plot);
