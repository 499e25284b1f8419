// The recorded search of a game's position.

import { picture } from "../boards/art.js";
import { fill, setText } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { game } from "../lib/game.js";
import { art, askAbout } from "./position.js";
import { Question } from "./question.js";
import { offerOtherMoves } from "./refutation.js";
import { TreeBench, textLine } from "./tree-bench.js";
import { valueText, Walk } from "./walk.js";

/** @typedef {{code: string, move: string, pieces: string, turn: number, static: number | null}} Branch */

const [WIDTH, BOARD] = [104, 72];
const PATHS_PER_CALL = 200;

/**
 * @param {Branch} branch
 * @param {Partial<import("./tree-bench.js").Lines>} lines
 * @returns {{size: [number, number], content: SVGElement[], fixed: () => SVGElement}}
 */
function drawBranch(branch, { player = "", worth = "", window = "" }) {
  const fixed = () => {
    const board = picture(art, branch.pieces);
    board.classList.remove("board");
    return fill(board, { x: -BOARD / 2, y: 21, width: BOARD, height: BOARD });
  };
  const unsearched = branch.static === null ? "game over" : `static ${valueText(branch.static)}`;
  const content = [
    textLine([branch.move, player].filter(Boolean).join(" · "), 12, "minor"),
    textLine(worth, 106, "worth"),
    textLine(window, 124, window.length > 16 ? "minor tight" : "minor"),
    textLine(unsearched, 139, "minor"),
  ];
  return { size: [WIDTH, 150], content, fixed };
}

const question = new Question(async (values, signal) => {
  const answer = await askAbout("tree", values, signal);
  const walk = new Walk(answer);
  const played = question.extras.get("played");
  /** @type {Map<number, Branch[]>} All the children of each node that has been unfolded. */
  const branches = new Map();
  /** @type {(node: number) => string[]} */
  const pathTo = (node) => (node ? [...pathTo(walk.parent[node]), answer.moves[node]] : []);
  /** @type {(node: number) => Branch} */
  const branchOf = (node) =>
    branches.get(walk.parent[node])?.find((it) => it.code === answer.moves[node]) ?? answer.root;

  const left = walk.nodes.unrecorded.reduce((sum, it) => sum + it, 0);
  const notes = [
    left &&
      `The recording was cut off: it has ${count(walk.parent.length)} of this depth's ${count(walk.parent.length + left)} nodes.`,
    answer.info.depth < Number(values.depth) &&
      `The search ended at depth ${answer.info.depth}, ${answer.info.proven ? "having proven the result" : "at the lab's limit on nodes"}.`,
    played &&
      played !== answer.info.move &&
      `The game went on with ${played}, chosen by a search with other settings than these.`,
  ];
  setText("#warning", notes.filter(Boolean).join(" "));
  setText("#max-player", game.players[answer.root.turn]);

  bench.load({
    walk,
    form: { isMinimax: !answer.prunes },
    isSmall: walk.parent.length <= 16,
    nameOf: (node) => (node ? branchOf(node).move : "the root"),
    signal,
    prepare: async (open, superseded) => {
      const missing = open.filter((node) => !branches.has(node));
      while (missing.length) {
        const asked = missing.splice(0, PATHS_PER_CALL);
        const paths = asked.map(pathTo);
        const found = await askAbout("branches", values, superseded, { paths });
        for (const [index, node] of asked.entries()) branches.set(node, found.branches[index]);
      }
    },
    draw: (node, lines) => ({
      ...drawBranch(branchOf(node), lines),
      classes: walk.nodes.ply[node] > answer.info.depth ? "quiescent" : "",
    }),
    unvisited: (node) => {
      // Quiescence passes over quiet moves, and a recording can lack moves. Neither is pruning.
      const isPruning =
        Number.isFinite(walk.cutAt[node]) && walk.nodes.ply[node] < answer.info.depth;
      const visited = new Set(walk.children[node].map((child) => answer.moves[child]));
      const others = isPruning
        ? (branches.get(node) ?? []).filter((it) => !visited.has(it.code))
        : [];
      return others.map((it) => ({
        key: `${node}-${it.code}`,
        classes: "",
        children: [],
        ...drawBranch(it, {}),
      }));
    },
  });
  const searched = { ...values, depth: `${answer.info.depth}` };
  offerOtherMoves(question, answer, () => askAbout("moves", searched, signal), signal);
});
const bench = new TreeBench(question);
question.ask();
