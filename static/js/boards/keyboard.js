// The keyboard on a board: arrows move a cursor that is read out, and Enter picks its cell.

import { html } from "../lib/dom.js";
import { game } from "../lib/game.js";
import { seatOf } from "./art.js";
import { threatWords } from "./threats.js";

/** @type {Record<string, import("./art.js").Point>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {import("./entry.js").MoveEntry} entry */
export function listenToKeyboard(entry) {
  const { view } = entry;
  const board = view.element;
  const reader = html("p", { class: "visually-hidden", "aria-live": "polite" });
  let cursor = 0;
  board.after(reader);
  board.setAttribute("tabindex", "0");
  board.setAttribute("role", "application");
  board.setAttribute("aria-label", `${game.title} board. Arrow keys move, and Enter picks.`);

  const showCursor = () => {
    const letter = view.frame?.pieces[cursor - 1] ?? ".";
    const owner = "xoXO".includes(letter) ? game.players[seatOf(letter)] : letter;
    const piece = ". ".includes(letter) ? "empty" : (game.piece_names[letter] ?? owner);
    const chosen = entry.steps.at(-1) === cursor ? ", chosen" : "";
    const moves = entry.legal.filter(({ last }) => last.path.length > 1 && last.path[0] === cursor);
    const offers = moves.length ? `. Can play ${moves.map((it) => it.last.move).join(" or ")}` : "";
    const marks = threatWords(view, cursor);
    reader.textContent = `${view.art.cellName(cursor)}: ${piece}${chosen}${marks}${offers}`;
    view.setMarks({ cursor: [cursor] });
    entry.hover(cursor);
  };

  /** The nearest cell in a direction. Ties go the same way round, so that up undoes down. */
  const neighbor = (/** @type {import("./art.js").Point} */ [right, down]) => {
    const [x, y] = view.center(cursor);
    let [nearest, cost] = [cursor, Number.POSITIVE_INFINITY];
    for (let cell = 1; cell <= view.art.cells; cell++) {
      const [cellX, cellY] = view.center(cell);
      const along = (cellX - x) * right + (cellY - y) * down;
      const aside = (cellX - x) * down + (cellY - y) * right;
      const price = along + Math.abs(aside) * (right ? 9 : 0.5) + aside / 1000;
      if (along > 0 && price < cost && (down || aside === 0)) [nearest, cost] = [cell, price];
    }
    return nearest;
  };

  board.addEventListener("focus", () => {
    cursor ||= entry.legal[Math.floor(entry.legal.length / 2)]?.last.path[0] ?? 1;
    showCursor();
  });
  board.addEventListener("blur", () => {
    view.setMarks({ cursor: [] });
    entry.hover(null);
  });
  board.addEventListener("keydown", (event) => {
    if (event.key in DIRECTIONS) cursor = neighbor(DIRECTIONS[event.key]);
    else if (event.key === "Enter" || event.key === " ") entry.pick(cursor);
    else return;
    event.preventDefault();
    event.stopPropagation();
    showCursor();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    if (!entry.steps.length) board.blur();
    entry.cancel();
    entry.events.note("");
  });
}
