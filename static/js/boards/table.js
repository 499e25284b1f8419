// What the play page and the review have around the board: see `templates/parts/table.html`.

import { button, find } from "../lib/dom.js";
import { bindKeys } from "../lib/keys.js";

const KEYS = { start: "Home", previous: "ArrowLeft", next: "ArrowRight", end: "End" };

/**
 * @param {import("./entry.js").MoveEntry} entry
 * @param {object} page
 * @param {Record<string, () => unknown>} page.walk Goes to the start, previous, next and end.
 * @param {() => void} page.flipped
 * @param {(move: string) => Promise<boolean>} page.play A move that it does not take comes back into the field, to be mended.
 */
export function wireTable(entry, { walk, flipped, play }) {
  const { view } = entry;
  for (const [name, key] of Object.entries(KEYS)) {
    button(`to-${name}`).onclick = walk[name];
    bindKeys({ [key]: walk[name] });
  }
  button("flip").hidden = !view.art.sidesFace;
  button("flip").onclick = ({ detail }) => {
    if (detail > 1) return;
    entry.cancel();
    view.flip(!view.flipped);
    flipped();
  };
  bindKeys({ f: () => button("flip").click(), b: () => view.element.focus() });

  const input = find("#typed-move input", HTMLInputElement);
  find("#typed-move").onsubmit = async (event) => {
    event.preventDefault();
    const text = input.value.trim();
    if (!text) return;
    input.value = "";
    if (!(await play(text)) && !input.value) {
      input.value = text;
      input.select();
    }
  };
}

/**
 * @param {import("./view.js").BoardView} view
 * @param {number} share The first player's expected result.
 */
export function drawEvaluation(view, share = 0.5, label = "No evaluation yet") {
  const bar = find("#evaluation");
  bar.classList.toggle("flipped", view.flipped && !!view.art.sidesFace);
  find("#evaluation div").style.height = `${100 * share}%`;
  bar.ariaLabel = bar.title = label;
}
