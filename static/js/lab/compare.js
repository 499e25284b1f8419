// Searches side by side on one position.

import { Chart } from "../lib/chart.js";
import { find, html, setText } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { game } from "../lib/game.js";
import { figures } from "../lib/widgets.js";
import { askAbout, exhibit, exhibitLine, standing } from "./position.js";
import { Question, showChoice } from "./question.js";

const SEARCHES = {
  minimax: "Minimax",
  worst: "Worst order",
  natural: "Natural order",
  engine: "Engine's order",
  best: "Best order",
};
const GUIDES = { full: "b^d", root: "b^(d/2)" };

const effortChart = new Chart(find("#effort-chart"), { x: "Depth", y: "Nodes", logarithmic: true });
const scoreChart = new Chart(find("#score-chart"), {
  x: "Depth",
  y: "Expected result, %",
  height: 220,
});

new Question(async (values, signal) => {
  /** @type {{root: Frame, effort: Record<string, number>[]} & Record<"with" | "without", (Info & {end: Frame})[]>} */
  const answer = await askAbout("compare", values, signal);
  const { effort, root } = answer;
  find("#bench").hidden = false;

  const series = Object.entries({ ...SEARCHES, ...GUIDES }).map(([key, label]) => ({
    label,
    values: effort.map((row) => row[key]),
    dashed: key in GUIDES,
  }));
  const depths = effort.map((row) => row.depth);
  effortChart.show(depths, series);
  const rows = effort.map((row) => [
    `${row.depth}`,
    ...Object.keys(SEARCHES).map((key) => count(row[key])),
  ]);
  find("#effort").replaceChildren(figures(["Depth", ...Object.values(SEARCHES)], rows));
  const stop =
    effort.length < Number(values.depth)
      ? ` It stops at depth ${effort.length}, where minimax ends or its tree gets too large to sort.`
      : "";
  setText(
    "#effort-note",
    `All five find the same value, with quiescence off. Here b, the average number of moves, is ${effort[0].full.toFixed(1)}.${stop} The best order puts the strongest move first, which in an uneven tree is not always the cheapest.`,
  );

  const kinds = /** @type {const} */ ([
    ["with", "Quiescence on"],
    ["without", "Quiescence off"],
  ]);
  scoreChart.show(
    answer.with.map((_, index) => index + 1),
    kinds.map(([key, label]) => ({
      label,
      values: answer[key].map((it) => Math.round(100 * (it.chance ?? 0.5))),
    })),
  );
  const lasts = kinds.map(([key]) => answer[key][answer[key].length - 1]);
  showChoice(lasts[0].move, `With quiescence, it chooses ${lasts[0].move}.`);
  const exhibits = kinds.map(([, label], index) => {
    const [last, rival] = [lasts[index], lasts[1 - index].move];
    const other = last.candidates.find((it) => it.move === rival && rival !== last.move);
    const view = !other?.lead
      ? ""
      : ` It gives ${rival} at most ${other.lead.text}, stopping after ${other.pv.join(" ")}.`;
    const verdict = `${standing(last, root.turn)}, after ${count(last.nodes)} nodes.${view}`;
    return exhibitLine(`${label}: ${last.move}`, verdict, last);
  });
  const words = `The position searched, with ${game.players[root.turn]} to move. Each board below is the end of a best line.`;
  const start = exhibit(root.pieces, "The position searched", html("p", {}, words));
  find("#horizon").replaceChildren(start, ...exhibits);
}).ask();
