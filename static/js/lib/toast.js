import { find, html } from "./dom.js";

const MILLISECONDS_SHOWN = 15000;
const PATIENT_MILLISECONDS = 2500;

/** @param {HTMLElement} message */
function show(message) {
  // An open dialog covers the rest of the page, and hides it from screen readers.
  (document.querySelector("dialog[open]") ?? find("main")).append(message);
}

/**
 * Show a short message at the foot of the page, in place of any other.
 * @param {(Node | string)[]} contents
 */
export function toast(...contents) {
  document.querySelector(".toast")?.remove();
  const shown = html("div", { class: "toast card", role: "status" }, ...contents);
  show(shown);
  setTimeout(() => shown.remove(), MILLISECONDS_SHOWN);
  return shown;
}

/**
 * Say what was done, and offer to undo it.
 * @param {string} text
 * @param {() => void} undo
 */
export function offerUndo(text, undo) {
  const action = html("button", { type: "button" }, "Undo");
  const shown = toast(text, action);
  action.onclick = () => {
    shown.remove();
    undo();
  };
  action.focus({ preventScroll: true });
}

/**
 * Say so if an answer is long in coming.
 * @template T
 * @param {Promise<T>} answer
 */
export function showWait(answer) {
  const shown = html("div", { class: "toast card", role: "status" }, "Waiting for the server…");
  const timer = setTimeout(() => show(shown), PATIENT_MILLISECONDS);
  return answer.finally(() => {
    clearTimeout(timer);
    shown.remove();
  });
}
