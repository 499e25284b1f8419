// The evaluation editor: every edit or move asks the server what the position now scores.

import { playableBoard } from "../boards/playable.js";
import { button, find, pageData, setText } from "../lib/dom.js";
import { signed, verdictText } from "../lib/format.js";
import { call, messageOf, oneAtATime } from "../lib/http.js";
import { explainTerms } from "../lib/widgets.js";
import { Draft } from "./draft.js";
import { featureRows } from "./fields.js";
import { wirePainting } from "./paint.js";
import { wireSetControls } from "./sets.js";

/** @type {{game: GameFacts, set: WeightSet, start: string}} */
const { game, set, start } = pageData();
const rows = featureRows();
const draft = new Draft(game.name, set, rows);
const depth = find("#depth", HTMLSelectElement);
const positionField = find("#position", HTMLInputElement);
const lineKey = `plyglass.editor-line.${game.name}.${start}`;

/** @type {{start: string, moves: string[]}} What the board shows. It outlasts a change of set. */
let line = JSON.parse(sessionStorage.getItem(lineKey) ?? JSON.stringify({ start, moves: [] }));
/** @type {typeof line | null} A line that the server has yet to accept. */
let proposed = null;
/** @type {Term[]} */
let terms = [];
let pointedFeature = "";

const { view, entry } = await playableBoard(game, {
  move: (move) => propose({ start: line.start, moves: [...line.moves, move] }),
  note: (text) => setText(find("#board-message"), text),
});

/** @param {typeof line} next */
function propose(next) {
  proposed = next;
  refresh();
}

function lightCells() {
  const term = terms.find((it) => it.feature === pointedFeature);
  view.setMarks({ for: term?.cells_for ?? [], against: term?.cells_against ?? [] });
}

const findPreferredMove = oneAtATime(async () => {
  const asked = line;
  const request = call("POST", `${draft.api}/prefer`, {
    ...line,
    weights: draft.weights,
    depth: Number(depth.value),
  });
  const slow = setTimeout(() => setText(find("#preferred-line"), "Waiting for the engine…"), 800);
  /** @type {{info: Info | null}} */
  const { info } = await request.catch(() => ({ info: null })).finally(() => clearTimeout(slow));
  if (JSON.stringify(asked) !== JSON.stringify(line)) return;
  setText(find("#preferred"), info?.move ?? "–");
  const verdict = info && verdictText(info, view.frame?.turn ?? 0, game.players);
  setText(
    find("#preferred-line"),
    info
      ? `${verdict}, after ${info.pv.join(" ")}`
      : view.frame?.outcome
        ? `The game is over: ${view.frame.outcome.reason}.`
        : "",
  );
  view.setArrows(info ? [{ move: info.move, strength: 1 }] : []);
});

/** @param {any} answer The server's explanation of a position. */
function showExplanation(answer) {
  const isNewPosition = answer.frame.position !== view.frame?.position;
  const isOneMoveOn = answer.moves.length === line.moves.length + 1;
  line = { start: answer.start, moves: answer.moves };
  sessionStorage.setItem(lineKey, JSON.stringify(line));
  ({ terms } = answer);
  ({ weights: draft.weights, errors: draft.errors } = answer);
  if (isNewPosition) {
    view.setArrows([]);
    positionField.value = answer.frame.position;
  }
  view.show(answer.frame, isOneMoveOn ? (view.frame ?? undefined) : undefined);
  entry.offer(answer.legal);
  for (const [index, row] of rows.entries()) {
    row.show(terms[index], draft.errors[row.name] ?? "");
    row.setSlider(draft.weights.weights[row.name]);
  }
  setText(find("#total-label"), `Total for ${game.players[answer.frame.turn]}`);
  setText(find("#total"), signed(answer.total));
  button("position-back").disabled = !line.moves.length;
  lightCells();
}

function saveStatus() {
  if (Object.keys(draft.errors).length)
    return "A field marked below is wrong, and keeps its earlier value.";
  if (draft.stored.id) return "Saved. Changes are kept as you make them.";
  return Object.keys(draft.changes()).length
    ? "Edited. Save to keep these as your own set."
    : "A preset. Edit it, and save your own copy.";
}

const refresh = oneAtATime(async () => {
  const [typed, next] = [draft.typed(), proposed];
  proposed = null;
  try {
    showExplanation(
      await call("POST", `${draft.api}/explain`, {
        ...(next ?? line),
        weights: draft.fallback(),
        typed,
      }),
    );
    if (next) setText(find("#board-message"), "");
    findPreferredMove();
    if (await draft.autosave(typed)) refresh();
    setText(find("#set-status"), saveStatus());
  } catch (error) {
    setText(
      find(next ? "#board-message" : "#set-status"),
      next ? messageOf(error) : `Not saved: ${messageOf(error)}`,
    );
  }
});

find("#features").oninput = () => {
  draft.remember();
  refresh();
};
find("#features").onsubmit = (event) => event.preventDefault();
for (const { name, element } of rows) {
  const point = (/** @type {string} */ feature) => () => {
    pointedFeature = feature;
    lightCells();
  };
  for (const event of ["pointerenter", "focusin"]) element.addEventListener(event, point(name));
  for (const event of ["mouseleave", "focusout"]) element.addEventListener(event, point(""));
}
addEventListener("focus", () => refresh());
depth.onchange = findPreferredMove;
positionField.onchange = () => propose({ start: positionField.value, moves: [] });
find("#position-form").onsubmit = (event) => event.preventDefault();
button("position-back").onclick = () =>
  propose({ start: line.start, moves: line.moves.slice(0, -1) });
button("position-start").onclick = () => propose({ start: "", moves: [] });
wireSetControls(game, draft, refresh);
wirePainting(game, draft);
explainTerms();
refresh();
