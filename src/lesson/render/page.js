"use strict";
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

// Presentation: one section at a time, on the arrow keys.
const sections = all("section");
const links = all("nav a");
const button = document.getElementById("present");
const buttonTexts = [button.textContent, button.dataset.other];
let current = 0;
const isPresenting = () => document.body.classList.contains("presenting");
function show(at, presenting) {
  current = Math.max(0, Math.min(sections.length - 1, at));
  document.body.classList.toggle("presenting", presenting);
  button.textContent = buttonTexts[Number(presenting)];
  for (const list of [sections, links]) {
    list.forEach((item, k) => item.classList.toggle("current", presenting && k === current));
  }
  if (presenting) scrollTo(0, 0);
  else sections[current].scrollIntoView();
}
const sectionInView = () => sections.findIndex((section) => section.getBoundingClientRect().bottom > 80);
button.hidden = false;
button.addEventListener("click", () => show(isPresenting() ? current : sectionInView(), !isPresenting()));
links.forEach((link, k) => link.addEventListener("click", () => isPresenting() && show(k, true)));
addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
  if (event.key === "Escape" && isPresenting()) show(current, false);
  if (step && !event.target.matches("input, .table")) show(isPresenting() ? current + step : sectionInView(), true);
});

// The slider shows one of the solver's iterates.
for (const player of all(".player")) {
  const slider = player.querySelector("input");
  slider.parentElement.hidden = false;
  slider.addEventListener("input", () => {
    all("figure", player).forEach((frame, k) => (frame.hidden = k !== slider.valueAsNumber));
  });
}

// A point and its table rows light up together, and a click goes from one to the other.
const readout = document.getElementById("readout");
function choose(target) {
  const point = target.closest("[data-point]")?.dataset.point;
  if (point === undefined) return [];
  all(".chosen").forEach((item) => item.classList.remove("chosen"));
  const tied = all(`[data-point="${point}"]`);
  tied.forEach((item) => item.classList.add("chosen"));
  readout.textContent = tied.map((item) => item.querySelector("title")?.textContent).findLast(Boolean) ?? "";
  readout.hidden = !readout.textContent;
  return tied;
}
addEventListener("pointermove", (event) => choose(event.target));
addEventListener("click", (event) => {
  const others = choose(event.target).filter((item) => item.matches(event.target.closest("svg") ? "tr" : "circle"));
  const other = event.target.closest("svg") ? (others[1] ?? others[0]) : others.at(-1);
  if (other && isPresenting()) show(sections.indexOf(other.closest("section")), true);
  other?.scrollIntoView({ block: "center" });
});
