// Saving, renaming, copying, resetting, importing and exporting weight sets.

import { drawMatch, followRun } from "../arena/match-panel.js";
import { button, find } from "../lib/dom.js";
import { call, messageOf } from "../lib/http.js";
import { offerUndo } from "../lib/toast.js";

/**
 * @param {GameFacts} game
 * @param {import("./draft.js").Draft} draft
 * @param {() => Promise<void>} refresh Reads the fields, and resolves when the draft has them.
 */
export function wireSetControls(game, draft, refresh) {
  const nameField = find("#set-name", HTMLInputElement);
  const choice = find("#set-choice", HTMLSelectElement);
  const file = find("#file", HTMLInputElement);
  const own = `${draft.api}/sets/${draft.stored.id}`;
  const addressOf = (/** @type {string} */ name) => `?${new URLSearchParams({ weights: name })}`;
  const open = (/** @type {WeightSet} */ set) => location.assign(draft.addressOf(set.weights.name));

  /** @param {() => unknown} action */
  const guarded = (action) => async (/** @type {Event} */ event) => {
    event.preventDefault();
    find("#set-error").textContent = "";
    try {
      await refresh();
      await action();
    } catch (error) {
      find("#set-error").textContent = messageOf(error);
    }
  };

  /** @type {(name: string, mayRename: boolean) => Promise<WeightSet>} */
  const create = (name, mayRename) => {
    const message = {
      weights: { ...draft.checked(), name },
      origin: draft.stored.weights,
      may_rename: mayRename,
    };
    return call("POST", `${draft.api}/sets`, message);
  };

  /** How an address names these weights: by name if they are stored, and otherwise in full. */
  const reference = () => {
    const weights = draft.checked();
    const isEdited = Object.keys(draft.changes()).length > 0;
    return isEdited
      ? JSON.stringify({ ...weights, name: nameField.value.trim() || `${weights.name}, edited` })
      : weights.name;
  };

  const rename = async () => {
    const { weights } = await call("PATCH", own, { name: nameField.value });
    draft.weights.name = draft.stored.weights.name = nameField.value = weights.name;
    Object.assign(choice.selectedOptions[0], { value: weights.name, text: weights.name });
    history.replaceState(null, "", draft.addressOf(weights.name));
  };

  find("#set-form").onsubmit = guarded(async () => {
    if (draft.stored.id) return rename().then(() => draft.checked());
    const set = await create(
      nameField.value.trim() || nameField.placeholder,
      !nameField.value.trim(),
    );
    draft.unsaved.forget();
    open(set);
  });
  if (draft.stored.id) nameField.onchange = guarded(rename);
  choice.onchange = () => location.assign(draft.addressOf(choice.value));

  button("copy").onclick = guarded(async () =>
    open(await create(`${draft.weights.name.slice(0, 70)} copy`, true)),
  );
  button("play-against").onclick = guarded(() =>
    location.assign(`/play/${game.name}${addressOf(reference())}`),
  );
  button("export").onclick = guarded(() =>
    location.assign(`/weights/${game.name}/file${addressOf(reference())}`),
  );
  let matchId = "";
  /** @type {(() => void) | undefined} */
  let follow;
  button("is-it-better").onclick = guarded(async () => {
    const weights = draft.checked();
    const name = draft.stored.id
      ? weights.name
      : nameField.value.trim() || `${weights.name}, edited`;
    const run = await call("POST", `/api/arena/${game.name}/match`, {
      weights: { ...weights, name },
      origin: draft.stored.origin,
    });
    matchId = run.id;
    Object.assign(find("#match-link"), { hidden: false, href: run.address });
    follow?.();
    follow ??= followRun(
      () => `/api/arena/runs/${matchId}`,
      (it) => drawMatch(it.match, it.status),
      () => {},
    );
  });
  button("tune").onclick = guarded(() => {
    if (Object.keys(draft.changes()).length)
      throw new Error("Save these first, to tune from them.");
    location.assign(`/arena/${game.name}${addressOf(draft.weights.name)}`);
  });
  button("import").onclick = () => file.click();
  file.onchange = guarded(async () => {
    const [chosen] = file.files ?? [];
    if (!chosen) return;
    const address = `${draft.api}/import?${new URLSearchParams({ name: chosen.name })}`;
    // One byte past the server's limit is enough for it to refuse the file.
    const contents = chosen.slice(0, 100001);
    open(await call("POST", address, contents).finally(() => (file.value = "")));
  });
  button("reset").onclick = guarded(() => {
    const before = draft.typed();
    const retype = (/** @type {Record<string, string | number>} */ values) => {
      draft.type(values);
      refresh();
    };
    retype(draft.stored.origin.weights);
    offerUndo(`Reset to the weights of “${draft.stored.origin.name}”.`, () => retype(before));
  });
  button("delete").onclick = guarded(async () => {
    if (!confirm(`Delete “${draft.weights.name}”? Games that use it keep their own copy.`)) return;
    await call("DELETE", own);
    draft.unsaved.forget();
    location.assign(location.pathname);
  });
}
