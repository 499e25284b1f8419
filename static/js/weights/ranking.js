// Every legal move in the engine's order, and how far the edits have moved each.

import { latest } from "../lib/actions.js";
import { find, findAll, html, prefersStillness, setText } from "../lib/dom.js";
import { call, messageOf, patiently } from "../lib/http.js";
import { chosenSearch, searchMenu } from "./opponent.js";

/** @typedef {{info: Info | null, worths: string[], depth?: number | null}} Answer */

const SLOW_MILLISECONDS = 800;
const SLIDE_MILLISECONDS = 200;
/** More would hide the cells of the feature that is pointed at. */
const MOST_ARROWS = 4;

export class Ranking {
  #list = find("#ranking");
  /** Changes of place are counted from the weights that the page opened with. */
  #opened;
  /** @type {{question: string, answer: Answer} | undefined} The last search with those. */
  #before;
  /** Stands for the loaded files, as the same weights judge otherwise once one is saved. */
  versions = "";

  /**
   * @param {import("./draft.js").Draft} draft
   * @param {import("../boards/view.js").BoardView} view
   * @param {() => object} line The start and the moves of the position shown.
   */
  constructor(draft, view, line) {
    this.draft = draft;
    this.view = view;
    this.#opened = draft.stored.weights;
    this.refresh = latest(
      (signal) => this.#search({ ...line(), settings: chosenSearch() }, signal),
      (error) => this.clear(messageOf(error)),
    );
    searchMenu.onchange = () => this.refresh();
  }

  /** @param {string} words Why there are no moves. */
  clear(words = "") {
    this.#list.replaceChildren();
    setText("#ranking-note", words);
    this.view.setArrows([]);
  }

  /**
   * @param {object} message
   * @param {AbortSignal} signal
   */
  async #search(message, signal) {
    const { api, weights } = this.draft;
    /** @type {(weights: WeightsDocument) => Promise<Answer>} */
    const ask = (weights) => {
      const once = () => {
        const slow = setTimeout(() => this.clear("Waiting for the engine…"), SLOW_MILLISECONDS);
        const answer = call("POST", `${api}/prefer`, { ...message, weights }, signal);
        return answer.finally(() => clearTimeout(slow));
      };
      return patiently(once, (words) => this.clear(words), signal);
    };
    const question = JSON.stringify([message, this.versions]);
    const isEdited = JSON.stringify(weights.weights) !== JSON.stringify(this.#opened.weights);
    if (this.#before?.question !== question) {
      // The edits may have done away with a feature whose code fails.
      const answer = await ask(this.#opened).catch((error) => {
        if (!isEdited || signal.aborted) throw error;
        return { info: null, worths: [] };
      });
      this.#before = { question, answer };
    }
    const before = this.#before.answer;
    const { info, worths, depth } = isEdited || !before.info ? await ask(weights) : before;
    if (!info) return this.clear(`The game is over: ${this.view.frame?.outcome?.reason}.`);

    const order = (before.info ?? info).candidates.map((it) => it.move);
    const chosen = [info.move, ...(info.ties ?? [])];
    const rows = info.candidates.map((it, at) => row(it, worths[at], order.indexOf(it.move) - at));
    for (const it of rows) it.classList.toggle("chosen", chosen.includes(it.dataset.move ?? ""));
    this.#show(rows);
    setText("#ranking-note", noteOn(info, depth ?? 0));
    this.view.setArrows(
      chosen.length > MOST_ARROWS ? [] : chosen.map((move) => ({ move, strength: 1 })),
    );
  }

  /** @param {HTMLElement[]} rows Each slides from where its move was. */
  #show(rows) {
    const tops = new Map(findAll("li", this.#list).map((it) => [it.dataset.move, it.offsetTop]));
    this.#list.replaceChildren(...rows);
    for (const it of prefersStillness() ? [] : rows) {
      const distance = (tops.get(it.dataset.move) ?? it.offsetTop) - it.offsetTop;
      if (distance) it.animate({ translate: [`0 ${distance}px`, "0 0"] }, SLIDE_MILLISECONDS);
    }
  }
}

/**
 * @param {Info} info
 * @param {number} wanted The depth that the search was to reach, if it had one.
 */
function noteOn({ proven, source, depth, ties = [], candidates }, wanted) {
  if (source !== "search" && proven) return "This is proved, so the weights have no say.";
  if (depth < wanted && candidates.length > 1) return `The search stopped at depth ${depth}.`;
  const tied = ties.length + 1 < candidates.length ? `The first ${ties.length + 1}` : "All moves";
  return ties.length ? `${tied} tie, or nearly, so the seed picks.` : "";
}

/**
 * @param {Candidate} candidate
 * @param {string} worth
 * @param {number} gain How many places it has risen.
 */
function row({ move, pv }, worth, gain) {
  const [sign, word, tone] = gain > 0 ? ["▲", "up", "gain"] : ["▼", "down", "cost"];
  const words = `${word} ${Math.abs(gain)} since your edits`;
  const shift = { class: `shift ${tone}`, role: "img", "aria-label": words, title: words };
  return html(
    "li",
    { "data-move": move },
    html("strong", {}, move),
    gain ? html("span", shift, `${sign}${Math.abs(gain)}`) : html("span", { class: "shift" }),
    html("span", { class: "worth" }, worth),
    html("small", {}, pv.length > 1 ? `then ${pv.slice(1).join(" ")}` : ""),
  );
}
