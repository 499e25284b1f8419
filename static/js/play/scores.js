// Picks the wording of a score for its place. The server words it for the side that searches.

import { percent } from "../lib/format.js";
import { game, provenText } from "../lib/game.js";

/** @param {GameVerdict} verdict Its lead is named for the side that has it. */
export function leaderText({ lead, chance }) {
  if (!lead) return "";
  if (typeof lead === "string") return `${game.players[0]} ${lead}`;
  if (lead.value === (lead.unit === "%" ? 50 : 0)) return lead.text;
  return chance < 0.5 ? `${game.players[1]} ${lead.opposite}` : `${game.players[0]} ${lead.text}`;
}

/**
 * From the first player's view.
 * @param {Verdict} found
 * @param {number} turn
 */
export function scoreText(found, turn) {
  if (found.proven) return provenText(found, turn);
  if (found.lead) return turn ? found.lead.opposite : found.lead.text;
  // Rounded first, so that the two sides' shares add up.
  const share = Math.round(100 * (found.chance ?? 0.5)) / 100;
  return percent(turn ? 1 - share : share);
}

/**
 * For the side that would play it. Of a move that it has dropped, a search knows only a bound.
 * @param {Candidate} candidate
 * @param {boolean} isPast A count of moves from before the last would disagree with the verdict's.
 */
function tagText(candidate, isPast) {
  const { proven, plies, bound } = candidate;
  const sign = { upper: "≤", lower: "≥", exact: "" }[bound ?? "exact"];
  if (!proven) return sign + (candidate.lead?.figure ?? percent(candidate.chance ?? 0.5));
  if (proven === "draw") return `${sign}draw`;
  const result = proven === "win" ? "wins" : "loses";
  // Where a side may move twice running, plies cannot be counted as moves.
  if (!sign)
    return plies && !isPast && !game.look ? `${result} in ${Math.ceil(plies / 2)}` : result;
  return (proven === "win") === (bound === "lower") ? result : "";
}

/**
 * @param {Candidate[]} candidates
 * @param {boolean} isPast Whether the move that they compete for has been made.
 * @returns {import("../boards/plan.js").Tag[]}
 */
export function tagsOf(candidates, isPast) {
  const most = Math.max(1, ...candidates.map((it) => it.visits ?? 0));
  return candidates
    .filter((it) => it.proven || it.score !== null || it.visits)
    .map((it, rank) => ({
      move: it.move,
      text: tagText(it, isPast),
      kind: [rank ? "" : "best", it.proven && it.bound === "exact" ? "outcome" : ""].join(" "),
      strength: it.visits ? it.visits / most : Number(!rank),
    }))
    .filter((it) => it.text);
}
