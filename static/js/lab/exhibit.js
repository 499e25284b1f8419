import { picture } from "../boards/art.js";
import { html } from "../lib/dom.js";

/**
 * A line of play, beside the position that it ends in.
 * @param {import("../boards/art.js").Art} art
 * @param {string} heading
 * @param {string} verdict
 * @param {Verdict & {end: Frame}} line
 */
export function exhibit(art, heading, verdict, { pv, end }) {
  const board = html(
    "div",
    { class: "picture", role: "img", "aria-label": `The position after ${pv.join(" ")}` },
    picture(art, end.pieces),
  );
  const words = html(
    "div",
    {},
    html("h3", {}, heading),
    html("p", {}, verdict),
    html("p", { class: "hint" }, `The line: ${pv.join(" ")}`),
  );
  return html("div", { class: "exhibit" }, board, words);
}
