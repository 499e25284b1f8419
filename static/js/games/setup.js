// Setting up a position: by placing pieces where a game allows that, and otherwise by moves.

import { bareFrame, cellPicker } from "../boards/picker.js";
import { playableBoard } from "../boards/playable.js";
import { button, find, findAll, pageData, setText } from "../lib/dom.js";
import { call, messageOf, oneAtATime } from "../lib/http.js";

/** @type {{game: GameFacts, start: string}} */
const { game, start } = pageData();
const api = `/api/games/${game.name}`;
const field = find("#position", HTMLInputElement);
const isArranged = !!document.querySelector("[name=piece]");
const checked = (/** @type {string} */ name) =>
  find(`[name=${name}]:checked`, HTMLInputElement).value;

const playable = isArranged
  ? null
  : await playableBoard(game, { move: (move) => load(shown().position, [move]), note: () => {} });
const view = playable?.view ?? (await cellPicker(find("#board"), game, place));
const shown = () => view.frame ?? bareFrame("");

/**
 * @param {string} text
 * @param {string[]} moves
 * @param {boolean} redraws Not while the user is arranging, and may have clicked again.
 */
async function load(text, moves = [], redraws = true) {
  /** @type {{frame?: Frame, legal?: LegalFrame[], error?: string}} */
  const { frame, legal, error } = await call("POST", `${api}/position`, {
    start: text,
    moves,
  }).catch((it) => ({ error: messageOf(it) }));
  setText(
    find("#problem"),
    error?.replace(/^Position '.*?': /, "Not a legal position: ") ??
      (frame?.outcome ? `The game is over: ${frame.outcome.reason}.` : ""),
  );
  if (error && moves.length) return;
  for (const link of findAll("#uses a")) {
    const query =
      frame &&
      new URLSearchParams({
        position: frame.position,
        ...(link.matches(".primary") ? { side: ["first", "second"][frame.turn] } : {}),
      });
    if (query) link.setAttribute("href", `${link.dataset.base}?${query}`);
    else link.removeAttribute("href");
  }
  if (!frame) return;
  field.value = frame.position;
  history.replaceState(null, "", `?${new URLSearchParams({ position: frame.position })}`);
  if (!redraws) return;
  view.show(frame, moves.length ? shown() : undefined);
  view.frame = frame;
  playable?.entry.offer(legal ?? []);
  if (isArranged) find(`[name=turn][value="${frame.turn}"]`, HTMLInputElement).checked = true;
}

const describeArrangement = oneAtATime(async () => {
  field.value = (
    await call("POST", `${api}/arrange`, { pieces: shown().pieces, turn: Number(checked("turn")) })
  ).position;
  await load(field.value, [], false);
});

/** @param {string} pieces */
function arrange(pieces) {
  view.show(bareFrame(pieces));
  describeArrangement();
}

/** @param {number} cell */
function place(cell) {
  const letters = [...shown().pieces];
  letters[cell - 1] = letters[cell - 1] === checked("piece") ? "." : checked("piece");
  arrange(letters.join(""));
}

for (const radio of findAll("[name=turn]")) radio.onchange = describeArrangement;
field.onchange = () => load(field.value);
button("restart").onclick = () => load("");
button("clear").onclick = () =>
  isArranged ? arrange(".".repeat(view.art.cells)) : load(shown().position.slice(0, -1));
load(start);
