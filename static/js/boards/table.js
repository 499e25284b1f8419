// What the play page, the review and the puzzles have around the board: see `templates/parts/table.html`.

import { button, find, html } from "../lib/dom.js";
import { bindButton, bindKeys } from "../lib/keys.js";
import { offerThreats } from "./threats.js";

/**
 * @param {import("./entry.js").MoveEntry} entry
 * @param {object} page
 * @param {(plies: number) => unknown} page.walk Goes on or back by one ply, or by infinitely many.
 * @param {() => void} page.flipped
 * @param {(move: string) => Promise<boolean>} page.play A move that it does not take comes back into the field, to be mended.
 */
export function wireTable(entry, { walk, flipped, play }) {
  const { view } = entry;
  bindButton("to-start", "Home", () => walk(-Infinity));
  bindButton("to-previous", "ArrowLeft", () => walk(-1));
  bindButton("to-next", "ArrowRight", () => walk(1));
  bindButton("to-end", "End", () => walk(Infinity));
  button("flip").hidden = !view.art.sidesFace;
  button("flip").onclick = ({ detail }) => {
    if (detail > 1) return;
    entry.cancel();
    view.flip(!view.flipped);
    flipped();
  };
  bindKeys({ f: () => button("flip").click(), b: () => view.element.focus() });
  offerThreats(view);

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

/**
 * Moves that are listed already stay in the page, since one may be under the pointer.
 * @param {Frame[]} frames
 * @param {number} ply The one on the board.
 * @param {(ply: number) => void} goTo
 * @param {(move: HTMLElement, index: number) => void} [added]
 */
export function drawMoves(frames, ply, goTo, added) {
  const list = find("#moves");
  const moves = frames.slice(1).map((frame) => frame.last?.move ?? "");
  const differs = [...list.children].findIndex((item, index) => item.textContent !== moves[index]);
  while (differs >= 0 && list.children.length > differs) list.lastChild?.remove();
  for (let index = list.children.length; index < moves.length; index++) {
    const move = html(
      "button",
      { type: "button", class: `move seat-${frames[index].turn}` },
      moves[index],
    );
    move.onclick = () => goTo(index + 1);
    list.append(html("li", {}, move));
    added?.(move, index);
  }
  const current = list.children[ply - 1]?.querySelector("button");
  if (current?.ariaCurrent) return;
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  current?.setAttribute("aria-current", "true");
  const strip = find(".record");
  strip.scrollTo({
    left: (current?.offsetLeft ?? 0) - strip.clientWidth / 2,
    top: (current?.offsetTop ?? 0) - strip.clientHeight / 2,
  });
}
