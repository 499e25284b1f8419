// "Why not mine?": another move's best line, beside the engine's own.

import { find, html } from "../lib/dom.js";
import { signed, verdictText } from "../lib/format.js";
import { messageOf } from "../lib/http.js";
import { figures } from "../lib/table.js";
import { exhibit } from "./exhibit.js";

/** @typedef {Candidate & {end: Frame, features: Record<string, [number, number]>}} Line */
/** @typedef {{candidates: Line[], titles: Record<string, string>}} Lines */
/** @typedef {{art: import("../boards/art.js").Art, players: string[], turn: number, info: Info}} Searched */

/**
 * @param {import("./question.js").Question} question
 * @param {Searched} searched
 * @param {() => Promise<Lines>} fetchLines
 */
export function offerOtherMoves(question, searched, fetchLines) {
  const section = find("#refutation");
  /** @type {Promise<Lines> | undefined} */
  let lines;
  const choose = async (/** @type {string} */ move) => {
    question.set("mine", move);
    for (const each of buttons) each.ariaPressed = `${each.textContent === move}`;
    lines ??= fetchLines();
    const parts = await lines.then(
      (found) => compare(found, move, searched),
      (error) => [messageOf(error)],
    );
    section.replaceChildren(...parts);
    section.hidden = false;
    section.focus();
  };
  const others = searched.info.candidates
    .slice(1)
    .map((it) => it.move)
    .sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  const buttons = others.map((move) =>
    Object.assign(html("button", { type: "button" }, move), { onclick: () => choose(move) }),
  );
  find("#my-moves").replaceChildren(...(buttons.length ? buttons : ["There is no other move."]));
  section.hidden = true;
  const wanted = question.extras.get("mine");
  if (wanted && others.includes(wanted)) choose(wanted);
}

/**
 * @param {Lines} lines
 * @param {string} move
 * @param {Searched} searched
 */
function compare({ candidates, titles }, move, { art, players, turn, info }) {
  const [best, mine] = [info.move, move].map(
    (wanted) => candidates.find((it) => it.move === wanted) ?? candidates[0],
  );
  const isEqual =
    best.score === mine.score && best.proven === mine.proven && best.plies === mine.plies;
  const gap =
    best.score === null || mine.score === null
      ? ""
      : ` by ${signed(best.score - mine.score).slice(1)}`;
  const reply = mine.pv[1] ? `, because of the reply ${mine.pv[1]}` : "";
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
    `Feature at the end, for ${players[turn]}`,
    `After ${best.move}`,
    `After ${move}`,
    "Change in score",
  ];
  return [
    html(
      "h2",
      {},
      isEqual
        ? `${move} is just as good: the engine kept the first best move that it met.`
        : `${move} is worse than ${best.move}${gap}${reply}.`,
    ),
    html(
      "div",
      { class: "halves" },
      ...[best, mine].map((it) =>
        exhibit(
          art,
          it === best ? `The engine's ${it.move}` : `Your ${move}`,
          verdictText(it, turn, players),
          it,
        ),
      ),
    ),
    best.proven || mine.proven || !rows.length
      ? ""
      : html("div", { class: "scroll", tabindex: 0 }, figures(headings, rows)),
  ];
}
