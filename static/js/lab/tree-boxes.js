// The box of one position in a game's search tree.

import { picture } from "../boards/art.js";
import { fill } from "../lib/dom.js";
import { art } from "./position.js";
import { textLine } from "./tree-drawing.js";
import { valueText } from "./walk.js";

/** @typedef {{code: string, move: string, pieces: string, turn: number, static: number | null}} Child */

export const BOX_WIDTH = 104;
const [BOARD, LINE] = [72, 15];
const SIDEWAYS = { width: 200, board: 62 };

/**
 * @param {Child} child
 * @param {Partial<import("./tree-bench.js").Lines>} lines
 * @param {string | null} label What a selective search did here. Other searches have no such line.
 * @param {{isSideways: boolean, hasWindow: boolean}} form
 * @returns {{size: [number, number], content: SVGElement[], fixed: () => SVGElement}}
 */
export function drawBox(child, { player = "", worth = "", window = [] }, label, form) {
  const { isSideways, hasWindow } = form;
  const title = [child.move, player].filter(Boolean).join(" · ");
  const unsearched = child.static === null ? "game over" : `static ${valueText(child.static)}`;
  const [alpha = "", beta = ""] = window;
  const notes = [
    ...(!hasWindow ? [] : isSideways ? [window.join("\u2002")] : [alpha, beta]),
    unsearched,
    ...(label === null ? [] : [label]),
  ];
  const [width, side] = isSideways ? [SIDEWAYS.width, SIDEWAYS.board] : [BOX_WIDTH, BOARD];
  const place = isSideways ? { x: side / 2 + 2, room: width - side - 16 } : { room: width - 8 };
  const top = isSideways ? 30 : side + 34;
  const height = Math.max(top + 14 + LINE * notes.length, side + 10);
  const corner = isSideways
    ? { x: 6 - width / 2, y: (height - side) / 2 }
    : { x: -side / 2, y: 21 };
  const fixed = () => {
    const board = picture(art, child.pieces);
    board.classList.remove("board");
    return fill(board, { ...corner, width: side, height: side });
  };
  const content = [
    textLine(title, 12, "minor", place),
    textLine(worth, top, "worth", place),
    ...notes.map((it, index) => textLine(it, top + 3 + LINE * (index + 1), "minor", place)),
  ];
  return { size: [width, height], content, fixed };
}
