// For the art of a game in which a move places a piece, and is written as one character.

const MOVES_IN_A_HINT = 3;

/** @type {Pick<import("./art.js").Art, "reach" | "hint" | "before">} */
export const PLACING = {
  // The nearest cell counts, so the margin beside a cell is part of it.
  reach: 150,
  hint(best, legal) {
    const from = legal.indexOf(best) - Math.floor(MOVES_IN_A_HINT * Math.random());
    const first = Math.max(0, Math.min(from, legal.length - MOVES_IN_A_HINT));
    const near = legal.slice(first, first + MOVES_IN_A_HINT);
    const moves = new Intl.ListFormat("en", { type: "disjunction" }).format(
      near.map((it) => it.move),
    );
    return { words: `look at ${moves}`, cells: near.map((it) => it.path[0]) };
  },
  before: (position) => position.slice(0, -1),
};
