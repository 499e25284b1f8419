import { find, findAll, html } from "./dom.js";

/** Show each term's meaning while it is pointed at or focused. */
export function explainTerms() {
  const bubble = html("div", { class: "meaning", popover: "manual", "aria-hidden": "true" });
  document.body.append(bubble);
  for (const term of findAll(".term")) {
    const show = () => {
      const { left, bottom } = term.getBoundingClientRect();
      bubble.textContent = term.dataset.meaning ?? "";
      bubble.togglePopover(true);
      bubble.style.left = `${Math.max(8, Math.min(left, innerWidth - bubble.offsetWidth - 8))}px`;
      bubble.style.top = `${Math.min(bottom + 6, innerHeight - bubble.offsetHeight - 8)}px`;
    };
    term.onpointerenter = term.onfocus = show;
    term.onpointerleave = term.onblur = () => bubble.togglePopover(false);
  }
}

/** @param {string} id */
export function dialog(id) {
  const found = find(`#${id}`, HTMLDialogElement);
  find("[data-close]", HTMLElement, found).onclick = () => found.close();
  return found;
}
