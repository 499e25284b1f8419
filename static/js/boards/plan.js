// What a search has in mind, drawn on the board: how each candidate stands, and the best line.

import { svg } from "../lib/dom.js";
import { drawArrow } from "./marks.js";

/** @typedef {import("./art.js").Point} Point */
/** @typedef {{move: string, text: string, kind: string, strength: number}} Tag */
/**
 * @typedef {object} Plan
 * @property {string} pieces The position that was searched.
 * @property {number} turn
 * @property {string[]} line
 * @property {number} played How many moves of the line the board already shows.
 * @property {Tag[]} tags The best first.
 */

const MOST_GHOSTS = { placed: 6, carried: 4 };
const [TAG_WIDTH, LETTER_WIDTH, CHIP_WIDTH] = [94, 12, 20];

/**
 * @param {import("./view.js").BoardView} view
 * @param {Plan} plan
 */
export function drawPlan(view, plan) {
  const { arrows, labels } = drawTags(view, plan);
  return [arrows, ...drawGhosts(view, plan), labels];
}

/** @type {(art: import("./art.js").Art, point: Point, size?: number) => string} Moves a label there, at a size that suits the board. */
const place = (art, [x, y], size = 1) =>
  `translate(${x} ${y}) scale(${size * Math.min(1, art.size[0] / 500)})`;

/**
 * Small, dashed and numbered, so that none looks like a piece. The line ends where two would meet.
 * @param {import("./view.js").BoardView} view
 * @param {Plan} plan
 */
function drawGhosts(view, { pieces, turn, line, played }) {
  const most = played + MOST_GHOSTS[view.art.carrying ? "carried" : "placed"];
  const letters = [...pieces];
  const [trails, ghosts, ends] = [svg("g"), svg("g"), new Set()];
  for (const [index, move] of line.slice(0, most).entries()) {
    const cells = view.art.cellsOf(move, letters.join(""));
    const [end, seat] = [cells.at(-1), (turn + index) % 2];
    if (!end) break;
    letters[end - 1] = "xo"[seat];
    if (index < played) continue;
    if (ends.has(end)) break;
    ends.add(end);
    const points = cells.map((cell) => view.center(cell)).join(" ");
    if (cells.length > 1) trails.append(svg("polyline", { class: `trail seat-${seat}`, points }));
    const [x, y] = view.center(end);
    // One that would cover a piece stands in the corner of its cell.
    const transform = view.pieces.has(end)
      ? place(view.art, [x + 32, y + 32], 0.7)
      : place(view.art, [x, y]);
    const ring = { class: `foreseen seat-${seat}`, transform, "data-move": move };
    ghosts.append(svg("g", ring, svg("circle", { r: 23 }), svg("text", {}, `${index + 1}`)));
  }
  return [trails, ghosts];
}

/**
 * @param {import("./view.js").BoardView} view
 * @param {Plan} plan
 */
function drawTags(view, { pieces, turn, played, tags }) {
  const [arrows, labels, taken] = [svg("g"), svg("g"), new Set()];
  // Once the other side is to move, each tag carries a piece of the side that it speaks for.
  const chip = played ? CHIP_WIDTH : 0;
  for (const { move, text, kind, strength } of tags) {
    const points = view.art.cellsOf(move, pieces).map((cell) => view.center(cell));
    if (!points.length) continue;
    const [from, to = from] = points;
    const at = view.art.captionAt?.(from) ?? [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
    if (points.length > 1) arrows.prepend(drawArrow(points, { move, strength }));
    if (taken.has(`${at}`)) continue;
    taken.add(`${at}`);
    const natural = LETTER_WIDTH * text.length + 14 + chip;
    const width = Math.min(natural, TAG_WIDTH);
    const fit = natural > width && {
      textLength: width - 10 - chip,
      lengthAdjust: "spacingAndGlyphs",
    };
    labels.append(
      svg(
        "g",
        {
          class: `standing seat-${turn} ${kind}`,
          transform: place(view.art, at),
          "data-move": move,
        },
        svg("rect", { x: -width / 2, y: -12, width, height: 24, rx: 12 }),
        svg("text", { x: chip / 2, ...fit }, text),
        chip ? svg("circle", { cx: 12 - width / 2, r: 10.5 }) : "",
      ),
    );
  }
  return { arrows, labels };
}
