// The files that the server has loaded, as choices in a menu.

import { findAll, html } from "../lib/dom.js";
import { call } from "../lib/http.js";

/**
 * A file as webapp/usercode/pages.py describes it.
 * @typedef {object} LoadedFile
 * @property {string} stem
 * @property {string} name
 * @property {boolean} is_player
 * @property {boolean} has_evaluation
 * @property {string | null} error
 */

/** @typedef {{use: "player" | "evaluation", stem: string}} Choice */

const GROUPS = { player: "Your players", evaluation: "Your evaluations" };
/** With one of these settings, a file's evaluation goes before its player. */
const ASKING_FOR_A_SEARCH = ["algorithm", "depth", "nodes", "level"];

/** @type {LoadedFile[]} */
let files = [];

/**
 * Files are edited in another window, so they are listed again on each return to this one.
 * @param {() => void} changed
 */
export function followFiles(changed) {
  const refresh = async () => {
    // The page says for itself when the server is away, and the last list serves until then.
    ({ files } = await call("GET", "/api/code").catch(() => ({ files })));
    changed();
  };
  addEventListener("focus", refresh);
  refresh();
}

/**
 * How an engine uses a file, if it has one.
 * @param {Record<string, string>} settings
 * @returns {Choice | null}
 */
export function choiceOf(settings) {
  if (!settings.code) return null;
  const file = files.find((it) => it.stem === settings.code && !it.error);
  const asksForSearch = ASKING_FOR_A_SEARCH.some((it) => it in settings);
  // A file with neither has features, which count through the weights.
  if (file && !file.is_player && !file.has_evaluation) return null;
  const evaluates = file
    ? file.has_evaluation && (asksForSearch || !file.is_player)
    : asksForSearch;
  return { use: evaluates ? "evaluation" : "player", stem: settings.code };
}

/** @param {SearchView} view Whether the search itself was a user's, and not just its evaluation. */
export const isUserPlayer = ({ role }) => role === "choose" || role === "homework";

/** @param {Choice} choice */
export const optionValue = ({ use, stem }) => `${use}/${stem}`;

/**
 * @param {Element} menu
 * @returns {Choice | null}
 */
export function chosenIn(menu) {
  const { use, stem } = findAll("option:checked", menu)[0]?.dataset ?? {};
  return stem ? /** @type {Choice} */ ({ use, stem }) : null;
}

/**
 * List the files in a menu. One that is in play stays listed, whatever has become of it.
 * @param {Element} menu
 * @param {Choice["use"]} use
 * @param {Choice | null} inPlay
 */
export function listFiles(menu, use, inPlay) {
  const fits = (/** @type {LoadedFile} */ it) =>
    use === "player" ? it.is_player || it.error : it.has_evaluation;
  const stems = new Set(files.filter(fits).map((it) => it.stem));
  if (inPlay?.use === use) stems.add(inPlay.stem);
  const options = [...stems].map((stem) => {
    const file = files.find((it) => it.stem === stem);
    const name = file?.name ?? `${stem}.py`;
    const state = file ? (file.error ? " (broken)" : "") : files.length ? " (not loaded)" : "";
    const attributes = { value: optionValue({ use, stem }), "data-use": use, "data-stem": stem };
    return html("option", attributes, `${name}${use === "player" ? "" : "'s evaluation"}${state}`);
  });
  const group = html("optgroup", { label: GROUPS[use], "data-use": use }, ...options);
  const old = menu.querySelector(`optgroup[data-use=${use}]`);
  // Replacing a menu's options would close it under the pointer.
  if (old?.isEqualNode(group)) return;
  old?.remove();
  if (options.length) menu.append(group);
}
