// The part of a Monte Carlo tree that one rollout passes through: its way down, and each choice on it.

import { compact, percent } from "../lib/format.js";
import { bringIntoView, drawTree, fitsAcross, growToFit, textLine } from "./tree-drawing.js";

/** @typedef {import("./mcts.js").Level} Level */

const [NARROWEST, HEIGHT, THICKEST_EDGE] = [46, 54, 14];

/**
 * @param {HTMLElement} canvas
 * @param {Level[]} levels
 * @param {number | null} result The first player's, once it has been backed up.
 */
export function drawRolloutTree(canvas, levels, result) {
  const added = result === null ? 0 : 1;
  const total = (levels[0]?.visits ?? 0) + added;
  const widthOf = (/** @type {string} */ move) => Math.max(NARROWEST, 9 * move.length + 12);

  /** @type {(depth: number, above: string) => import("./tree-drawing.js").Shape[]} */
  const choicesAt = (depth, above) => {
    const level = levels[depth];
    if (!level) return [];
    const points = level.board.turn ? 1 - (result ?? 1) : (result ?? 0);
    return level.choices.map((it) => {
      const isChosen = it.move === level.chosen;
      const [visits, wins] = isChosen
        ? [it.visits + added, it.wins + points]
        : [it.visits, it.wins];
      const [key, width] = [`${above} ${it.move}`, widthOf(it.move)];
      const room = { room: width - 4 };
      const states = {
        min: level.board.turn === levels[0].board.turn,
        "on-path": isChosen,
        current: isChosen && !levels[depth + 1]?.chosen,
      };
      return {
        key,
        size: [width, HEIGHT],
        weight: 1 + (THICKEST_EDGE * visits) / Math.max(total, 1),
        classes: Object.entries(states)
          .flatMap(([name, is]) => (is ? name : []))
          .join(" "),
        content: [
          textLine(it.move, 13, undefined, room),
          textLine(`N ${compact(visits)}`, 30, "minor", room),
          textLine(it.proven ?? (visits ? percent(wins / visits) : "–"), 44, "minor", room),
        ],
        children: isChosen ? choicesAt(depth + 1, key) : [],
      };
    });
  };

  const content = [textLine("Root", 13), textLine(`N ${compact(total)}`, 30, "minor")];
  const children = choicesAt(0, "root");
  const isSideways = !fitsAcross(
    canvas,
    children.map((it) => it.size[0]),
  );
  canvas.style.minHeight = "";
  drawTree(canvas, { key: "root", size: [60, 42], classes: "", content, children }, isSideways);
  growToFit(canvas);
  bringIntoView(canvas, ".current");
}
