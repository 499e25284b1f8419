import assert from "node:assert/strict";
import test from "node:test";
import { GameNode } from "../../static/js/games/tree.js";

const frame = (move, turn, more = {}) => ({
  position: move,
  turn,
  idle: 0,
  last: { move },
  ...more,
});
const line = (...plies) => ({ comment: "", plies });
const ply = (after, ...variations) => ({ frame: after, mark: "", comment: "", variations });

function grown(...plies) {
  const root = new GameNode(frame("start", 0), null, true);
  root.grow(line(...plies), true);
  return root;
}

test("a reply shares its move's number, and an extra turn gets a new one", () => {
  const root = grown(
    ...[
      ["a", 1],
      ["b", 0],
      ["c", 0],
      ["d", 1],
      ["e", 0],
    ].map((it) => ply(frame(...it))),
  );
  assert.deepEqual(
    root.line.map((it) => it.number),
    [0, 1, 1, 2, 3, 3],
  );
});

test("a variation leaves the game where its first move is an alternative", () => {
  const aside = line(ply(frame("x", 0)), ply(frame("y", 1)));
  const root = grown(ply(frame("a", 1)), ply(frame("b", 0), aside));
  const end = root.next.children[1].line.at(-1);
  assert.deepEqual(end.moves, ["a", "x", "y"]);
  assert.equal(end.lastInGame, root.next);
  assert.deepEqual(root.line.at(-1).moves, ["a", "b"]);
});

test("a move tried after the end of the game is added once, and does not lengthen the game", () => {
  const root = grown(ply(frame("a", 1)));
  assert.equal(root.next.childFor(frame("z", 0)), root.next.childFor(frame("z", 0)));
  assert.equal(root.line.length, 2);
});

test("the first player's share follows the result, or else the search", () => {
  const root = grown(ply(frame("a", 1)), ply(frame("b", 0, { outcome: { winner: 1 } })));
  root.next.info = { expected: 0.75 };
  assert.deepEqual(
    root.line.map((it) => it.share),
    [undefined, 0.25, 0],
  );
});
