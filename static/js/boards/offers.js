// The moves of a user's own game, by name: as buttons under the board, and on the cells they fill.

import { html, svg } from "../lib/dom.js";

const LONGEST_ON_A_CELL = 5;

/**
 * @param {import("./view.js").BoardView} view
 * @param {(move: string) => void} play
 * @returns {(legal: LegalFrame[]) => void} Shows the moves that can be made now.
 */
export function showOffers(view, play) {
  const list = html("div", { class: "offers", role: "group", "aria-label": "Legal moves" });
  const names = svg("g", { class: "offered" });
  const [width, height] = view.art.size;
  document.documentElement.style.setProperty("--user-game-aspect", `${width / height}`);
  view.element.append(names);
  view.element.closest(".stage")?.after(list);

  const buttonFor = (/** @type {LegalFrame} */ after) => {
    const button = html("button", { type: "button" }, after.last.move);
    // The second half of a double click could fall on the next move's button.
    button.onclick = ({ detail }) => detail > 1 || play(after.last.move);
    button.onpointerenter = button.onfocus = () => view.setMarks({ cursor: after.last.path });
    button.onpointerleave = button.onblur = () => view.setMarks({ cursor: [] });
    return button;
  };
  const nameOn = (/** @type {Route} */ { move, path }) => {
    const [x, y] = view.center(path[0]);
    return svg("text", { x, y }, move.length > LONGEST_ON_A_CELL ? "•" : move);
  };

  return (legal) => {
    const routes = legal.map((it) => it.last);
    const isFree = (/** @type {Route} */ { path }) =>
      path.length === 1 && ". ".includes(view.frame?.pieces[path[0] - 1] ?? "x");
    view.art.learn?.(routes, view.frame?.pieces ?? "");
    view.setMarks({ cursor: [] });
    list.replaceChildren(...legal.map(buttonFor));
    names.replaceChildren(
      ...routes.filter((it) => isFree(it) && view.art.moveOf(it.path)).map(nameOn),
    );
  };
}
