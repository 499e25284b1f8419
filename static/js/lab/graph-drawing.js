// A small graph, in columns by the number of edges from the start.

import { svg } from "../lib/dom.js";

/** @typedef {{source: string, target: string, cost: number, is_one_way: boolean}} Edge */

const [ACROSS, DOWN, RADIUS] = [170, 120, 27];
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

/**
 * @param {Edge[]} edges
 * @param {string} start
 * @param {(name: string) => {classes: string, note: string}} describe
 * @param {string[]} path
 */
export function drawGraph(edges, start, describe, path) {
  const columns = columnsOf(edges, start);
  const rows = Math.max(...columns.map((it) => it.length));
  const places = new Map(
    columns.flatMap((column, x) =>
      column.map((name, y) => [
        name,
        [ACROSS * (x + 0.5), DOWN * (y + 0.5 + (rows - column.length) / 2)],
      ]),
    ),
  );

  const lines = edges.flatMap(({ source, target, cost, is_one_way }) => {
    const [[x1, y1], [x2, y2]] = [source, target].map((name) => places.get(name) ?? [0, 0]);
    const angle = Math.atan2(y2 - y1, x2 - x1);
    // An edge bends when it would cross a node in its own column, or lie on its own reverse.
    const hasReverse = edges.some((it) => it.source === target && it.target === source);
    const bend = x1 === x2 ? 0.45 * Math.abs(y2 - y1) : hasReverse ? 30 : 0;
    const [midX, midY] = [
      (x1 + x2) / 2 + bend * Math.sin(angle),
      (y1 + y2) / 2 - bend * Math.cos(angle),
    ];
    const arrival = Math.atan2(y2 - midY, x2 - midX);
    const follows = (/** @type {string} */ a, /** @type {string} */ b) =>
      path.includes(a) && path[path.indexOf(a) + 1] === b;
    const isOnPath = follows(source, target) || (!is_one_way && follows(target, source));
    const head = `translate(${x2 - RADIUS * Math.cos(arrival)} ${y2 - RADIUS * Math.sin(arrival)}) rotate(${(180 * arrival) / Math.PI})`;
    const label = (/** @type {number} */ a, /** @type {number} */ mid, /** @type {number} */ b) =>
      0.36 * a + 0.48 * mid + 0.16 * b;
    return [
      svg("path", {
        class: isOnPath ? "edge on-path" : "edge",
        d: `M${x1} ${y1}Q${midX} ${midY} ${x2} ${y2}`,
      }),
      ...(is_one_way
        ? [svg("path", { class: "arrowhead", d: "M0 0-14 6v-12Z", transform: head })]
        : []),
      svg("text", { class: "label", x: label(x1, midX, x2), y: label(y1, midY, y2) }, `${cost}`),
    ];
  });
  const nodes = [...places].map(([name, [x, y]]) => {
    const { classes, note } = describe(name);
    const parts = [
      svg("circle", { class: "box", r: RADIUS }),
      svg("text", { class: name.length > 3 ? "label" : "worth" }, name),
      svg("text", { class: "label minor", y: RADIUS + 12 }, note),
    ];
    return svg("g", { class: `node ${classes}`, transform: `translate(${x} ${y})` }, ...parts);
  });
  const [width, height] = [ACROSS * columns.length, DOWN * rows];
  const size = { viewBox: `0 0 ${width} ${height}`, width: 1.2 * width, height: 1.2 * height };
  return svg("svg", { class: "drawing", ...size }, ...lines, ...nodes);
}
