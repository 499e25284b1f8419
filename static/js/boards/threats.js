// Each side's threats on the board, and the switch for them. The server says where they are.

import { html, svg } from "../lib/dom.js";
import { game } from "../lib/game.js";
import { bindKeys } from "../lib/keys.js";
import { remembered } from "../lib/memory.js";

/** @type {(bySeat: number[][], cell: number) => number[]} The seats that have a cell. */
export const seatsAt = (bySeat, cell) => [0, 1].filter((seat) => bySeat[seat].includes(cell));

/**
 * @param {import("./view.js").BoardView} view
 * @param {number[][]} threats
 */
export function drawThreats({ art, flipped }, threats) {
  const marks = [...new Set(threats.flat())].map((cell) => {
    const seats = seatsAt(threats, cell);
    const attributes = {
      class: "threat",
      transform: `translate(${art.center(cell, flipped)})`,
      "data-cell": cell,
      "data-seats": seats.join(" "),
    };
    return svg("g", attributes, ...(art.marks?.threat(seats) ?? []));
  });
  return [...(art.marks?.favored(game.marks?.favored ?? []) ?? []), ...marks];
}

/**
 * What the marks on a cell say, for someone who cannot see them.
 * @param {import("./view.js").BoardView} view
 * @param {number} cell
 */
export function threatWords({ threats, frame }, cell) {
  if (!threats || !game.marks || frame?.pieces[cell - 1] !== ".") return "";
  const [owners, favored] = [threats, game.marks.favored].map((it) =>
    seatsAt(it, cell)
      .map((seat) => game.players[seat])
      .join(" and "),
  );
  return `${owners && `. A threat for ${owners}`}${favored && `. The row favors ${favored}`}`;
}

/** @param {import("./art.js").Art} art A sample of each side's mark, and what the marks mean. */
export function threatKey(art) {
  const samples = game.players.flatMap((player, seat) => [
    svg("svg", { viewBox: "-22 -22 44 44", "aria-hidden": "true" }, art.marks?.sign(seat) ?? ""),
    `${player}${seat ? " " : " or "}`,
  ]);
  return html("p", { class: "threat-key" }, ...samples, game.marks?.key ?? "");
}

/** @param {import("./view.js").BoardView} view Gets the switch under it, if its game has marks. */
export function offerThreats(view) {
  if (!game.marks) return;
  const isWanted = remembered("show-threats", false);
  const attributes = { type: "button", role: "switch", class: "quiet", "aria-keyshortcuts": "x" };
  const control = html("button", { ...attributes, title: "Mark threats (x)" }, "Mark threats");
  const key = threatKey(view.art);
  const row = html("div", { class: "threat-switch toolbar" }, control, key);
  const draw = () => {
    row.hidden = !view.frame?.threats;
    key.hidden = !view.showsThreats;
    control.setAttribute("aria-checked", `${view.showsThreats}`);
  };
  const toggle = () => {
    if (row.hidden) return;
    isWanted.set(!view.showsThreats);
    view.showThreats(!view.showsThreats);
  };
  control.onclick = toggle;
  bindKeys({ x: toggle });
  view.element.closest(".stage")?.after(row);
  view.element.addEventListener("threats", draw);
  view.showThreats(isWanted.get());
}
