import assert from "node:assert/strict";
import { test } from "node:test";
import { Pace } from "../../static/js/play/pace.js";

globalThis.window = globalThis;

const branch = (move, size, ...replies) => ({ move, size, replies });
const scored = (score, ...pv) => ({ move: pv[0], pv, score });
const DEPTHS = [
  { depth: 1, pv: ["a"], sizes: [3, 1, 0, 1, 0], candidates: [scored(5, "a"), scored(1, "b")] },
  {
    depth: 2,
    pv: ["b", "y"],
    sizes: [8, 3, 1, 3, 1],
    candidates: [scored(0, "b", "y"), scored(-9, "a", "x")],
  },
];
const SEARCH = {
  id: "one",
  show_seconds: 1,
  own: {
    info: DEPTHS[1],
    depths: DEPTHS,
    tree: branch("", 8, branch("a", 3, branch("x", 1)), branch("b", 3, branch("y", 1))),
  },
};

function told({ info, line, candidates, tree, isBehind }) {
  const scores = candidates.map((it) => it.move + it.score).sort();
  const sizes = tree.replies.map((it) => it.size);
  return `${info?.depth ?? 0}: ${line} | ${scores} | ${sizes}${isBehind ? "" : " | done"}`;
}

test("a show tries each move at each depth, and is over before the move is made", (t) => {
  let now = 0;
  t.mock.timers.enable({ apis: ["setTimeout"] });
  t.mock.method(performance, "now", () => now);
  const seen = [];
  const draw = () => seen.push(told(pace.of(SEARCH, true)));
  const pace = new Pace(draw);
  draw();
  while (++now < 1000) t.mock.timers.tick(1);
  assert.deepEqual(
    [...new Set(seen)],
    [
      "0: a | a5 | 1,0",
      "0: b | a5,b1 | 1,1",
      "1: a | a5,b1 | 1,1",
      "1: a,x | a-9,b1 | 3,1",
      "1: b,y | a-9,b0 | 3,3",
      "2: b,y | a-9,b0 | 3,3",
      "2: b,y | a-9,b0 | 3,3 | done",
    ],
  );
});

test("a search that nobody watches is shown whole at once", () => {
  assert.equal(told(new Pace(assert.fail).of(SEARCH, false)), "2: b,y | a-9,b0 | 3,3 | done");
});
