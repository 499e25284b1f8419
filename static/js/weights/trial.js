// "Is it better?": a match between the weights in the fields and a rival's.
// "Try the features": a run that weighs a file's features, and plays them against `default`.

import { drawMatch, followRun, tryFeatures } from "../arena/match-panel.js";
import { once } from "../lib/actions.js";
import { button, find } from "../lib/dom.js";
import { game } from "../lib/game.js";
import { call } from "../lib/http.js";
import { remembered } from "../lib/memory.js";
import { errorLine } from "../lib/widgets.js";
import { setAction } from "./sets.js";

/**
 * @param {import("./sets.js").Editor} editor
 * @returns {() => void} Shows the latest match, but only while its weights and its rival are chosen.
 */
export function wireTrial(editor) {
  const { draft, setName } = editor;
  const [link, error] = [find("#match-link", HTMLAnchorElement), errorLine(find("#match-error"))];
  const rival = find("#rival", HTMLSelectElement);
  const question = (/** @type {object} */ typed) => JSON.stringify([typed, rival.value]);
  let isRivalPicked = false;
  const latest = remembered(
    `match.${game.name}.${draft.stored.id || draft.reference}`,
    /** @type {{id: string, typed: string, address: string, rival: string} | null} */ (null),
    sessionStorage,
  );
  /** @type {{id: string, typed: string, run?: RunView} | undefined} */
  let trial;
  const current = () => (trial?.typed === question(draft.typed()) ? trial : undefined);
  const show = () => {
    // A saved set with no edits, such as one that was just imported, is no rival for itself.
    const { id, origin } = draft.stored;
    const isOwnOrigin =
      !!id &&
      draft.rows.every(({ name }) => draft.weights.weights[name] === (origin.weights[name] ?? 0));
    if (!isRivalPicked) rival.value = isOwnOrigin ? "default" : "";
    const run = current()?.run;
    link.hidden = !current();
    drawMatch(run?.match, run?.status ?? "");
  };
  const follow = followRun(
    () => `/api/arena/runs/${trial?.id}`,
    (run) => {
      if (trial) trial.run = run;
      error.show(run.error ?? "");
      show();
    },
    (failure) => current() && error.show(failure),
  );

  /** @type {(id: string, typed: string, address: string) => void} */
  const watch = (id, typed, address) => {
    trial = { id, typed };
    link.href = address;
    show();
    follow();
  };

  rival.onchange = () => {
    isRivalPicked = true;
    show();
  };
  button("is-it-better").onclick = setAction(editor, async () => {
    const isUnderWay = current() && (current()?.run?.status ?? "running") === "running";
    if (isUnderWay) return;
    const typed = question(draft.read);
    const { id, address } = await call("POST", `/api/arena/${game.name}/match`, {
      weights: { ...draft.checked(), name: setName.inUse() },
      origin: rival.value || draft.stored.origin,
    });
    latest.set({ id, typed, address, rival: rival.value });
    watch(id, typed, address);
  });
  const before = latest.get();
  if (before && [...rival.options].some((it) => it.value === before.rival))
    call("GET", `/api/arena/runs/${before.id}`).then(
      () => {
        if (trial || isRivalPicked) return;
        [rival.value, isRivalPicked] = [before.rival, true];
        watch(before.id, before.typed, before.address);
      },
      () => {}, // It may have been deleted.
    );
  return show;
}

/** The button is there only if the server has loaded a file with features. */
export function wireFeatureTrial() {
  if (!document.querySelector("#try-features")) return;
  const error = errorLine(find("#try-error"));
  const file = find("#tried-file", HTMLSelectElement);
  const picked = remembered(`tried-file.${game.name}`, "", sessionStorage);
  if ([...file.options].some((it) => it.value === picked.get())) file.value = picked.get();
  file.onchange = () => picked.set(file.value);
  button("try-features").onclick = once(() => {
    error.clear();
    return tryFeatures(file.value);
  }, error.show);
}
