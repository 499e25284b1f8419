// The dialog that imports games, and reports on each batch as it is stored.

import { once } from "../lib/actions.js";
import { button, find, html, pageData, setText } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { lost, messageOf, send } from "../lib/http.js";
import { dialog } from "../lib/widgets.js";

/** @type {{limit: number}} */
const { limit } = pageData();
const box = dialog("import");
const form = find("form", HTMLFormElement, box);
const progress = find("progress", HTMLProgressElement, box);
const [status, faults, notes] = ["status", "errors", "notes"].map((it) => find(`#import-${it}`));
const NO_COUNTS = { added: 0, known: 0, faulty: 0, noted: 0 };
/** @type {Record<string, number>} */
let counts = { ...NO_COUNTS };

/** @param {Response} response */
async function* linesOf(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  const next = () => reader?.read().catch(lost);
  let rest = "";
  for (let chunk = await next(); chunk && !chunk.done; chunk = await next()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    yield* lines.map((line) => JSON.parse(line));
  }
}

/**
 * @param {HTMLElement} holder
 * @param {string[]} texts
 * @param {number} total How many there are so far. The server sends only the first ones.
 */
function list(holder, texts, total) {
  holder.querySelector(".more")?.remove();
  holder.append(...texts.map((text) => html("li", { class: "listed" }, text)));
  const more = total - holder.querySelectorAll(".listed").length;
  if (more > 0) holder.append(html("li", { class: "more" }, `And ${count(more)} more.`));
}

/**
 * @param {string} game
 * @param {Blob} contents
 * @param {(text: string) => string} placed Says which source a message is about.
 */
async function importGames(game, contents, placed) {
  if (contents.size > limit) throw new Error(`That is larger than the limit of ${limit / 1e6} MB.`);
  for await (const batch of linesOf(await send("POST", `/api/games/${game}/import`, contents))) {
    if (batch.error) throw new Error(batch.error);
    for (const kind in counts) counts[kind] += batch[kind];
    list(faults, batch.errors.map(placed), counts.faulty);
    list(notes, batch.notes.map(placed), counts.noted);
    progress.value = batch.share;
    const [added, known, faulty] = [counts.added, counts.known, counts.faulty].map(count);
    setText(status, `${added} added, ${known} already there, ${faulty} faulty.`);
    if (counts.added) box.onclose = () => location.assign(`/games/${game}`);
  }
  progress.value = 1;
}

function forgetResult() {
  counts = { ...NO_COUNTS };
  for (const it of [status, faults, notes]) it.replaceChildren();
  progress.hidden = true;
}

button("open-import").onclick = () => box.showModal();
form.oninput = forgetResult;
form.onsubmit = once(async () => {
  const { game, file, text } = Object.fromEntries(new FormData(form));
  /** @type {[string, Blob][]} */
  const sources = file instanceof File && file.name ? [[file.name, file]] : [];
  if (`${text}`.trim() || !sources.length) sources.push(["The pasted text", new Blob([text])]);
  forgetResult();
  const fields = find("fieldset", HTMLFieldSetElement, form);
  [fields.disabled, progress.hidden] = [true, false];
  for (const [name, contents] of sources) {
    const placed = (/** @type {string} */ it) => (sources.length > 1 ? `${name}: ${it}` : it);
    progress.value = 0;
    await importGames(`${game}`, contents, placed).catch((error) =>
      faults.prepend(html("li", {}, placed(messageOf(error)))),
    );
  }
  [fields.disabled, progress.hidden] = [false, true];
});
