// What is drawn on a board besides its pieces: highlights and arrows.

import { svg } from "../lib/dom.js";

/** @typedef {import("./art.js").Point} Point */
/** @typedef {{move: string, strength: number, label?: string}} Arrow Strength 1 is the boldest. */

const RADII = /** @type {Record<string, number>} */ ({ hop: 14, destination: 22, last: 8 });

/**
 * @param {string} kind
 * @param {Point} point
 * @param {boolean} fillsCell
 */
export function drawMark(kind, [x, y], fillsCell) {
  const name = `mark ${kind}`;
  if (fillsCell) return svg("rect", { class: name, x: x - 50, y: y - 50, width: 100, height: 100 });
  return svg("circle", { class: name, cx: x, cy: y, r: RADII[kind] ?? 43 });
}

/**
 * An arrow along `points`, or a halo when there is only one.
 * @param {Point[]} points
 * @param {Arrow} arrow
 */
export function drawArrow(points, { strength, label }) {
  const group = svg("g", { class: "arrow" });
  const opacity = 0.25 + 0.6 * strength;
  const [x, y] = points[points.length - 1];
  if (points.length === 1) {
    group.append(svg("circle", { class: "halo", cx: x, cy: y, r: 33, opacity }));
    if (label) group.append(svg("text", { x, y }, label));
    return group;
  }
  const [fromX, fromY] = points[points.length - 2];
  const angle = Math.atan2(y - fromY, x - fromX);
  const width = 8 + 9 * strength;
  const head = 2.2 * width;
  const neck = [x - head * Math.cos(angle), y - head * Math.sin(angle)];
  group.setAttribute("opacity", `${opacity}`);
  group.append(
    svg("polyline", {
      class: "shaft",
      points: [...points.slice(0, -1), neck].join(" "),
      "stroke-width": width,
    }),
    svg("path", {
      class: "head",
      d: `M0 0 ${-head} ${0.6 * head}V${-0.6 * head}Z`,
      transform: `translate(${x} ${y}) rotate(${(angle * 180) / Math.PI})`,
    }),
  );
  return group;
}
