// The recorded search of a game's position.

import { picture } from "../boards/art.js";
import { fill, find, setText } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { game } from "../lib/game.js";
import { art, askAbout, standing } from "./position.js";
import { Question, showChoice } from "./question.js";
import { offerOtherMoves } from "./refutation.js";
import { selectiveLabel } from "./selective.js";
import { fitsAcross, textLine } from "./tree-drawing.js";
import { TreeView } from "./tree-view.js";
import { valueText, Walk } from "./walk.js";

/** @typedef {{code: string, move: string, pieces: string, turn: number, static: number | null}} Child */

const PATHS_PER_CALL = 200;
const MOST_NODES_UNFOLDED = 16;
const [BOX_WIDTH, BOARD, LINE] = [104, 72, 15];
const SIDEWAYS = { width: 200, board: 62 };

/**
 * The box of one position.
 * @param {Child} child
 * @param {Partial<import("./tree-view.js").Lines>} lines
 * @param {string | null} label What a selective search did here. Other searches have no such line.
 * @param {{isSideways: boolean, hasWindow: boolean}} form
 * @returns {{size: [number, number], content: SVGElement[], fixed: () => SVGElement}}
 */
function drawBox(child, { player = "", worth = "", window = [] }, label, form) {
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

const question = new Question(async (values, signal) => {
  const answer = await askAbout("tree", values, signal);
  /** @type {{info: Info, is_selective: boolean}} */
  const { info, is_selective: isSelective } = answer;
  // What is asked later must be about this very search. A kept one is checked by the server.
  const searched = { ...values, seed: `${info.seed}` };
  const { versions } = answer;
  const walk = new Walk(answer);
  const { ply, role, exit, unrecorded } = walk.nodes;
  /** @type {Map<number, Child[]>} All the children of each node that has been unfolded. */
  const branches = new Map();
  /** @type {(node: number) => string[]} */
  const pathTo = (node) => (node ? [...pathTo(walk.parent[node]), answer.moves[node]] : []);
  /** @type {(node: number) => Child} */
  const branchOf = (node) =>
    branches.get(walk.parent[node])?.find((it) => it.code === answer.moves[node]) ?? answer.root;

  const kept = role.filter((it) => !it).length;
  const left = unrecorded.reduce((sum, it) => sum + it, 0);
  const played = question.extras.get("played");
  const notes = [
    left &&
      `Only part of this search is shown. The recording was cut off at ${count(kept)} of this depth's ${count(kept + left)} nodes.`,
    info.depth < Number(values.depth) &&
      `The search ended at depth ${info.depth}, ${info.proven ? "having proven the result" : "at the lab's limit on nodes"}.`,
    played &&
      played !== info.move &&
      `The game went on with ${played}. This is a new search of the position before it.`,
  ];
  setText("#warning", notes.filter(Boolean).join(" "));
  find("#about-trials").hidden = !isSelective;
  setText("#max-player", game.players[answer.root.turn]);
  showChoice(
    info.move,
    `Depth ${info.depth} chooses ${info.move}: ${standing(info, answer.root.turn)}`,
  );

  find("#bench").hidden = false;
  const fit = (/** @type {unknown[]} */ row) =>
    fitsAcross(view.canvas, Array(row.length).fill(BOX_WIDTH));
  const isSideways = !fit(walk.children[0].filter((it) => !role[it]));
  const boxes = { isSideways, hasWindow: answer.prunes };
  view.load({
    walk,
    form: { isMinimax: !answer.prunes, isSelective },
    isSmall: ply.length <= MOST_NODES_UNFOLDED && fit(walk.children.filter((it) => !it.length)),
    isSideways,
    nameOf: (node) => (node ? branchOf(node).move : "the root"),
    signal,
    prepare: async (open, superseded) => {
      const missing = open.filter((node) => !branches.has(node));
      while (missing.length) {
        const asked = missing.splice(0, PATHS_PER_CALL);
        const paths = asked.map(pathTo);
        const found = await askAbout("branches", searched, superseded, { paths, versions });
        for (const [index, node] of asked.entries()) branches.set(node, found.branches[index]);
      }
    },
    draw: (node, lines) => {
      const label = isSelective ? lines.worth && selectiveLabel(walk, node) : null;
      const isQuiescent = isSelective ? node && !exit[node] : ply[node] > info.depth;
      const states = { quiescent: isQuiescent, trial: !isQuiescent && role[node] };
      return { ...drawBox(branchOf(node), lines, label, boxes), states };
    },
    unvisited: (node) => {
      // Quiescence passes over quiet moves, and a recording can lack moves. Neither is pruning.
      const triesAll = isSelective ? exit[node] === "searched" : ply[node] < info.depth;
      const visited = new Set(walk.children[node].map((child) => answer.moves[child]));
      const others =
        triesAll && Number.isFinite(walk.cutAt[node])
          ? (branches.get(node) ?? []).filter((it) => !visited.has(it.code))
          : [];
      return others.map((it) => ({
        key: `${node}-${it.code}`,
        children: [],
        ...drawBox(it, {}, isSelective ? "" : null, boxes),
      }));
    },
  });
  const lines = () => askAbout("moves", searched, signal, { versions });
  const moves = info.candidates.map((it) => it.move);
  offerOtherMoves(question, { chosen: info.move, moves, turn: answer.root.turn }, lines, signal);
});
const view = new TreeView(question);
question.ask();
