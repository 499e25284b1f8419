// One run: its progress, plots, result and games.

import { leaveFor, once } from "../lib/actions.js";
import { Chart } from "../lib/chart.js";
import { button, find, html, pageData, setText } from "../lib/dom.js";
import { capitalized, count } from "../lib/format.js";
import { game } from "../lib/game.js";
import { call } from "../lib/http.js";
import { errorLine, figures } from "../lib/widgets.js";
import { drawMatch, followRun, tryFeatures } from "./match-panel.js";
import { drawStandings, playerName } from "./standings.js";

const GAMES_PER_PAGE = 20;

/** @type {{address: string, is_owner: boolean}} */
const { address, is_owner: isOwner } = pageData();
const api = `/api${address}`;
/** @type {Iteration[]} */
const iterations = [];
/** @type {Chart[]} */
let charts = [];
/** @type {RunView} */
let run;
let page = 0;
let gamesShown = "";
/** The weights that "Saved as" speaks of. Tuning may since have gone on. */
let savedWeights = "";

const error = errorLine(find("#run-error"));

function drawSaved() {
  const isSaved = JSON.stringify(run.weights) === savedWeights;
  button("save").disabled = isSaved;
  find("#saved").hidden = !isSaved;
}

function drawCharts() {
  if (!charts.length) {
    charts = [
      new Chart(find("#fitness-chart"), { x: "Iteration", y: "Share of the points", height: 220 }),
      new Chart(find("#details-chart"), { x: "Iteration", y: "Value", height: 220 }),
      new Chart(find("#weights-chart"), { x: "Iteration", y: "Weight", height: 300 }),
    ];
    find("#no-plots").remove();
  }
  const xs = iterations.map((it) => it.iteration);
  const seriesOf = (/** @type {"details" | "weights"} */ part) =>
    Object.keys(iterations[0][part]).map((name) => ({
      label: run.titles?.[name] ?? name,
      values: iterations.map((it) => it[part][name]),
    }));
  charts[0].show(xs, [{ label: "Fitness", values: iterations.map((it) => it.fitness) }]);
  charts[1].show(xs, seriesOf("details"));
  charts[2].show(xs, seriesOf("weights"));
  const names = new Intl.ListFormat("en").format(Object.keys(iterations[0].details));
  setText("#details-title", capitalized(names));
}

/** @param {TrialView} trial */
function drawTrial({ fitted, notes, time, sentence }) {
  // A match shows the sentence itself, but there is none if no feature got a weight.
  find("#trial-sentence").hidden = !!run.weights;
  setText("#trial-sentence", run.weights ? "" : sentence);
  const weighed = Object.entries(fitted).filter(([, weight]) => weight);
  const lines = [
    ...weighed.map(([name, weight]) => `${name} gets a weight of ${weight}.`),
    ...notes,
  ];
  if (time) lines.push(`Each side has ${+(1000 * time).toFixed(1)} ms a move.`);
  const list = find("#trial-notes");
  if (list.children.length !== lines.length)
    list.replaceChildren(...lines.map((it) => html("li", {}, it)));
}

function drawGames() {
  find("#games").hidden = !run.games;
  setText("#games-title", `${count(run.games)} games`);
  button("earlier").disabled = page === 0;
  button("later").disabled = (page + 1) * GAMES_PER_PAGE >= run.games;
  if (gamesShown === `${page} ${run.page.length}`) return;
  gamesShown = `${page} ${run.page.length}`;
  const rows = run.page.map((it) => [
    html("a", { href: `${address}/games/${it.number}` }, `Game ${it.number}`),
    ...it.players.map(playerName),
    it.result,
  ]);
  find("#game-rows").replaceChildren(figures(["Replay", ...game.players, "Result"], rows));
}

/** @param {RunView} latest */
function show(latest) {
  run = latest;
  const news = run.iterations.filter((it) => it.number > iterations.length);
  iterations.push(...news);
  const { doing = "Playing" } = run;
  const turns = run.others ? `, in turns with ${count(run.others)} more` : "";
  setText("#run-status", run.status === "running" ? doing + turns : capitalized(run.status));
  find("#run-share", HTMLProgressElement).value = run.status === "finished" ? 1 : run.share;
  if (run.error) setText("#run-error", run.error);
  else error.clear();
  const isLive = ["running", "paused"].includes(run.status);
  button("pause").hidden = !isOwner || run.status !== "running";
  // A trial is of one version of its file, and the usual way to mend a failure is to change that.
  const mayResume = run.status === "paused" || (run.status === "failed" && !run.code);
  button("resume").hidden = !isOwner || !mayResume;
  button("again").hidden = !isOwner || isLive || !run.code;
  button("cancel").hidden = !isOwner || !isLive;
  button("delete").hidden = !isOwner || isLive;
  const hasResult = run.trial ? run.weights : iterations.length;
  find("#result-actions").hidden = !hasResult || run.status === "running";
  drawSaved();
  drawMatch(run.match, run.status, run.trial?.sentence);
  if (run.trial) drawTrial(run.trial);
  if (news.length) drawCharts();
  if (run.table) drawStandings(run.table);
  drawGames();
}

const refresh = followRun(() => `${api}?after=${iterations.length}&page=${page}`, show, error.show);

/** @param {string} action */
async function steer(action) {
  if (action === "again" && run.code) return tryFeatures(run.code);
  if (action !== "delete") return call("POST", api, { action }).then(refresh);
  if (!confirm("Delete this run and its games?")) return;
  await call("DELETE", api);
  await leaveFor(`/arena/${game.name}`);
}

// These buttons take each other's places, so they are one action: a double click on Pause would
// otherwise end on Resume.
find("#steering").onclick = once((event) => {
  if (event?.target instanceof HTMLButtonElement) return steer(event.target.id);
});
for (const [name, change] of Object.entries({ earlier: -1, later: 1 })) {
  button(name).onclick = () => {
    page = Math.max(0, Math.min(page + change, Math.ceil(run.games / GAMES_PER_PAGE) - 1));
    refresh();
  };
}
button("save").onclick = once(async () => {
  const { weights, origin } = run;
  const message = { weights, origin, may_rename: true };
  const { name } = (await call("POST", `/api/weights/${game.name}/sets`, message)).weights;
  const href = `/weights/${game.name}?${new URLSearchParams({ weights: name })}`;
  find("#saved").replaceChildren("Saved as ", html("a", { href }, name));
  savedWeights = JSON.stringify(weights);
  drawSaved();
});
button("play-against").onclick = once(() =>
  leaveFor(`/play/${game.name}?${new URLSearchParams({ weights: JSON.stringify(run.weights) })}`),
);
// A run that is not going on may be steered from another tab.
addEventListener("focus", () => refresh());
refresh();
