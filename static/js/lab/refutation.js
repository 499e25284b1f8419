// "Why not mine?": another move's best line, beside the engine's.

import { find, html } from "../lib/dom.js";
import { signed } from "../lib/format.js";
import { game, provenText } from "../lib/game.js";
import { messageOf, patiently } from "../lib/http.js";
import { figures } from "../lib/widgets.js";
import { exhibitLine, standing } from "./position.js";

/**
 * From webapp/pages/lab/other_moves.py. The features, the misjudgment and the rest add up to the
 * score. Only a search that scores its moves has them.
 * @typedef {object} Breakdown
 * @property {Frame} end
 * @property {Verdict | null} proof How the move ends with best play, if that is known.
 * @property {{heading: string, notes: string[]}} answer Why it was not the engine's move.
 * @property {Record<string, [number, number]>} features
 * @property {number} misjudgment
 * @property {number} rest
 */
/** @typedef {Candidate & Breakdown} Line */
/** @typedef {{candidates: Line[], titles: Record<string, string>}} Lines */

/**
 * @param {Pick<import("./question.js").Question, "extras" | "set">} question Keeps the move asked about.
 * @param {{chosen: string, moves: string[], turn: number}} choice
 * @param {() => Promise<Lines>} fetchLines
 * @param {AbortSignal} signal Says when the search is out of date.
 */
export function offerOtherMoves(question, { chosen, moves, turn }, fetchLines, signal) {
  const section = find("#refutation");
  /** @type {Promise<Lines> | undefined} One answer serves every move. */
  let lines;
  const show = (/** @type {(Node | string)[]} */ ...parts) => {
    section.replaceChildren(...parts);
    if (!section.hidden) return;
    section.hidden = false;
    section.focus();
  };
  const choose = async (/** @type {string} */ move) => {
    if (signal.aborted) return;
    question.set("mine", move);
    for (const each of buttons) each.ariaPressed = `${each.value === move}`;
    section.hidden = true;
    try {
      lines ??= patiently(fetchLines, show, signal);
      const found = await lines;
      section.hidden = true;
      show(...compare(found, move, chosen, turn));
    } catch (error) {
      lines = undefined;
      if (!signal.aborted) show(messageOf(error));
    }
  };
  signal.addEventListener("abort", () => {
    section.hidden = true;
  });
  const others = moves
    .filter((it) => it !== chosen)
    .sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  const buttons = others.map((move) => html("button", { type: "button", value: move }, move));
  for (const each of buttons) each.onclick = () => choose(each.value);
  find("#my-moves").replaceChildren(...(buttons.length ? buttons : ["There is no other move."]));
  const wanted = question.extras.get("mine");
  if (wanted && others.includes(wanted)) choose(wanted);
}

/**
 * Each part of the two scores, in the evaluation's points. Every column adds up to its last row.
 * @param {Line} best
 * @param {Line} mine
 * @param {Record<string, string>} titles
 * @param {number} turn
 */
function breakdownTable(best, mine, titles, turn) {
  /** @type {(title: string, read: (line: Line) => number) => {title: string, points: number[]}} */
  const part = (title, read) => ({
    title,
    points: [read(best), read(mine), read(mine) - read(best)],
  });
  const features = Object.keys(titles).map((name) =>
    part(titles[name], (it) => it.features[name][1]),
  );
  const isSame = (/** @type {{points: number[]}} */ it) => Math.abs(it.points[2]) < 0.005;
  const same = features.filter(isSame).reduce((sum, it) => sum + it.points[0], 0);
  const parts = [
    ...features
      .filter((it) => !isSame(it))
      .sort((a, b) => Math.abs(b.points[2]) - Math.abs(a.points[2])),
    part("Features that are equal", () => same),
    part("Misjudgment, on purpose", (it) => it.misjudgment),
    part("Not seen at the line's end", (it) => it.rest),
  ].filter(({ points }) => points.some((it) => Math.abs(it) >= 0.005));
  const rows = [...parts, part("Score", (it) => it.score ?? 0)].map(({ title, points }) => [
    title,
    ...points.map(signed),
  ]);
  const headings = [`Points for ${game.players[turn]}`, best.move, mine.move, "Change"];
  return html("div", { class: "scroll whole", tabindex: 0 }, figures(headings, rows, parts.length));
}

/**
 * @param {Lines} lines
 * @param {string} move
 * @param {string} chosen
 * @param {number} turn
 */
function compare({ candidates, titles }, move, chosen, turn) {
  const [best, mine] = [chosen, move].map(
    (wanted) => /** @type {Line} */ (candidates.find((it) => it.move === wanted)),
  );
  const exhibits = [best, mine].map((it) =>
    exhibitLine(it === best ? `The engine's ${chosen}` : `Your ${move}`, worth(it, turn), it),
  );
  const hasBreakdown = [best, mine].every((it) => it.features && it.score !== null);
  return [
    html("h2", {}, mine.answer.heading),
    mine.answer.notes.length ? html("p", {}, mine.answer.notes.join(" ")) : "",
    html("div", { class: "halves" }, ...exhibits),
    hasBreakdown ? breakdownTable(best, mine, titles, turn) : "",
  ];
}

/**
 * @param {Line} line
 * @param {number} turn
 */
function worth(line, turn) {
  if (line.proven) return provenText(line, turn);
  const estimate = line.lead ? `Estimate: ${standing(line, turn)}.` : "";
  const result = line.proof ? `With best play: ${provenText(line.proof, turn)}.` : "";
  return `${estimate} ${result}`.trim() || "Not settled";
}
