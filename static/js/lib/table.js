import { html } from "./dom.js";

/**
 * @param {string[]} headings
 * @param {(string | Node)[][]} rows
 * @param {number} chosen The index of a row to highlight.
 */
export function figures(headings, rows, chosen = -1) {
  const head = html("tr", {}, ...headings.map((text) => html("th", { scope: "col" }, text)));
  const body = rows.map((cells, index) =>
    html(
      "tr",
      { class: index === chosen && "chosen" },
      ...cells.map((cell) => html("td", {}, cell)),
    ),
  );
  return html("table", { class: "figures" }, html("thead", {}, head), html("tbody", {}, ...body));
}
