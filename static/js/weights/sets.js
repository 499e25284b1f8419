// Saving, copying, importing and exporting weight sets.

import { leaveFor, once } from "../lib/actions.js";
import { button, find } from "../lib/dom.js";
import { game } from "../lib/game.js";
import { call } from "../lib/http.js";
import { editorAddress, playAgainst } from "./opponent.js";

/**
 * @typedef {object} Editor
 * @property {import("./draft.js").Draft} draft
 * @property {import("./name.js").SetName} setName
 * @property {() => Promise<void>} sync Resolves when the draft has the fields, or else throws.
 * @property {() => Promise<void>} refresh Does so in the background, and reports for itself.
 * @property {ReturnType<typeof import("../lib/widgets.js").errorLine>} error
 */

/**
 * Take in all that has been typed.
 * @param {Editor} editor
 */
export async function catchUp({ draft, setName, sync, error }, renames = true) {
  error.clear();
  draft.finish();
  if (renames) await setName.store();
  await sync();
}

/**
 * A handler for something that is done with the name and the weights as they are typed.
 * @param {Editor} editor
 * @param {() => unknown} action
 */
export function setAction(editor, action) {
  return once(() => catchUp(editor).then(action), editor.error.show);
}

/** @param {Editor} editor */
export function wireSetControls(editor) {
  const { draft, setName, error } = editor;
  const file = find("#file", HTMLInputElement);
  const query = (/** @type {string} */ weights) => `?${new URLSearchParams({ weights })}`;

  /** How an address names these weights: by name if they are stored, and otherwise in full. */
  const reference = () => {
    const weights = draft.checked();
    const isEdited = Object.keys(draft.changes()).length > 0;
    if (isEdited) return JSON.stringify({ ...withoutIdle(weights), name: setName.inUse() });
    return draft.isListed ? weights.name : draft.reference;
  };

  find("#set-form").onsubmit = setAction(editor, async () => {
    if (draft.stored.id) return draft.checked();
    const set = await draft.saveCopy(setName.forCopy(), setName.usual);
    draft.unsaved.forget();
    return draft.open(set);
  });

  button("copy").onclick = once(async () => {
    await catchUp(editor, false);
    const set = await draft.saveCopy(setName.forCopy(), `${draft.weights.name.slice(0, 70)} copy`);
    setName.revert();
    await draft.open(set);
  }, error.show);
  button("play-against").onclick = setAction(editor, () => playAgainst(reference()));
  button("export").onclick = setAction(editor, () =>
    location.assign(`/weights/${game.name}/file${query(reference())}`),
  );
  button("tune").onclick = setAction(editor, () => {
    const { name } = draft.checked();
    if (Object.keys(draft.changes()).length || !draft.isListed)
      throw new Error("Save these first, to tune from them.");
    return leaveFor(`/arena/${game.name}${query(name)}#tuning`);
  });
  button("import").onclick = () => file.click();
  file.onchange = () => {
    const [chosen] = file.files ?? [];
    if (!chosen) return;
    error.clear();
    const address = `${draft.api}/import?${new URLSearchParams({ name: chosen.name })}`;
    // One byte past the server's limit is enough for it to refuse the file.
    call("POST", address, chosen.slice(0, 100001)).then(draft.open, error.show);
    file.value = "";
  };
  button("delete").onclick = once(async () => {
    error.clear();
    if (!confirm(`Delete “${draft.weights.name}”? Games that use it keep their own copy.`)) return;
    await call("DELETE", `${draft.api}/sets/${draft.stored.id}`);
    draft.unsaved.forget();
    await leaveFor(editorAddress(null));
  }, error.show);
}

/**
 * The editor lists the features of every loaded file, which an address has no room for.
 * @param {WeightsDocument} document
 */
function withoutIdle({ weights, features = {}, ...rest }) {
  const isUsed = (/** @type {[string, unknown]} */ [name]) =>
    weights[name] || !("code" in (features[name] ?? {}));
  const used = (/** @type {object} */ all) =>
    Object.fromEntries(Object.entries(all).filter(isUsed));
  const defined = Object.entries(features).some(isUsed) ? { features: used(features) } : {};
  return { ...rest, weights: used(weights), ...defined };
}
