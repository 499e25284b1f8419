import assert from "node:assert/strict";
import test from "node:test";
import { latest } from "../../static/js/lib/actions.js";
import { inOrder, oneAtATime, patiently } from "../../static/js/lib/http.js";

const settled = () => new Promise(setImmediate);

/** Tasks that end when the test says. */
function held() {
  const begun = [];
  const task = (name) => new Promise((end, fail) => begun.push({ name, end, fail }));
  return { begun, task };
}

test("a change waits for the one before it, even if that fails", async () => {
  const [queue, { begun, task }] = [inOrder(), held()];
  const [first, second] = ["first", "second"].map((name) => queue(() => task(name)));
  await settled();
  assert.deepEqual(
    begun.map((it) => it.name),
    ["first"],
  );
  begun[0].fail(new Error("refused"));
  await assert.rejects(first, /refused/);
  await settled();
  begun[1].end("done");
  assert.equal(await second, "done");
});

test("calls during a run become one more run", async () => {
  const { begun, task } = held();
  const run = oneAtATime(task);
  run();
  await settled();
  const later = Promise.all([run(), run(), run()]);
  begun[0].end();
  await settled();
  begun[1].end();
  await later;
  assert.equal(begun.length, 2);
});

test("only the newest question is wanted, and only its failure is told", async () => {
  const [{ begun, task }, told] = [held(), []];
  const ask = latest(task, (error) => told.push(error));
  const asked = Promise.all([ask(), ask()]);
  assert.deepEqual(
    begun.map((it) => it.name.aborted),
    [true, false],
  );
  begun[0].fail("old");
  begun[1].fail("new");
  await asked;
  assert.deepEqual(told, ["new"]);
});

test("a refusal is not tried again", async () => {
  const refuse = () => Promise.reject(new Error("No such game."));
  await assert.rejects(patiently(refuse, assert.fail), /No such game/);
});
