import { svg } from "../lib/dom.js";
import { PLACING } from "./placing.js";

const CELLS = [1, 2, 3, 4, 5, 6, 7, 8, 9];

/**
 * @param {number} cell
 * @param {boolean} flipped
 * @returns {import("./art.js").Point}
 */
function center(cell, flipped) {
  const index = flipped ? 9 - cell : cell - 1;
  return [100 * (index % 3) + 50, 100 * Math.floor(index / 3) + 50];
}

/** @type {import("./art.js").Art} */
export default {
  ...PLACING,
  name: "tic-tac-toe",
  size: [300, 300],
  cells: CELLS.length,
  moveKeys: [..."123456789"],
  center,
  below: (flipped) => [
    svg("rect", { class: "paper", width: 300, height: 300 }),
    svg("path", { class: "grid", d: "M100 10V290M200 10V290M10 100H290M10 200H290" }),
    ...CELLS.map((cell) => {
      const [x, y] = center(cell, flipped);
      return svg("text", { class: "number", x: x - 39, y: y - 38 }, `${cell}`);
    }),
  ],
  above: () => [],
  piece: (letter) => [
    letter === "x"
      ? svg("path", { class: "stroke", d: "M-22-22 22 22M22-22-22 22" })
      : svg("circle", { class: "stroke", r: 25 }),
  ],
  cellName: (cell) => `Cell ${cell}`,
  moveOf: ([cell]) => `${cell}`,
  cellsOf: (move) => [Number(move)],
  captionAt: ([x, y]) => [x, y + 38],
  arrival: () => [[{ opacity: 0 }, { opacity: 1 }], 160],
};
