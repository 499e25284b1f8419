// The boards that take input by mouse, touch and keyboard.

import { find } from "../lib/dom.js";
import { game } from "../lib/game.js";
import { loadArt } from "./art.js";
import { MoveEntry } from "./entry.js";
import { listenToKeyboard } from "./keyboard.js";
import { showOffers } from "./offers.js";
import { listenToClicks, listenToPointer } from "./pointer.js";
import { BoardView } from "./view.js";

/**
 * Make the page's `#board` one that takes moves.
 * @param {import("./entry.js").EntryEvents} events
 */
export async function playableBoard(events) {
  const view = new BoardView(find("#board"), await loadArt(game.name));
  const offered = game.look ? showOffers(view, (move) => events.move(move, 0)) : undefined;
  const entry = new MoveEntry(view, { ...events, offered });
  if (view.art.cells) {
    listenToPointer(entry);
    listenToKeyboard(entry);
  }
  return { view, entry };
}

/**
 * A board on which any cell can be picked, with no thought of moves.
 * @param {HTMLElement} holder
 * @param {(cell: number) => void} pick
 */
export async function cellPicker(holder, pick) {
  const view = new BoardView(holder, await loadArt(game.name));
  listenToKeyboard(Object.assign(new MoveEntry(view, { move() {}, note() {} }), { pick }));
  view.element.classList.add("live");
  listenToClicks(view, pick);
  view.element.addEventListener("mousedown", (event) => event.preventDefault());
  return view;
}

/** @type {(pieces: string) => Frame} */
export const bareFrame = (pieces) => ({
  pieces,
  position: "",
  turn: 0,
  idle: 0,
  last: null,
  outcome: null,
});
