// Starting runs, and laying tuning runs over one another.

import { Chart } from "../lib/chart.js";
import { find, findAll, html, pageData } from "../lib/dom.js";
import { timeAgo } from "../lib/format.js";
import { call, messageOf, oneAtATime } from "../lib/http.js";
import { followTraining } from "./training.js";

/** @type {{game: GameFacts, features: Record<string, Record<string, string>>}} */
const { game, features } = pageData();
const method = find("[name=method]", HTMLSelectElement);
const start = find("[name=start]", HTMLSelectElement);
const overlay = new Chart(find("#overlay"), { x: "Games played", y: "Score against the start" });

/**
 * @param {string} kind
 * @param {() => object} extras
 */
function startsRun(kind, extras) {
  const form = find(`#${kind}`, HTMLFormElement);
  form.onsubmit = async (event) => {
    event.preventDefault();
    try {
      const message = { ...Object.fromEntries(new FormData(form)), ...extras() };
      location.assign((await call("POST", `/api/arena/${game.name}/${kind}`, message)).address);
    } catch (error) {
      find(".error", HTMLElement, form).textContent = messageOf(error);
    }
  };
}

/** @param {string} selector */
function inputs(selector) {
  return /** @type {HTMLInputElement[]} */ (findAll(selector));
}

function showMethod() {
  for (const group of findAll("[data-method]"))
    group.hidden = group.dataset.method !== method.value;
}

function showLocks() {
  const boxes = Object.entries(features[start.value]).map(([value, title]) =>
    html("label", { class: "check" }, html("input", { type: "checkbox", value }), title),
  );
  find("#locks").replaceChildren(...boxes);
}

/** @param {string | undefined} id */
async function iterationsOf(id) {
  /** @type {Iteration[]} */
  const all = [];
  while (true) {
    const { iterations } = await call("GET", `/api/arena/runs/${id}?after=${all.length}`);
    all.push(...iterations);
    if (iterations.length < 100) return all;
  }
}

const drawOverlay = oneAtATime(async () => {
  const chosen = inputs("[data-run]:checked");
  const runs = await Promise.all(chosen.map((box) => iterationsOf(box.dataset.run)));
  const xs = [...new Set(runs.flat().map((it) => it.games))].sort((a, b) => a - b);
  find("#overlay").hidden = !chosen.length;
  const series = runs.map((run, index) => {
    const fitness = new Map(run.map((it) => [it.games, it.fitness]));
    return {
      label: chosen[index].dataset.title ?? "",
      values: xs.map((games) => fitness.get(games) ?? null),
    };
  });
  overlay.show(xs, series);
});

startsRun("tournament", () => ({}));
startsRun("tuning", () => ({
  options: Object.fromEntries(
    inputs("[data-method]:not([hidden]) [data-option]").map((it) => [it.dataset.option, it.value]),
  ),
  locked: inputs("#locks :checked").map((it) => it.value),
}));
method.onchange = showMethod;
start.onchange = showLocks;
for (const box of inputs("[data-run]")) box.onchange = drawOverlay;
for (const time of findAll("time")) time.textContent = timeAgo(Number(time.dataset.seconds));
showMethod();
showLocks();
followTraining(game.name);
