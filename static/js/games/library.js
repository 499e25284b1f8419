// Deleting and importing. The list itself is the server's.

import { button, find, findAll, html, pageData, setText } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { call, messageOf } from "../lib/http.js";
import { offerUndo } from "../lib/toast.js";
import { dialog } from "../lib/widgets.js";

const MOST_FAULTS_SHOWN = 200;

/** @type {{limit: number}} */
const { limit } = pageData();
const box = dialog("import");
const form = find("form", HTMLFormElement, box);
const progress = find("progress", HTMLProgressElement, box);

for (const remove of findAll("[data-delete]")) {
  const setDeleted = async (/** @type {boolean} */ deleted) => {
    try {
      await call("PATCH", remove.dataset.delete ?? "", { deleted });
      Object.assign(remove.closest("li") ?? {}, { hidden: deleted });
      if (deleted) offerUndo("The game is deleted.", () => setDeleted(false));
    } catch (error) {
      setText(find("#problem"), messageOf(error));
    }
  };
  remove.onclick = () => setDeleted(true);
}

/** @param {Response} response */
async function* linesOf(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    yield* lines.map((line) => JSON.parse(line));
  }
}

/**
 * @param {string} game
 * @param {Blob} contents
 */
async function importGames(game, contents) {
  if (contents.size > limit) throw new Error(`That is larger than the limit of ${limit / 1e6} MB.`);
  const request = {
    method: "POST",
    headers: { "Content-Type": "application/octet-stream" },
    body: contents,
  };
  const response = await fetch(`/api/games/${game}/import`, request);
  if (!response.ok) throw new Error((await response.json()).error);
  let [added, known, faulty] = [0, 0, 0];
  for await (const batch of linesOf(response)) {
    if (batch.error) throw new Error(batch.error);
    const shown = batch.errors.slice(0, Math.max(0, MOST_FAULTS_SHOWN - faulty));
    find("#import-errors").append(
      ...shown.map((/** @type {string} */ text) => html("li", {}, text)),
    );
    [added, known, faulty] = [
      added + batch.added,
      known + batch.known,
      faulty + batch.errors.length,
    ];
    progress.value = batch.share;
    setText(
      find("#import-status"),
      `${count(added)} added, ${count(known)} already there, ${count(faulty)} faulty.`,
    );
    if (added) box.onclose = () => location.assign(`/games/${game}`);
  }
  progress.value = 1;
}

button("open-import").onclick = () => box.showModal();
form.onsubmit = async (event) => {
  event.preventDefault();
  const { game, file, text } = Object.fromEntries(new FormData(form));
  const submit = find(".primary", HTMLButtonElement, form);
  find("#import-errors").replaceChildren();
  setText(find("#import-status"), "Waiting for the server…");
  [progress.hidden, progress.value, submit.disabled] = [false, 0, true];
  await importGames(`${game}`, file instanceof File && file.name ? file : new Blob([text])).catch(
    (error) => {
      if (!progress.value) setText(find("#import-status"), "");
      find("#import-errors").append(html("li", {}, messageOf(error)));
    },
  );
  submit.disabled = false;
};
