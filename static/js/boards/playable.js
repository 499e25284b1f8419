import { find } from "../lib/dom.js";
import { loadArt } from "./art.js";
import { MoveEntry } from "./entry.js";
import { listenToKeyboard } from "./keyboard.js";
import { listenToPointer } from "./pointer.js";
import { BoardView } from "./view.js";

/**
 * Make the page's `#board` one that takes moves by mouse, touch and keyboard.
 * @param {GameFacts} game
 * @param {import("./entry.js").EntryEvents} events
 */
export async function playableBoard(game, events) {
  const view = new BoardView(find("#board"), await loadArt(game.name));
  const entry = new MoveEntry(view, events);
  listenToPointer(entry);
  listenToKeyboard(entry, game);
  return { view, entry };
}
