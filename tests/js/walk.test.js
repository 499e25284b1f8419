import assert from "node:assert/strict";
import test from "node:test";
import { narrate } from "../../static/js/lab/narration.js";
import { valueText, Walk, WON } from "../../static/js/lab/walk.js";

// Russell and Norvig's tree, cut down: [[3, 12], [2, 4]]. Alpha-beta never looks at the 4.
const NAMES = ["A", "B", "b1", "b2", "C", "c1", "c2"];
const FAR = 1e18;
const each = (value) => NAMES.map(() => value);
const only = (name) => NAMES.map((it) => it === name);
const walk = new Walk({
  max_first: true,
  sides: [],
  names: {},
  nodes: {
    ply: [0, 1, 2, 2, 1, 2, 2],
    value: [3, 3, 3, 12, 2, 2, 4],
    alpha: [-FAR, -FAR, -FAR, -FAR, 3, 3, 3],
    beta: [FAR, FAR, FAR, 3, FAR, FAR, 2],
    bound: ["", "", "", "", "≤", "", ""],
    causes_cut: only("c1"),
    is_pruned: only("c2"),
    unrecorded: each(0),
    depth: each(0),
    role: each(""),
    exit: each(""),
  },
});
const said = (step) => narrate(walk, step, {}, (node) => NAMES[node]);

test("the steps go depth first, and pass over a pruned leaf", () => {
  assert.equal(
    walk.steps.map(({ kind, node }) => `${kind} ${NAMES[node]}`).join(", "),
    "enter A, enter B, leaf b1, update b1, leaf b2, update b2, return B, update B, " +
      "enter C, leaf c1, update c1, cut c1, return C, update C, return A",
  );
});

test("the path leads to the node in hand, and at the end along the best line", () => {
  const names = (step) => walk.path(step).map((node) => NAMES[node]);
  assert.deepEqual(names(9), ["A", "C", "c1"]);
  assert.deepEqual(names(14), ["A", "B", "b1"]);
});

test("the next cut is found from the end too", () => {
  assert.deepEqual(
    [0, 11, 14].map((step) => walk.nextCut(step)),
    [11, 14, 11],
  );
});

test("each step says what happened to the window", () => {
  assert.equal(said(3), "MIN gets 3 from b1: MIN's best so far, so β falls to 3.");
  assert.equal(said(5), "MIN gets 12 from b2: no better for MIN than 3.");
  assert.equal(said(7), "MAX gets 3 from B: MAX's best so far, so α rises to 3.");
  assert.match(said(11), /^Cut, as α = 3 ≥ β = 2: MIN can hold it to 2 here/);
  assert.equal(said(12), "MIN at C returns 2, a bound: the true value may be lower.");
});

test("a value is a number, an infinity or a result with its plies", () => {
  const values = [-0, -2.5, FAR, -FAR, WON - 3, 4 - WON];
  assert.deepEqual(values.map(valueText), ["0", "−2.5", "∞", "−∞", "win@3", "loss@4"]);
});
