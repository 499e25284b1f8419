// The board of the play page, with the evaluation bar and the arrows for candidate moves.

import { drawEvaluation } from "../boards/table.js";
import { percent } from "../lib/format.js";
import { verdictText } from "../lib/game.js";

const MOST_ARROWS = 3;

/**
 * @param {Info} info
 * @returns {import("../boards/marks.js").Arrow[]}
 */
function arrowsFor({ candidates, rollouts }) {
  if (rollouts) {
    const most = Math.max(1, ...candidates.map((it) => it.visits ?? 0));
    return candidates
      .map((it) => ({
        move: it.move,
        strength: (it.visits ?? 0) / most,
        label: percent(it.chance ?? 0.5),
      }))
      .filter((arrow, index) => index === 0 || arrow.strength > 0.02);
  }
  const solved = candidates.filter((it) => it.proven && it.bound === "exact");
  if (solved.length > 1 || solved.length === candidates.length) {
    const isBest = (/** @type {Candidate} */ it) =>
      it.proven === solved[0].proven && it.plies === solved[0].plies;
    return solved.map((it) => ({ move: it.move, strength: Number(isBest(it)), outcome: it }));
  }
  // A score that is only a bound does not rank its move.
  const ranked = candidates.filter((it) => it.bound === "exact").slice(0, MOST_ARROWS);
  return ranked.map(({ move }, rank) => ({
    move,
    strength: rank ? 0.15 : 1,
    label: `${rank + 1}.`,
  }));
}

/**
 * @param {import("./session.js").Session} session
 * @returns {[share?: number, label?: string]}
 */
function evaluation({ thought, frames, ply }) {
  const { outcome } = frames[ply];
  if (outcome) return [outcome.winner === null ? 0.5 : 1 - outcome.winner, "The game is over"];
  if (!thought?.info || Math.abs(ply - thought.ply) > 2) return [];
  const { info, turn } = thought;
  const chance = info.chance ?? 0.5;
  return [turn ? 1 - chance : chance, `Evaluation: ${verdictText(info, turn)}`];
}

/**
 * @param {import("./session.js").Session} session
 * @param {import("../boards/entry.js").MoveEntry} entry
 * @param {boolean} showsArrows
 * @param {string} [advised] A move that the coach points at.
 */
export function drawBoardPanel(session, entry, showsArrows, advised) {
  const { state, frames, ply, thought, preview, pending } = session;
  const { view } = entry;
  if (!state) return;
  const [shown, before] = preview
    ? [preview.frames.at(-1), preview.frames.at(-2)]
    : [frames[ply], frames[ply - 1]];
  if (shown) view.show(shown, before, pending?.hopsShown);
  view.element.classList.toggle("preview", !!preview);
  entry.offer(session.canMove && !preview ? state.legal : []);
  const isAboutShown = showsArrows && !preview && thought?.ply === ply;
  const candidates = isAboutShown && thought.info ? arrowsFor(thought.info) : [];
  // Advice takes the place of the candidates' arrows, but not of their outcomes.
  const outcomes = candidates.map((it) => ({ ...it, strength: 0 }));
  view.setArrows(advised ? [{ move: advised, strength: 1 }, ...outcomes] : candidates);
  drawEvaluation(view, ...evaluation(session));
}
