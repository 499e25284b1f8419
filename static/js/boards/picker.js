import { loadArt } from "./art.js";
import { MoveEntry } from "./entry.js";
import { listenToKeyboard } from "./keyboard.js";
import { listenToClicks } from "./pointer.js";
import { BoardView } from "./view.js";

/**
 * A board on which any cell can be picked, by mouse, touch or keyboard, with no thought of moves.
 * @param {HTMLElement} holder
 * @param {GameFacts} game
 * @param {(cell: number) => void} pick
 */
export async function cellPicker(holder, game, pick) {
  const view = new BoardView(holder, await loadArt(game.name));
  const entry = Object.assign(new MoveEntry(view, { move: () => {}, note: () => {} }), { pick });
  listenToKeyboard(entry, game);
  view.element.classList.add("live");
  listenToClicks(view, pick);
  view.element.addEventListener("mousedown", (event) => event.preventDefault());
  return view;
}

/**
 * @param {string} pieces
 * @returns {Frame}
 */
export function bareFrame(pieces, turn = 0) {
  return { pieces, position: "", turn, idle: 0, last: null, outcome: null };
}
