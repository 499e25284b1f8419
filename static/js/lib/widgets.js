import { find, findAll, html, setText } from "./dom.js";
import { messageOf } from "./http.js";
import { toast } from "./toast.js";

/**
 * The place where a form says what went wrong. If that is scrolled out of view, the foot of the
 * window says it too.
 * @param {HTMLElement} place
 */
export function errorLine(place) {
  /** @type {HTMLElement | undefined} */
  let echo;
  /** @param {unknown} failure An error, or its words. No words clear the place. */
  const show = (failure) => {
    const words = messageOf(failure);
    setText(place, words);
    if (!words) return echo?.remove();
    const { top, bottom } = place.getBoundingClientRect();
    const isEchoed = echo?.isConnected && echo.textContent === words;
    if (!isEchoed && (top < 0 || bottom > innerHeight)) echo = toast(words);
  };
  return { show, clear: () => show("") };
}

/** Show each term's meaning while it is pointed at or focused. */
export function explainTerms() {
  const bubble = html("div", { class: "meaning", "aria-hidden": "true" });
  for (const term of findAll(".term")) {
    const show = () => {
      const { left, bottom } = term.getBoundingClientRect();
      bubble.textContent = term.dataset.meaning ?? "";
      (term.closest("dialog") ?? document.body).append(bubble);
      bubble.style.left = `${Math.max(8, Math.min(left, innerWidth - bubble.offsetWidth - 8))}px`;
      bubble.style.top = `${Math.min(bottom + 6, innerHeight - bubble.offsetHeight - 8)}px`;
    };
    term.onpointerenter = term.onfocus = show;
    term.onpointerleave = term.onblur = () => bubble.remove();
  }
}

/** @param {string} id */
export function dialog(id) {
  const found = find(`#${id}`, HTMLDialogElement);
  find("[data-close]", HTMLElement, found).onclick = () => found.close();
  return found;
}

/**
 * @param {string[]} headings
 * @param {(string | Node)[][]} rows
 * @param {number} chosen The index of a row to highlight.
 */
export function figures(headings, rows, chosen = -1) {
  const head = html("tr", {}, ...headings.map((text) => html("th", { scope: "col" }, text)));
  const body = rows.map((texts, index) => {
    const cells = texts.map((it) => html("td", {}, it));
    return html("tr", { class: index === chosen && "chosen" }, ...cells);
  });
  return html("table", { class: "figures" }, html("thead", {}, head), html("tbody", {}, ...body));
}
