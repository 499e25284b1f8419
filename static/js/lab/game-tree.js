// The recorded search of a game's position.

import { find, setText } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { game } from "../lib/game.js";
import { showChoice } from "./choice.js";
import { askAbout, standing } from "./position.js";
import { Question } from "./question.js";
import { offerOtherMoves } from "./refutation.js";
import { selectiveLabel } from "./selective.js";
import { TreeBench } from "./tree-bench.js";
import { BOX_WIDTH, drawBox } from "./tree-boxes.js";
import { fitsAcross } from "./tree-drawing.js";
import { Walk } from "./walk.js";

/** @typedef {import("./tree-boxes.js").Child} Child */

const PATHS_PER_CALL = 200;
const MOST_NODES_UNFOLDED = 16;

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
    fitsAcross(
      bench.canvas,
      row.map(() => BOX_WIDTH),
    );
  const isSideways = !fit(walk.children[0].filter((it) => !role[it]));
  const boxes = { isSideways, hasWindow: answer.prunes };
  bench.load({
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
      const classes = isQuiescent ? "quiescent" : role[node] && "trial";
      return { ...drawBox(branchOf(node), lines, label, boxes), classes };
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
        classes: "",
        children: [],
        ...drawBox(it, {}, isSelective ? "" : null, boxes),
      }));
    },
  });
  const lines = () => askAbout("moves", searched, signal, { versions });
  const moves = info.candidates.map((it) => it.move);
  offerOtherMoves(question, { chosen: info.move, moves, turn: answer.root.turn }, lines, signal);
});
const bench = new TreeBench(question);
question.ask();
