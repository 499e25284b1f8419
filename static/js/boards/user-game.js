// The art of any game that a user wrote: a plain grid, or else the text that its positions print.
// Nothing here knows what its moves mean. The server guesses each one's cells from what it changes.

import { svg } from "../lib/dom.js";
import { seatOf } from "./art.js";
import { PLACING } from "./placing.js";

/** @typedef {import("./art.js").Art} Art */

const [LETTER_WIDTH, LINE_HEIGHT, FONT_SIZE, MARGIN] = [0.62, 1.35, 40, 40];
const LAST_MOVE = /\s*(?:"(?:[^"]|"")+"|\S+)$/;

/**
 * @param {GameLook} look
 * @returns {Art}
 */
export default function userGameArt(look) {
  /** @type {Route[]} */
  let legal = [];
  let offeredOn = "";
  const [columns, rows] = look.has_grid ? look.size : [0, 0];
  const columnOf = (/** @type {number} */ cell) => (cell - 1) % columns;
  const rowOf = (/** @type {number} */ cell) => Math.floor((cell - 1) / columns);

  /** Where a move is a column's number, any cell of the column will do. */
  const isColumn = (/** @type {Route} */ { move, path }) =>
    path.length === 1 && [0, 1].includes(Number(move) - columnOf(path[0]));

  return {
    name: "user-game",
    cells: columns * rows,
    reach: 50,
    center: (cell) => [100 * columnOf(cell) + 50, 100 * rowOf(cell) + 50],
    above: () => [],
    piece,
    tints: ["last", "selected"],
    cellName: (cell) => `Row ${rowOf(cell) + 1}, column ${columnOf(cell) + 1}`,
    before: (position) => position.replace(LAST_MOVE, ""),
    captionAt: look.is_carried ? undefined : ([x, y]) => [x, y + 36],
    learn(routes, pieces) {
      if (routes.length) [legal, offeredOn] = [routes, pieces];
    },
    moveOf(cells) {
      const isByColumn = cells.length === 1 && legal.every(isColumn);
      const fitting = legal.filter(({ path }) =>
        isByColumn ? columnOf(path[0]) === columnOf(cells[0]) : `${path}` === `${cells}`,
      );
      return fitting.length === 1 ? fitting[0].move : "";
    },
    cellsOf: (move, pieces) =>
      (pieces === offeredOn && legal.find((it) => it.move === move)?.path) || [],
    hint(best, routes) {
      const { words, cells } = PLACING.hint(best, routes);
      return { words, cells: cells.filter(Boolean) };
    },
    carrying: look.is_carried ? CARRYING : undefined,
    ...(look.has_grid ? onGrid(columns, rows) : asText(look.size)),
  };
}

/** @type {import("./art.js").Carrying} */
const CARRYING = {
  forced: () => [],
  notes: {
    noCell: "",
    noPiece: "Pick one of your pieces, or a move from the list.",
    opposing: "That piece is not yours.",
    stuck: "That piece has no move on the board.",
    forced: "",
    unfinished: "",
    goOn: "",
  },
};

/** @param {string} letter */
function piece(letter) {
  if (letter === " ") return [];
  if (letter === "-" || letter === "|") {
    return [svg("path", { class: "bar", d: letter === "-" ? "M-70 0H70" : "M0-70V70" })];
  }
  if (!"xoXO".includes(letter)) return [svg("text", { class: "letter" }, letter)];
  const sign = seatOf(letter)
    ? svg("circle", { class: "sign", r: 13 })
    : svg("path", { class: "sign", d: "M-11-11 11 11M11-11-11 11" });
  const crown = "XO".includes(letter) ? [svg("circle", { class: "crown", r: 28 })] : [];
  return [svg("circle", { class: "body", r: 38 }), sign, ...crown];
}

/**
 * @param {number} columns
 * @param {number} rows
 * @returns {Pick<Art, "size" | "below">}
 */
function onGrid(columns, rows) {
  const [width, height] = [100 * columns, 100 * rows];
  const lines = (/** @type {number} */ count, /** @type {(at: number) => string} */ line) =>
    Array.from({ length: count - 1 }, (_, index) => line(100 * (index + 1))).join("");
  const d = lines(columns, (x) => `M${x} 0V${height}`) + lines(rows, (y) => `M0 ${y}H${width}`);
  return {
    size: [width, height],
    below: () => [
      svg("rect", { class: "paper", width, height }),
      svg("path", { class: "grid", d }),
    ],
  };
}

/**
 * @param {[number, number]} first The columns and lines of the first position.
 * @returns {Pick<Art, "size" | "below" | "whole">}
 */
function asText([columns, rows]) {
  const width = Math.max(600, FONT_SIZE * LETTER_WIDTH * columns + 2 * MARGIN);
  const height = Math.max(width / 2, FONT_SIZE * LINE_HEIGHT * rows + 2 * MARGIN);
  return {
    size: [width, height],
    below: () => [svg("rect", { class: "page", width, height, rx: 10 })],
    whole(text) {
      const lines = text.split("\n");
      const across = LETTER_WIDTH * Math.max(columns, ...lines.map((it) => it.length));
      const down = LINE_HEIGHT * Math.max(rows, lines.length);
      const size = Math.min(FONT_SIZE, (width - MARGIN) / across, (height - MARGIN) / down);
      const [x, top] = [(width - size * across) / 2, (height - size * down) / 2];
      return lines.map((line, index) => {
        const y = top + size * LINE_HEIGHT * (index + 0.5);
        return svg("text", { class: "printed", x, y, "font-size": size }, line);
      });
    },
  };
}
