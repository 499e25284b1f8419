// What the puzzle page says beside the board.

import { game, moveText } from "../lib/game.js";

/**
 * @typedef {object} PuzzleState
 * @property {string} id
 * @property {number} round
 * @property {Frame[]} frames The start, and each move so far.
 * @property {LegalFrame[]} legal
 * @property {string} task Empty once the puzzle is over.
 * @property {string} point How the puzzle's idea won, once it is over.
 * @property {boolean} is_missed
 * @property {boolean} is_shown
 * @property {Record<"solved" | "missed" | "difficulty", number>} achievement
 */
/** @typedef {{heading: string, words: string, tone?: "good" | "bad"}} Feedback */

const COMES_BACK = "This one will come back later.";

/**
 * What there is to say when no try is being answered.
 * @param {PuzzleState} state
 * @returns {Feedback}
 */
export function standing({ frames, task, point, round, is_missed, is_shown }) {
  const player = game.players[frames[0].turn];
  const lesson = `${point} ${COMES_BACK}`.trim();
  if (is_shown) return { heading: "The solution", words: lesson };
  if (!task && is_missed)
    return { heading: "Solved, after a miss or a hint", words: lesson, tone: "good" };
  if (!task) return { heading: "Solved!", words: point || "Every move was right.", tone: "good" };
  if (frames.length > 1) {
    const answer = game.players[1 - frames[0].turn];
    const words = `${answer} answers with ${moveText(frames.at(-1)?.last?.move ?? "")}. Keep going.`;
    return { heading: "Right", words, tone: "good" };
  }
  const again = round > 1 ? " You missed this one before." : "";
  return { heading: "Your turn", words: `Find the best move for ${player}.${again}` };
}
