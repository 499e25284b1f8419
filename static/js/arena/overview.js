// Starting runs, and plotting tuning runs and the networks' training.

import { latest, leaveFor, once } from "../lib/actions.js";
import { Chart } from "../lib/chart.js";
import { find, findAll, findInputs, html, pageData, setText } from "../lib/dom.js";
import { timeAgo } from "../lib/format.js";
import { game } from "../lib/game.js";
import { call, messageOf, oneAtATime, toastFailure } from "../lib/http.js";
import { errorLine } from "../lib/widgets.js";

const MILLISECONDS_BETWEEN_LOOKS = 5000;

/** @type {{features: Record<string, Record<string, string>>}} */
const { features } = pageData();
const fields = findInputs("form [name], form [data-option]");
/** @type {Set<string>} The features to lock, in whichever set has them. */
const locked = new Set(history.state?.locked);
const overlay = new Chart(find("#overlay"), { x: "Games played", y: "Score against the start" });

/**
 * @param {string} kind
 * @param {() => object} [extras]
 */
function startsRun(kind, extras) {
  const form = find(`#${kind}`, HTMLFormElement);
  const error = errorLine(find(".error", HTMLElement, form));
  form.onsubmit = once(async () => {
    error.clear();
    const message = { ...Object.fromEntries(new FormData(form)), ...extras?.() };
    await leaveFor((await call("POST", `/api/arena/${game.name}/${kind}`, message)).address);
  }, error.show);
}

/** @param {HTMLSelectElement} method */
function showMethod(method) {
  for (const part of findAll("[data-method], [data-summary]"))
    part.hidden = (part.dataset.method ?? part.dataset.summary) !== method.value;
}

/** @param {HTMLSelectElement} start */
function showLocks(start) {
  const boxes = Object.entries(features[start.value]).map(([value, title]) => {
    const box = html("input", { type: "checkbox", value, checked: locked.has(value) });
    box.onchange = () => (box.checked ? locked.add(value) : locked.delete(value));
    return html("label", { class: "check" }, box, title);
  });
  find("#locks").replaceChildren(...boxes);
}

const chosenCode = () => findInputs("[data-code]:checked").map((it) => it.dataset.code);

/** The forms are kept with this page's place in the history, so that Back finds them as left. */
function keepForms() {
  const values = fields.map((it) => it.value);
  history.replaceState({ values, locked: [...locked], code: chosenCode() }, "");
}

function refillForms() {
  for (const box of findInputs("[data-code]"))
    box.checked = !!history.state?.code?.includes(box.dataset.code);
  for (const [index, field] of fields.entries()) {
    const usual = field.value;
    field.value = history.state?.values[index] ?? usual;
    // The set that was chosen may since have been deleted.
    if (field.matches("select") && !field.value) field.value = usual;
  }
}

/**
 * @param {string | undefined} id
 * @param {AbortSignal} signal
 */
async function iterationsOf(id, signal) {
  /** @type {Iteration[]} */
  const all = [];
  while (true) {
    const address = `/api/arena/runs/${id}?after=${all.length}`;
    const { iterations } = await call("GET", address, {}, signal);
    all.push(...iterations);
    if (iterations.length < 100) return all;
  }
}

const drawOverlay = latest(
  async (signal) => {
    const chosen = findInputs("[data-run]:checked");
    const runs = await Promise.all(chosen.map((box) => iterationsOf(box.dataset.run, signal)));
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
  },
  (error) => {
    find("#overlay").hidden = true;
    toastFailure(error);
  },
);

/** The typed list of a round robin's players is the one record, and each pick is a line of it. */
function wirePicks() {
  const list = find("[name=players]", HTMLTextAreaElement);
  const boxes = findInputs("[data-player]");
  const lines = () => list.value.split("\n").flatMap((it) => it.trim() || []);
  const show = () => {
    const listed = lines();
    for (const box of boxes) box.checked = listed.includes(box.dataset.player ?? "");
    // A player that no pick stands for would otherwise play unseen.
    if (listed.length > boxes.filter((it) => it.checked).length)
      find("#typed-players", HTMLDetailsElement).open = true;
  };
  for (const box of boxes) {
    box.onchange = () => {
      const others = lines().filter((it) => it !== box.dataset.player);
      list.value = [...others, ...(box.checked ? [box.dataset.player] : [])].join("\n");
    };
  }
  for (const all of findAll("#pick-all")) {
    all.onclick = () => {
      for (const box of findAll("[data-player]:not(:checked)", all.parentNode ?? all)) box.click();
    };
  }
  list.oninput = show;
  show();
}

/** Plot each network's loss and strength by generation. */
function followTraining() {
  const axes = { x: "Generation", height: 220 };
  const loss = new Chart(find("#loss-chart"), { ...axes, y: "Loss" });
  const strength = new Chart(find("#strength-chart"), { ...axes, y: "Elo gained, added up" });
  const draw = oneAtATime(async () => {
    const answer = await call("GET", `/api/arena/${game.name}/training`).catch((error) => ({
      runs: {},
      faults: [messageOf(error)],
    }));
    setText("#training-faults", answer.faults.join(" "));
    /** @type {[string, Record<string, number>[]][]} */
    const runs = Object.entries(answer.runs);
    if (!runs.length) return;
    const length = Math.max(...runs.map(([, it]) => it.length));
    const xs = Array.from({ length }, (_, index) => index + 1);
    const series = (/** @type {string} */ key, /** @type {string} */ suffix) =>
      runs.map(([name, history]) => ({
        label: name + suffix,
        values: xs.map((it) => history[it - 1]?.[key] ?? null),
      }));
    loss.show(xs, [...series("policy_loss", ", policy"), ...series("value_loss", ", value")]);
    strength.show(xs, series("elo", ""));
  });
  draw();
  setInterval(draw, MILLISECONDS_BETWEEN_LOOKS);
}

/** A user's own game has no weights to tune, and no network. */
function wireTuning() {
  const [method, start] = ["method", "start"].map((it) => find(`[name=${it}]`, HTMLSelectElement));
  startsRun("tuning", () => {
    const shown = findInputs("[data-method]:not([hidden]) [data-option]");
    const options = Object.fromEntries(shown.map((it) => [it.dataset.option, it.value]));
    return {
      options,
      locked: findInputs("#locks :checked").map((it) => it.value),
      code: chosenCode(),
    };
  });
  method.onchange = () => showMethod(method);
  start.onchange = () => showLocks(start);
  showMethod(method);
  showLocks(start);
  find("#training").addEventListener("toggle", followTraining, { once: true });
}

startsRun("tournament");
for (const box of findInputs("[data-run]")) box.onchange = () => drawOverlay();
for (const form of findAll("main form")) form.onchange = keepForms;
for (const time of findAll("time")) time.textContent = timeAgo(Number(time.dataset.seconds));
refillForms();
wirePicks();
if (document.querySelector("#tuning")) wireTuning();
