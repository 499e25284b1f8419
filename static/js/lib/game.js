// The game that this page is about, and words for how it stands.

import { pageData } from "./dom.js";
import { percent, signed } from "./format.js";

/** @type {GameFacts} */
export const game = pageData().game;
/** What an address calls the two sides. */
export const SEATS = ["first", "second"];

/** @param {string} move As it stands in a sentence, such as `column 4`. */
export const moveText = (move) => game.move_words.replace("{}", () => move);

/**
 * Who is ahead, and by how much. A proven win is counted in the winner's moves.
 * @param {Verdict} verdict
 * @param {number} turn Who is to move.
 */
export function verdictText({ proven, plies, score, chance }, turn) {
  if (proven === "draw") return "Draw";
  if (proven) {
    const winner = game.players[proven === "win" ? turn : 1 - turn];
    if (!plies) return `${winner} wins`;
    // A user's game may have extra turns, so half of the plies need not be the winner's.
    const count = game.look ? `${plies} ${plies === 1 ? "ply" : "plies"}` : Math.ceil(plies / 2);
    return `${winner} wins in ${count}`;
  }
  const lead = score ?? (chance ?? 0.5) - 0.5;
  if (lead === 0) return "Even";
  const leader = game.players[lead > 0 ? turn : 1 - turn];
  return `${leader} ${score === null ? percent(0.5 + Math.abs(lead)) : signed(Math.abs(lead))}`;
}

/** @param {NonNullable<Frame["outcome"]>} outcome */
export function outcomeText({ winner, reason }) {
  return `${winner === null ? "Draw" : `${game.players[winner]} wins`}: ${reason}`;
}

/** @param {Info} info An exact answer's depth is how long the game lasts, which no row reached. */
export function isDepthOfProof({ source, depth, solver_range: range }) {
  return source !== "search" && depth > 0 && (!range || range[0] === range[1]);
}
