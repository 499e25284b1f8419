// The tables under the picture: a row for each depth, or for each move.

import { find, findAll, html, setText } from "../lib/dom.js";
import { compact, count, duration, percent } from "../lib/format.js";
import { game, provenText } from "../lib/game.js";
import { isUserPlayer } from "./code.js";
import { drawLine } from "./lines.js";
import { scoreText, withDraws } from "./scores.js";

/**
 * A list of moves is a line that can be pointed at. A share fills that much of the second cell.
 * @typedef {{key: string, cells: (string | string[])[], kind?: string, share?: number}} Row
 */

/**
 * Rows stay in the page for as long as they are wanted, since the pointer may be on one.
 * @param {string} selector
 * @param {Row[]} rows
 */
function drawRows(selector, rows) {
  const body = find(selector, HTMLTableSectionElement);
  const old = new Map([...body.rows].map((it) => [it.dataset.key, it]));
  for (const [key, row] of old) if (!rows.some((it) => it.key === key)) row.remove();
  for (const [index, { key, cells, kind = "", share }] of rows.entries()) {
    const row = old.get(key) ?? html("tr", { "data-key": key }, ...cells.map(() => html("td")));
    row.className = kind;
    if (share !== undefined) row.style.setProperty("--share", percent(share));
    for (const [column, content] of cells.entries()) {
      const cell = row.cells[column];
      cell.classList.toggle("line", typeof content !== "string");
      if (typeof content !== "string") drawLine(cell, content);
      else {
        delete cell.dataset.line;
        setText(cell, content);
      }
    }
    if (body.rows[index] !== row) body.insertBefore(row, body.rows[index] ?? null);
  }
}

/** @param {[number, number]} range */
function solverText([low, high]) {
  return low === high ? "best move solved" : `${high - low + 1} results still possible`;
}

/** @param {Candidate} candidate */
const winRate = ({ visits, chance }) => (visits ? percent(chance ?? 0.5) : "not tried");

/** @param {Info} info */
const work = (info) => [info.nodes ? compact(info.nodes) : "–", duration(info.seconds)];

/**
 * @param {Thought} thought
 * @param {SearchView} view
 * @param {boolean} isRunning
 * @returns {Row[]} The deepest first.
 */
function depthRows({ turn, own }, { depths, info }, isRunning) {
  // The solver reports each time that it narrows the outcome, and its last report says it all.
  const solved = depths.findLast((it) => it.solver_range);
  const shown = depths.filter((it) => !it.solver_range || (it === solved && !isRunning));
  /** @type {Row[]} */
  const rows = shown.map((it) => {
    const isShownAbove = it === shown.at(-1) && `${it.pv}` === `${info?.pv}`;
    const [label, score, line] = it.solver_range
      ? ["solver", "", solverText(it.solver_range)]
      : [`${it.depth}`, scoreText(it, turn), isShownAbove ? "shown above" : it.pv];
    return { key: `${depths.indexOf(it)}`, cells: [label, score, ...work(it), line] };
  });
  // A player of one's own may report a score with no depth, and tells nothing of what comes next.
  if (info && isUserPlayer(own)) {
    const cells = ["–", scoreText(info, turn), ...work(info), "shown above"];
    if (!info.depth && (info.score !== null || info.proven)) rows.push({ key: "only", cells });
  } else if (isRunning && info) {
    const [label, doing] = info.solver_range
      ? ["solver", solverText(info.solver_range)]
      : [`${info.depth + 1}`, "searching"];
    rows.push({ key: "next", kind: "in-progress", cells: [label, "…", ...work(info), doing] });
  }
  return rows.reverse();
}

/**
 * @param {Thought} thought
 * @param {SearchView} view
 * @param {boolean} isRunning
 */
export function drawTables(thought, view, isRunning) {
  const { turn } = thought;
  const { candidates = [], table_hits: hits = 0, table_cuts: cuts = 0 } = view.info ?? {};
  for (const heading of findAll(".whose-score")) setText(heading, `${game.players[turn]}'s score`);
  drawRows("#depth-rows", depthRows(thought, view, isRunning));

  const exact = withDraws(candidates).filter((it) => it.bound === "exact");
  find("#top-moves").hidden =
    exact.length < 2 || (!!view.depths.length && thought.purpose === "move");
  drawRows(
    "#top-moves tbody",
    exact.map((it) => ({ key: it.move, cells: [it.move, scoreText(it, turn), it.pv] })),
  );

  const visited = candidates.filter((it) => it.visits !== null);
  const most = Math.max(1, ...visited.map((it) => it.visits ?? 0));
  const hasPriors = visited.some((it) => it.prior !== null);
  find("#visits").classList.toggle("without-prior", !hasPriors);
  drawRows(
    "#visit-rows",
    visited.map((it) => ({
      key: it.move,
      share: (it.visits ?? 0) / most,
      cells: [
        [it.move],
        count(it.visits ?? 0),
        it.prior === null ? "" : percent(it.prior),
        it.proven ? provenText(it, turn) : winRate(it),
      ],
    })),
  );

  find("#table-counts").hidden = !hits;
  setText("#table-counts > :last-child", `${count(hits)} hits, ${count(cuts)} cuts`);
}
