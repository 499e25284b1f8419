// "Why not mine?": another move's best line, beside the engine's own.

import { find, html } from "../lib/dom.js";
import { signed } from "../lib/format.js";
import { game, verdictText } from "../lib/game.js";
import { messageOf, patiently } from "../lib/http.js";
import { figures } from "../lib/table.js";
import { exhibitLine } from "./position.js";
import { WON } from "./walk.js";

/** @typedef {Candidate & {end: Frame, features: Record<string, [number, number]>}} Line */
/** @typedef {{candidates: Line[], titles: Record<string, string>}} Lines */
/** @typedef {{root: {turn: number}, info: Info}} Searched */

/**
 * @param {import("./question.js").Question} question
 * @param {Searched} searched
 * @param {() => Promise<Lines>} fetchLines
 * @param {AbortSignal} signal Says when the search is out of date.
 */
export function offerOtherMoves(question, searched, fetchLines, signal) {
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
      show(...compare(found, move, searched));
    } catch (error) {
      lines = undefined;
      if (!signal.aborted) show(messageOf(error));
    }
  };
  signal.addEventListener("abort", () => {
    section.hidden = true;
  });
  const others = searched.info.candidates
    .slice(1)
    .map((it) => it.move)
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
 * @param {Line} line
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
  const amount = gap < WON / 2 ? ` by ${signed(gap).slice(1)}` : "";
  const reply = mine.pv[1] ? `, because of the reply ${mine.pv[1]}` : "";
  return `${mine.move} is worse than ${best.move}${amount}${reply}.`;
}

/**
 * @param {Lines} lines
 * @param {string} move
 * @param {Searched} searched
 */
function compare({ candidates, titles }, move, { root: { turn }, info }) {
  const [best, mine] = [info.move, move].map(
    (wanted) => candidates.find((it) => it.move === wanted) ?? candidates[0],
  );
  const rows = Object.keys(titles)
    .map((name) => ({ name, gain: mine.features[name][1] - best.features[name][1] }))
    .filter(({ name }) => best.features[name][0] !== mine.features[name][0])
    .sort((a, b) => Math.abs(b.gain) - Math.abs(a.gain))
    .map(({ name, gain }) => [
      titles[name],
      signed(best.features[name][0]),
      signed(mine.features[name][0]),
      signed(gain),
    ]);
  const headings = [
    `Feature at the end, for ${game.players[turn]}`,
    `After ${best.move}`,
    `After ${move}`,
    "Change in score",
  ];
  const exhibits = [best, mine].map((it) =>
    exhibitLine(
      it === best ? `The engine's ${it.move}` : `Your ${move}`,
      verdictText(it, turn),
      it,
    ),
  );
  return [
    html("h2", {}, judgment(best, mine)),
    html("div", { class: "halves" }, ...exhibits),
    best.proven || mine.proven || !rows.length
      ? ""
      : html("div", { class: "scroll", tabindex: 0 }, figures(headings, rows)),
  ];
}
