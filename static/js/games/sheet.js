// The moves with their comments, labels and side lines, and the graph of the expected result.

import { find, html, svg } from "../lib/dom.js";

/** @typedef {import("./tree.js").Moment} Moment */

export const SIGNS = /** @type {Record<string, string>} */ ({
  inaccuracy: "?!",
  mistake: "?",
  blunder: "??",
});

/**
 * @param {Moment} root
 * @param {Moment} current
 * @param {(moment: Moment) => void} goTo
 * @param {string} remark What is said of a game that has no move.
 */
export function drawSheet(root, current, goTo, remark) {
  const comment = (/** @type {string} */ text) =>
    text ? [html("span", { class: "comment" }, text)] : [];

  /** @type {(moment: Moment, isFirst: boolean) => (Node | string)[]} */
  const drawMove = (moment, isFirst) => {
    const half = moment.ply - 1 + root.frame.turn;
    const number = half % 2 === 0 ? `${half / 2 + 1}.` : isFirst ? `${(half + 1) / 2}…` : "";
    const label = moment.grade?.label;
    const attributes = {
      type: "button",
      tabindex: -1,
      class: `seat-${half % 2} ${label ?? ""}`,
      title: label,
      "data-number": number,
      "aria-current": moment === current,
    };
    const move = html(
      "button",
      attributes,
      `${moment.frame.last?.move}${moment.mark || (label ? SIGNS[label] : "")}`,
    );
    move.onclick = () => goTo(moment);
    return [...comment(moment.preface), move, ...comment(moment.comment), " "];
  };

  /** @type {(from: Moment) => (Node | string)[]} */
  const drawRest = (from) =>
    from.line.flatMap((at) => [
      ...(at.next ? drawMove(at.next, at === root) : []),
      ...at.children
        .filter((it) => it !== at.next)
        .map((it) => html("span", { class: "side" }, ...drawMove(it, true), ...drawRest(it))),
    ]);

  const sheet = find("#sheet");
  sheet.replaceChildren(
    ...comment(root.next ? "" : remark || "Make a move to explore."),
    ...drawRest(root),
  );
}

/**
 * @param {Moment[]} game
 * @param {number} ply
 * @param {string[]} players
 * @param {(moment: Moment) => void} goTo
 */
export function drawGraph(game, ply, players, goTo) {
  const graph = find("#graph", SVGSVGElement);
  const { width, height, left } = graph.getBoundingClientRect();
  const step = (width - 12) / Math.max(game.length - 1, 1);
  const known = game.filter((it) => it.share !== undefined);
  const place = (/** @type {Moment} */ it) => [
    6 + step * it.ply,
    6 + (height - 12) * (1 - (it.share ?? 0.5)),
  ];
  const outline = [
    [6, height / 2],
    ...known.map(place),
    [6 + step * (known.at(-1)?.ply ?? 0), height / 2],
  ];
  graph.replaceChildren(
    svg("polyline", { class: "area", points: outline.join(" ") }),
    svg("path", { class: "level", d: `M0 ${height / 2}H${width}` }),
    svg("text", { x: 8, y: 14 }, `${players[0]} wins`),
    svg("text", { x: 8, y: height - 7 }, `${players[1]} wins`),
    svg("path", { class: "here", d: `M${6 + step * ply} 0V${height}` }),
    ...known
      .filter((it) => it.grade?.label)
      .map((it) =>
        svg("circle", { class: it.grade?.label, cx: place(it)[0], cy: place(it)[1], r: 4.5 }),
      ),
  );
  graph.onclick = ({ clientX }) =>
    goTo(game[Math.max(0, Math.min(Math.round((clientX - left - 6) / step), game.length - 1))]);
}
