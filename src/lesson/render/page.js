// A handout's slides, its slider, and its bar that names the point in hand.
/* global all, pointAt, light, describe */

const sections = all("section");
const links = all("nav a");
const presentButton = all("#present")[0];
const buttonTexts = [presentButton.textContent, presentButton.dataset.other ?? ""];

/** @type {{section: HTMLElement, items: HTMLElement[]}[]} */
let slides = [];
let current = 0;
const isPresenting = () => document.body.classList.contains("presenting");

/** @param {HTMLElement} section */
const itemsOf = (section) => all(":scope > :not(h2)", section);

/** @param {{section: HTMLElement, items: HTMLElement[]}} slide */
function reveal({ section, items }) {
  for (const each of sections) each.classList.toggle("current", each === section);
  for (const item of itemsOf(section)) item.classList.toggle("off", !items.includes(item));
}

/** Fills each slide until the next item would not fit. An item too large for a slide of its own is shrunk. */
function cutIntoSlides() {
  /** @param {{section: HTMLElement, items: HTMLElement[]}} slide */
  const overflow = (slide) => {
    reveal(slide);
    return slide.section.getBoundingClientRect().bottom + 8 - innerHeight;
  };
  scrollTo(0, 0);
  slides = [];
  for (const section of sections) {
    for (const item of itemsOf(section)) {
      item.style.zoom = "";
      const last = slides.at(-1);
      if (last?.section === section && overflow({ section, items: [...last.items, item] }) <= 0) {
        last.items.push(item);
        continue;
      }
      slides.push({ section, items: [item] });
      const [excess, { height }] = [overflow({ section, items: [item] }), item.getBoundingClientRect()];
      const zoom = Math.min((height - excess - 8) / height, item.clientWidth / item.scrollWidth);
      if (zoom < 1) item.style.zoom = String(zoom);
    }
  }
}

/** @param {number} at */
function showSlide(at) {
  current = Math.max(0, Math.min(slides.length - 1, at));
  reveal(slides[current]);
  links.forEach((link, k) => link.classList.toggle("current", sections[k] === slides[current].section));
  scrollTo(0, 0);
}

/** @param {HTMLElement} from The item to begin at. */
function present(from) {
  document.body.classList.add("presenting");
  presentButton.textContent = buttonTexts[1];
  cutIntoSlides();
  showSlide(slides.findIndex((slide) => slide.items.includes(from)));
}

function leave() {
  document.body.classList.remove("presenting");
  presentButton.textContent = buttonTexts[0];
  for (const item of sections.flatMap(itemsOf)) item.style.zoom = "";
  for (const link of links) link.classList.remove("current");
  slides[current].section.scrollIntoView();
}

function presentFromHere() {
  const inView = sections.find((section) => section.getBoundingClientRect().bottom > 80) ?? sections[0];
  present(itemsOf(inView)[0]);
}

presentButton.hidden = false;
presentButton.addEventListener("click", () => {
  presentButton.blur();
  if (isPresenting()) leave();
  else presentFromHere();
});
links.forEach((link, k) =>
  link.addEventListener("click", (event) => {
    if (!isPresenting()) return;
    event.preventDefault();
    showSlide(slides.findIndex((slide) => slide.section === sections[k]));
  }),
);
addEventListener("resize", () => isPresenting() && present(slides[current].items[0]));
addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const [target, isArrow] = [/** @type {Element} */ (event.target), event.key.startsWith("Arrow")];
  /** @type {Record<string, number>} */
  const moves = { ArrowRight: 1, ArrowLeft: -1, ArrowDown: 1, ArrowUp: -1, PageDown: 1, PageUp: -1, " ": event.shiftKey ? -1 : 1 };
  if (event.key === "Escape") pin(undefined);
  if (event.key === "Escape" && isPresenting()) leave();
  if (!(event.key in moves) || (isArrow && target.matches("input"))) return;
  if (isPresenting()) {
    event.preventDefault();
    showSlide(current + moves[event.key]);
  } else if (event.key === "ArrowRight" && !target.matches(".table, .sheet")) {
    presentFromHere();
  }
});

// The slider shows one of the solver's iterates. Going back to the page, a browser puts the slider where it was.
for (const player of all(".player")) {
  const slider = /** @type {HTMLInputElement} */ (all("input", player)[0]);
  const follow = () => all("figure", player).forEach((frame, k) => (frame.hidden = k !== slider.valueAsNumber));
  all("label", player)[0].hidden = false;
  slider.addEventListener("input", follow);
  addEventListener("pageshow", follow);
}

// Pointing lights a point up, and a click keeps it lit. Only the bar's button ever moves the page.
const readout = all("#readout")[0];
const goButton = all("button", readout)[0];
/** @type {string | undefined} */
let pinned;
let isPinnedInPlot = false;

/** @param {string | undefined} point */
function announce(point) {
  light(point);
  all("span", readout)[0].textContent = describe(point);
  readout.hidden = describe(point) === "" || isPresenting();
  goButton.hidden = pinned === undefined || other() === undefined;
  goButton.textContent = goButton.dataset[isPinnedInPlot ? "row" : "plot"] ?? "";
}

function other() {
  const found = all(`${isPinnedInPlot ? "tr" : "circle"}[data-point="${pinned}"]`);
  // The first row only lists the data. The next has its multiplier.
  return isPinnedInPlot ? (found.find((row) => row.matches("[data-stage='5'] *")) ?? found[0]) : found.at(-1);
}

/** @param {string | undefined} point */
function pin(point) {
  pinned = point;
  announce(point);
}

addEventListener("pointermove", (event) => announce(pinned ?? pointAt(event)));
document.documentElement.addEventListener("pointerleave", () => announce(pinned));
addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  if (target === goButton) {
    other()?.scrollIntoView({ block: "center" });
    isPinnedInPlot = !isPinnedInPlot;
    return announce(pinned);
  }
  const point = pointAt(/** @type {PointerEvent} */ (event));
  isPinnedInPlot = target.closest("svg") !== null;
  pin(point === pinned || getSelection()?.isCollapsed === false ? undefined : point);
});
