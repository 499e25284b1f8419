// "Is it better?": a match between the weights in the fields and the set that they came from.

import { drawMatch, followRun } from "../arena/match-panel.js";
import { button, find } from "../lib/dom.js";
import { game } from "../lib/game.js";
import { call } from "../lib/http.js";
import { errorLine } from "../lib/widgets.js";
import { setAction } from "./sets.js";

/**
 * @param {import("./sets.js").Editor} editor
 * @returns {() => void} Shows the latest match, but only while the fields hold its weights.
 */
export function wireTrial(editor) {
  const { draft, setName } = editor;
  const [link, error] = [find("#match-link", HTMLAnchorElement), errorLine(find("#match-error"))];
  /** @type {{id: string, typed: string, run?: RunView} | undefined} */
  let trial;
  const current = () => (trial?.typed === JSON.stringify(draft.typed()) ? trial : undefined);
  const show = () => {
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

  button("is-it-better").onclick = setAction(editor, async () => {
    const isUnderWay = current() && (current()?.run?.status ?? "running") === "running";
    if (isUnderWay) return;
    const typed = JSON.stringify(draft.read);
    const { id, address } = await call("POST", `/api/arena/${game.name}/match`, {
      weights: { ...draft.checked(), name: setName.inUse() },
      origin: draft.stored.origin,
    });
    trial = { id, typed };
    link.href = address;
    show();
    follow();
  });
  return show;
}
