// Going back to the set that this one was made from, and undoing that.

import { once } from "../lib/actions.js";
import { button } from "../lib/dom.js";
import { remembered } from "../lib/memory.js";
import { offerUndo } from "../lib/toast.js";
import { catchUp } from "./sets.js";

/** @typedef {{features: Record<string, object | null>, weights: Record<string, number>}} Change */

/** @param {import("./sets.js").Editor} editor */
export function wireReset(editor) {
  const { draft, refresh, error } = editor;
  const done = `Reset to “${draft.stored.origin.name}”.`;
  const none = /** @type {Change | null} */ (null);
  const undoing = remembered(`undo-reset.${draft.stored.id}`, none, sessionStorage);

  /** @param {Record<string, string | number>} values */
  const retype = (values) => {
    draft.type(values);
    draft.finish();
    refresh();
  };
  /** The server draws the features' rows, so a change to them takes a new page. */
  const store = async (/** @type {Change} */ change, /** @type {Change | null} */ undo) => {
    const set = await draft.change(change);
    draft.unsaved.forget();
    if (undo) undoing.set(undo);
    await draft.open(set);
  };

  // Once, since a second reset would leave nothing but the first to undo.
  button("reset").onclick = once(async () => {
    if (Object.keys(changesBack(draft.stored).reset.features).length) {
      await catchUp(editor);
      const { reset, undo } = changesBack(draft.stored);
      return store(reset, undo);
    }
    const before = draft.typed();
    retype(draft.stored.origin.weights);
    offerUndo(done, () => retype(before));
  }, error.show);

  const undo = undoing.get();
  undoing.forget();
  if (!undo) return;
  const failed = (/** @type {unknown} */ failure) => {
    offer();
    error.show(failure);
  };
  const offer = () => offerUndo(done, () => store(undo, null).catch(failed));
  offer();
}

/**
 * What takes a saved set back to its origin, and what takes it forward again. A feature that was
 * added since stays, with a weight of 0.
 * @param {WeightSet} set
 */
function changesBack({ weights: now, origin }) {
  /** @type {Change[]} */
  const [reset, undo] = [0, 1].map(() => ({ features: {}, weights: {} }));
  const held = new Map(Object.entries(now.features ?? {}));
  for (const [name, old] of Object.entries(origin.features ?? {})) {
    const current = held.get(name);
    if (!current) [reset.features[name], undo.features[name]] = [old, null];
    else if ("cells" in old && JSON.stringify(old) !== JSON.stringify(current))
      [reset.features[name], undo.features[name]] = [{ instead: old }, { instead: current }];
  }
  const [from, to] = [now, origin].map((it) => new Map(Object.entries(it.weights)));
  for (const name of new Set([...from.keys(), ...to.keys()])) {
    const [current, old] = [from.get(name), to.get(name) ?? 0];
    if (current === old) continue;
    reset.weights[name] = old;
    if (current !== undefined) undo.weights[name] = current;
  }
  return { reset, undo };
}
