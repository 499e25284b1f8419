import { svg } from "../lib/dom.js";
import { PLACING } from "./placing.js";

const [COLUMNS, ROWS] = [7, 6];
const [MARGIN, HEADROOM, HOLE] = [12, 56, 41];
const [WIDTH, HEIGHT] = [100 * COLUMNS + 2 * MARGIN, 100 * ROWS + 2 * MARGIN + HEADROOM];
const CELLS = Array.from({ length: COLUMNS * ROWS }, (_, index) => index + 1);

/** @param {number} cell */
const columnOf = (cell) => (cell - 1) % COLUMNS;
/** @param {number} cell */
const rowOf = (cell) => Math.floor((cell - 1) / COLUMNS);

/**
 * Stones cannot fall upward, so flipping shows the board from behind.
 * @param {number} cell
 * @param {boolean} flipped
 * @returns {import("./art.js").Point}
 */
function center(cell, flipped) {
  const column = flipped ? COLUMNS - 1 - columnOf(cell) : columnOf(cell);
  return [MARGIN + 100 * column + 50, HEIGHT - MARGIN - 100 * rowOf(cell) - 50];
}

/** The front of the rack, with a hole for each cell. */
function rack() {
  const [right, bottom] = [WIDTH - 16, HEIGHT - 16];
  const outline = `M16 ${HEADROOM}H${right}q16 0 16 16V${bottom}q0 16-16 16H16q-16 0-16-16V${HEADROOM + 16}q0-16 16-16Z`;
  const holes = CELLS.map((cell) => {
    const [x, y] = center(cell, false);
    return `M${x - HOLE} ${y}a${HOLE} ${HOLE} 0 1 0 ${2 * HOLE} 0a${HOLE} ${HOLE} 0 1 0 ${-2 * HOLE} 0`;
  }).join("");
  return [
    svg("path", { class: "rack", d: outline + holes, "fill-rule": "evenodd" }),
    svg("path", { class: "rim", d: holes }),
  ];
}

/** @param {number} seat Its shape is that of the groove in the side's stones. */
const sign = (seat) =>
  svg(
    "g",
    { class: `sign seat-${seat}` },
    seat ? svg("path", { d: "M0-21 21 0 0 21-21 0Z" }) : svg("circle", { r: 17 }),
    svg("path", { class: "bang", d: "M0-8V1M0 8.5v.1" }),
  );

/** @param {number} seat Stripes across a hole. They lean the other way for the other side. */
function stripes(seat) {
  const chords = [-30, -15, 0, 15, 30].map((x) => {
    const half = Math.sqrt((HOLE - 2) ** 2 - x ** 2);
    return `M${x} ${-half}V${half}`;
  });
  const transform = `rotate(${seat ? -45 : 45})`;
  return svg("path", { class: `stripes seat-${seat}`, d: chords.join(""), transform });
}

/** @type {import("./art.js").MarksArt} */
const marks = {
  sign,
  // The middle of the hole is left to the engine's rings.
  threat: (seats) => [
    ...seats.map(stripes),
    ...seats.map((seat) =>
      svg("g", { transform: `translate(${seat ? 27 : -27} -27)` }, sign(seat)),
    ),
  ],
  favored: (cells) =>
    cells.flatMap((own, seat) =>
      own
        .filter((cell) => columnOf(cell) === 0)
        .map((cell) =>
          svg(
            "g",
            { class: `favored seat-${seat}`, transform: `translate(0 ${center(cell, false)[1]})` },
            svg("path", { d: "M0-22h13q8 0 8 8v28q0 8-8 8H0Z" }),
            svg("text", { x: 10 }, `${rowOf(cell) + 1}`),
          ),
        ),
    ),
};

/** @type {import("./art.js").Art} */
export default {
  ...PLACING,
  name: "connect-four",
  size: [WIDTH, HEIGHT],
  cells: CELLS.length,
  moveKeys: [..."1234567"],
  center,
  below: (flipped) => [
    svg("rect", {
      class: "well",
      x: MARGIN,
      y: HEADROOM + MARGIN,
      width: 100 * COLUMNS,
      height: 100 * ROWS,
    }),
    ...CELLS.slice(0, COLUMNS).map((cell) =>
      svg("text", { class: "number", x: center(cell, flipped)[0], y: HEADROOM - 16 }, `${cell}`),
    ),
  ],
  above: rack,
  marks,
  // A ring or a diamond tells the sides apart without their colors.
  piece: (letter) => [
    svg("circle", { class: "body", r: HOLE + 2 }),
    letter === "x"
      ? svg("circle", { class: "groove", r: 25 })
      : svg("path", { class: "groove", d: "M0-27 27 0 0 27-27 0Z" }),
  ],
  cellName: (cell) => `Column ${columnOf(cell) + 1}, row ${rowOf(cell) + 1}`,
  moveOf: ([cell]) => `${columnOf(cell) + 1}`,
  cellsOf(move, pieces) {
    const lowest = CELLS.find((it) => `${columnOf(it) + 1}` === move && pieces[it - 1] === ".");
    return lowest ? [lowest] : [];
  },
  captionAt: ([x]) => [x, 13],
  arrival: ([x, y]) => [
    [
      { transform: `translate(${x}px, ${HEADROOM / 2}px)`, easing: "cubic-bezier(.4, 0, .9, .6)" },
      { transform: `translate(${x}px, ${y}px)`, offset: 0.76, easing: "ease-out" },
      { transform: `translate(${x}px, ${y - 12}px)`, offset: 0.88, easing: "ease-in" },
      { transform: `translate(${x}px, ${y}px)` },
    ],
    15 * Math.sqrt(y),
  ],
};
