// A search's scores in words. The server gives them for the side that searches.

import { percent } from "../lib/format.js";
import { game, verdictText } from "../lib/game.js";

/** @param {string} lead "62%" or "+0.3 men", which the other side sees as "38%" or "−0.3 men". */
export function opposite(lead) {
  return lead
    .replace(/\d+(\.\d)?(?=%)/, (share, tenth) => (100 - Number(share)).toFixed(tenth ? 1 : 0))
    .replace(/^[+−]/, (sign) => (sign === "+" ? "−" : "+"));
}

/** @param {Verdict} found */
const leadOf = (found) => found.lead ?? percent(found.chance ?? 0.5);

/**
 * From the first player's view.
 * @param {Verdict} found
 * @param {number} turn
 */
export function scoreText(found, turn) {
  if (found.proven) return verdictText(found, turn);
  return turn ? opposite(leadOf(found)) : leadOf(found);
}

/**
 * For the side that would play it. Of a move that it has dropped, a search knows only a bound.
 * @param {Candidate} candidate
 * @param {boolean} isPast A count of moves from before the last would disagree with the verdict's.
 */
function standingText(candidate, isPast) {
  const { proven, plies, bound } = candidate;
  const sign = { upper: "≤", lower: "≥", exact: "" }[bound ?? "exact"];
  if (!proven) return sign + leadOf(candidate).split(" ")[0];
  if (proven === "draw") return `${sign}draw`;
  const result = proven === "win" ? "wins" : "loses";
  // Where a side may move twice running, plies cannot be counted as moves.
  if (!sign) return plies && !isPast && !game.own ? `${result} in ${Math.ceil(plies / 2)}` : result;
  return (proven === "win") === (bound === "lower") ? result : "";
}

/**
 * @param {Candidate[]} candidates
 * @param {boolean} isPast Whether the move that they compete for has been made.
 * @returns {import("../boards/plan.js").Standing[]}
 */
export function standingsOf(candidates, isPast) {
  const most = Math.max(1, ...candidates.map((it) => it.visits ?? 0));
  return candidates
    .filter((it) => it.proven || it.score !== null || it.visits)
    .map((it, rank) => ({
      move: it.move,
      text: standingText(it, isPast),
      kind: [rank ? "" : "best", it.proven && it.bound === "exact" ? "outcome" : ""].join(" "),
      strength: it.visits ? it.visits / most : Number(!rank),
    }))
    .filter((it) => it.text);
}
