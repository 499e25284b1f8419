// A small graph, in columns by the number of edges from the start.

import { svg } from "../lib/dom.js";
import { textLine } from "./tree-drawing.js";

/** @typedef {{source: string, target: string, cost: number, is_one_way: boolean}} Edge */

/** @typedef {[number, number]} Point */

const [WIDTH, HEIGHT] = [92, 46];
const BOX = { class: "box", x: -WIDTH / 2, y: -HEIGHT / 2, width: WIDTH, height: HEIGHT, rx: 12 };
/** From one column to the next, and between the nodes of a column, across and down. */
const SPACING = { wide: [190, 120], upright: [125, 135] };
const BETWEEN_PARALLELS = 48;
/** Where along its edge a cost may stand, in order of preference. */
const SPOTS = [0.5, 0.42, 0.58, 0.35, 0.65, 0.28, 0.72];
export const MOST_EDGES_DRAWN = 120;

/**
 * @param {Edge[]} edges
 * @param {string} start
 */
function columnsOf(edges, start) {
  const waiting = new Set(edges.flatMap((it) => [it.source, it.target]));
  const columns = [];
  let column = [start];
  while (column.length) {
    for (const name of column) waiting.delete(name);
    columns.push(column);
    const next = column.flatMap((name) =>
      edges.flatMap((it) =>
        it.source === name ? [it.target] : it.target === name ? [it.source] : [],
      ),
    );
    column = [...new Set(next)].filter((name) => waiting.has(name));
    if (!column.length) column = [...waiting].slice(0, 1);
  }
  return columns;
}

/** @type {(a: Point, b: Point, width: number, height: number) => boolean} */
const isNear = (a, b, width, height) =>
  Math.abs(a[0] - b[0]) < width && Math.abs(a[1] - b[1]) < height;

/**
 * A point of an edge, from 0 at its source to 1 at its target.
 * @param {Point[]} curve Its ends and its two control points.
 * @param {number} t
 * @returns {Point}
 */
function along(curve, t) {
  const shares = [(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t ** 2 * (1 - t), t ** 3];
  const mix = (/** @type {number} */ axis) =>
    curve.reduce((sum, it, index) => sum + shares[index] * it[axis], 0);
  return [mix(0), mix(1)];
}

/**
 * An edge bends round any node in its way, and apart from the others between the same two nodes.
 * @param {Edge} edge
 * @param {Edge[]} edges
 * @param {Map<string, Point>} places
 * @returns {Point[]}
 */
function curveOf(edge, edges, places) {
  const ends = (/** @type {Edge} */ it) => JSON.stringify([it.source, it.target].sort());
  const parallels = edges.filter((it) => ends(it) === ends(edge));
  const rank = parallels.indexOf(edge);
  const [from, to] = [edge.source, edge.target].map((it) => /** @type {Point} */ (places.get(it)));
  const [[x1, y1], [x2, y2]] = [from, to];
  if (from === to) {
    const reach = 70 + 30 * rank;
    return [from, [x1 - reach, y1 - reach], [x1 + reach, y1 - reach], to];
  }
  const length = Math.hypot(x2 - x1, y2 - y1);
  const isBlocked = [...places.values()].some(
    (it) =>
      it !== from &&
      it !== to &&
      Math.hypot(it[0] - x1, it[1] - y1) + Math.hypot(it[0] - x2, it[1] - y2) < length + 1,
  );
  const place = isBlocked ? 2 + rank : rank - (parallels.length - 1) / 2;
  const bend = ((edge.source < edge.target ? 1 : -1) * place * BETWEEN_PARALLELS) / length;
  /** @type {(t: number) => Point} */
  const pulled = (t) => [
    x1 + t * (x2 - x1) + bend * (y2 - y1),
    y1 + t * (y2 - y1) - bend * (x2 - x1),
  ];
  return [from, pulled(1 / 4), pulled(3 / 4), to];
}

/** @param {Point[]} curve */
function arrowhead(curve) {
  let t = 1;
  while (t > 0.5 && isNear(along(curve, t), curve[3], WIDTH / 2, HEIGHT / 2)) t -= 0.005;
  const [[x0, y0], [x, y]] = [along(curve, t - 0.06), along(curve, t)];
  const transform = `translate(${x} ${y}) rotate(${(180 * Math.atan2(y - y0, x - x0)) / Math.PI})`;
  return svg("path", { class: "arrowhead", d: "M0 0-14 6v-12Z", transform });
}

/**
 * @param {Edge[]} edges
 * @param {string} start
 * @param {(name: string) => {classes: string, note: string}} describe
 * @param {string[]} path
 * @param {number} room How many pixels there are across. With too few, the columns become rows.
 */
export function drawGraph(edges, start, describe, path, room) {
  const columns = columnsOf(edges, start);
  const rows = Math.max(...columns.map((it) => it.length));
  const isUpright = columns.length > rows && 0.8 * SPACING.wide[0] * columns.length > room;
  const [onward, apart] = isUpright ? SPACING.upright : SPACING.wide;
  /** @type {Map<string, Point>} */
  const places = new Map();
  for (const [step, column] of columns.entries()) {
    for (const [index, name] of column.entries()) {
      const [x, y] = [onward * step, apart * (index - column.length / 2)];
      places.set(name, isUpright ? [y, x] : [x, y]);
    }
  }

  const boxes = [...places.values()];
  /** @type {Point[]} */
  const spots = [];
  const curves = edges.map((edge) => curveOf(edge, edges, places));
  const traces = curves.map((it) => Array.from({ length: 24 }, (_, step) => along(it, step / 24)));
  const costs = edges.map(({ cost }, index) => {
    const choices = SPOTS.map((t) => along(curves[index], t));
    const isFree = (/** @type {Point} */ spot) =>
      !boxes.some((it) => isNear(it, spot, WIDTH / 2 + 12, HEIGHT / 2 + 10)) &&
      !spots.some((it) => isNear(it, spot, 28, 18));
    const isClear = (/** @type {Point} */ spot) =>
      traces.every(
        (trace, other) => other === index || !trace.some((it) => isNear(it, spot, 10, 10)),
      );
    const free = choices.filter(isFree);
    const [x, y] = free.find(isClear) ?? free[0] ?? choices[0];
    spots.push([x, y]);
    return svg("text", { class: "label", x, y }, `${cost}`);
  });
  /** @type {(edge: Edge, place: number) => boolean} */
  const leadsOn = ({ source, target, is_one_way }, place) =>
    (source === path[place] && target === path[place + 1]) ||
    (!is_one_way && target === path[place] && source === path[place + 1]);
  const taken = path.map(
    (_, place) => edges.filter((it) => leadsOn(it, place)).sort((a, b) => a.cost - b.cost)[0],
  );
  const lines = edges.flatMap((edge, index) => {
    const [from, ...rest] = curves[index];
    const kind = taken.includes(edge) ? "edge on-path" : "edge";
    const line = svg("path", { class: kind, d: `M${from}C${rest.join(" ")}` });
    return edge.is_one_way ? [line, arrowhead(curves[index])] : [line];
  });
  const nodes = [...places].map(([name, [x, y]]) => {
    const { classes, note } = describe(name);
    const parts = [
      svg("rect", BOX),
      textLine(name, -8, name.length > 7 ? undefined : "worth", { room: WIDTH - 8 }),
      textLine(note, 12, "minor", { room: WIDTH - 8 }),
    ];
    return svg("g", { class: `node ${classes}`, transform: `translate(${x} ${y})` }, ...parts);
  });

  const points = [...boxes, ...spots];
  const [[left, width], [top, height]] = [WIDTH / 2 + 14, HEIGHT / 2 + 18].map((margin, axis) => {
    const [least, most] = [Math.min, Math.max].map((pick) => pick(...points.map((it) => it[axis])));
    return [least - margin, most - least + 2 * margin];
  });
  const scale = Math.max(0.7, Math.min(isUpright ? 1 : 1.3, room / width));
  const size = {
    viewBox: `${left} ${top} ${width} ${height}`,
    width: scale * width,
    height: scale * height,
  };
  return svg("svg", { class: "drawing", ...size }, ...lines, ...nodes, ...costs);
}
