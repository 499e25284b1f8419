// "Why not mine?": another move's best line, beside the engine's own.

import { find, html } from "../lib/dom.js";
import { signed } from "../lib/format.js";
import { game } from "../lib/game.js";
import { messageOf, patiently } from "../lib/http.js";
import { figures } from "../lib/table.js";
import { exhibitLine, standing } from "./position.js";
import { WON } from "./walk.js";

/**
 * From search/lab/other_moves.py. The features, the misjudgment and the rest add up to the score.
 * @typedef {object} Account
 * @property {Frame} end
 * @property {Record<string, [number, number]>} features
 * @property {number} misjudgment
 * @property {number} rest
 * @property {Verdict | null} noiseless What the same search finds with no noise, if it had any.
 */
/** @typedef {Candidate & Account} Line */
/** @typedef {{candidates: Line[], titles: Record<string, string>, depth: number, is_new_search: boolean}} Lines */

/**
 * @param {Pick<import("./question.js").Question, "extras" | "set">} question Keeps the move asked about.
 * @param {Info} info
 * @param {number} turn
 * @param {() => Promise<Lines>} fetchLines
 * @param {AbortSignal} signal Says when the search is out of date.
 */
export function offerOtherMoves(question, info, turn, fetchLines, signal) {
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
    for (const each of buttons) each.ariaPressed = `${each.textContent === move}`;
    section.hidden = true;
    try {
      lines ??= patiently(fetchLines, show, signal);
      const found = await lines;
      section.hidden = true;
      show(...compare(found, move, info.move, turn));
    } catch (error) {
      lines = undefined;
      if (!signal.aborted) show(messageOf(error));
    }
  };
  signal.addEventListener("abort", () => {
    section.hidden = true;
  });
  const others = info.candidates
    .map((it) => it.move)
    .filter((it) => it !== info.move)
    .sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  const buttons = others.map((move) =>
    Object.assign(html("button", { type: "button" }, move), { onclick: () => choose(move) }),
  );
  find("#my-moves").replaceChildren(...(buttons.length ? buttons : ["There is no other move."]));
  const wanted = question.extras.get("mine");
  if (wanted && others.includes(wanted)) choose(wanted);
}

/**
 * One scale for scores and proofs: a draw is 0, a quicker win is more, and so is a slower loss.
 * @param {Verdict} line
 */
function worth({ proven, plies, score }) {
  const size = WON - (plies ?? 0);
  return proven ? { win: size, draw: 0, loss: -size }[proven] : (score ?? 0);
}

/**
 * @param {Line} best
 * @param {Line} mine
 */
function judgment(best, mine) {
  const gap = worth(best) - worth(mine);
  const trueGap = best.noiseless && mine.noiseless && worth(best.noiseless) - worth(mine.noiseless);
  if (trueGap !== null && gap >= 0 && (trueGap < 0 || (trueGap === 0 && gap > 0))) {
    const truth = trueGap < 0 ? "better than" : "as good as";
    return `Noise decided. Without its deliberate misjudgments, the engine finds ${mine.move} ${truth} ${best.move}.`;
  }
  if (best.proven === "draw" && mine.proven === "draw")
    return `${mine.move} is just as good: it draws, as ${best.move} does.`;
  if (gap === 0 && [best.proven, mine.proven].includes("draw"))
    return `${mine.move} is just as good: it scores the same as ${best.move}, as a draw does.`;
  if (gap === 0)
    return `${mine.move} is just as good: the engine kept the first best move that it met.`;
  if (gap < 0)
    return `${mine.move} does better than ${best.move}, once every move is searched in full.`;
  if (mine.proven === "win") return `${mine.move} also wins, but later than ${best.move}.`;
  if (best.proven === "loss") return `${mine.move} also loses, and sooner than ${best.move}.`;
  const reply = mine.pv[1] ? `, because of the reply ${mine.pv[1]}` : "";
  return `${mine.move} is worse than ${best.move}${reply}.`;
}

/**
 * Each part of the two scores, in the evaluation's points. Every column adds up to its last row.
 * @param {Line} best
 * @param {Line} mine
 * @param {Record<string, string>} titles
 * @param {number} turn
 */
function accounts(best, mine, titles, turn) {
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
function compare({ candidates, titles, depth, is_new_search }, move, chosen, turn) {
  const [best, mine] = [chosen, move].map(
    (wanted) => candidates.find((it) => it.move === wanted) ?? candidates[0],
  );
  const source = `These figures are from a new search to depth ${depth}, which scores every move exactly.`;
  const exhibits = [best, mine].map((it) =>
    exhibitLine(it === best ? `The engine's ${it.move}` : `Your ${move}`, standing(it, turn), it),
  );
  return [
    html("h2", {}, judgment(best, mine)),
    is_new_search ? html("p", { class: "hint" }, source) : "",
    html("div", { class: "halves" }, ...exhibits),
    best.score === null || mine.score === null ? "" : accounts(best, mine, titles, turn),
  ];
}
