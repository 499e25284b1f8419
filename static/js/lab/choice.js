import { find, setText } from "../lib/dom.js";

/**
 * Say which move the search on show chose.
 * @param {string} move
 * @param {string} words
 */
export function showChoice(move, words) {
  const place = find("#choice");
  place.dataset.move = move;
  setText(place, words);
}
