import { svg } from "../lib/dom.js";

const SQUARES = Array.from({ length: 32 }, (_, index) => index + 1);
const CROWN = "M-21 14-25-12-11-2 0-20 11-2 25-12 21 14Z";

/**
 * Unflipped, Black sits at the bottom, with square 1 at the right.
 * @param {number} square
 * @param {boolean} flipped
 * @returns {import("./art.js").Point}
 */
function center(square, flipped) {
  const row = Math.floor((square - 1) / 4);
  const column = 2 * ((square - 1) % 4) + 1 - (row % 2);
  const [x, y] = [100 * column + 50, 100 * row + 50];
  return flipped ? [x, y] : [800 - x, 800 - y];
}

/** @type {import("./art.js").Art} */
export default {
  name: "checkers",
  size: [800, 800],
  cells: SQUARES.length,
  reach: 50.5,
  sidesFace: true,
  tints: ["last", "selected"],
  center,
  below: (flipped) => [
    svg("rect", { class: "light", width: 800, height: 800 }),
    svg("path", {
      class: "dark",
      d: SQUARES.map((it) => `M${center(it, flipped)}m-50-50h100v100h-100z`).join(""),
    }),
  ],
  above: (flipped) =>
    SQUARES.map((square) => {
      const [x, y] = center(square, flipped);
      return svg("text", { class: "number", x: x - 38, y: y - 40 }, `${square}`);
    }),
  piece: (letter) => [
    svg("circle", { class: "shade", r: 38, cy: 4 }),
    svg("circle", { class: "body", r: 37 }),
    letter === letter.toUpperCase()
      ? svg("path", { class: "crown", d: CROWN })
      : svg("circle", { class: "groove", r: 24 }),
  ],
  cellName: (square) => `Square ${square}`,
  moveOf: (squares) => squares.join("-"),
  cellsOf: (move) => move.split(/[-x]/).map(Number),
  hint: ({ path }) => ({ words: `move the piece on ${path[0]}`, cells: [path[0]] }),
  carrying: {
    forced: (legal) => legal.filter((it) => it.captured.length).map((it) => it.path[0]),
    notes: {
      noCell: "Pieces move diagonally, on the dark squares.",
      noPiece: "That square is empty. Pick a piece first.",
      opposing: "That piece belongs to the other side.",
      stuck: "That piece has no move.",
      forced: "A capture is compulsory: move a ringed piece.",
      unfinished: "The jump has to be finished. Esc takes it back.",
      goOn: "Go on jumping.",
    },
  },
};
