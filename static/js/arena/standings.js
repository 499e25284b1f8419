// A round robin's standings, the result of each pairing, and the forfeits.

import { find, html } from "../lib/dom.js";
import { count, signed } from "../lib/format.js";
import { figures } from "../lib/table.js";

/**
 * A row of search/arena/tournament.py.
 * @typedef {NonNullable<RunView["table"]>[number] & Details} Row
 * @typedef {{forfeits?: number, reason?: string, against?: Record<string, number[]>}} Details
 */

/**
 * @param {Row} row
 * @param {Row} rival
 */
function pairing(row, rival) {
  const result = row.against?.[rival.player];
  if (!result) return row === rival ? "·" : "";
  const [wins, draws, losses] = result;
  const title = `${row.player} against ${rival.player}: ${wins} won, ${draws} drawn, ${losses} lost`;
  const tone = wins > losses ? "ahead" : wins < losses && "behind";
  return html("span", { title, class: tone }, count(wins + draws / 2));
}

/** @param {Row[]} table */
export function drawStandings(table) {
  const rows = table.map((it) => [
    it.player,
    `${count(it.points)} of ${count(it.games)}`,
    signed(Math.round(it.elo)) + (it.error === null ? "" : ` ± ${Math.round(it.error)}`),
  ]);
  find("#table").replaceChildren(figures(["Player", "Points", "Elo"], rows));

  const places = table.map((_, index) => `${index + 1}`);
  const crossed = table.map((it, index) => [
    `${places[index]}. ${it.player}`,
    ...table.map((rival) => pairing(it, rival)),
  ]);
  find("#pairings").hidden = !table.some((it) => it.games);
  find("#pairing-rows").replaceChildren(figures(["Player", ...places], crossed));

  const failed = table.filter((it) => it.forfeits);
  find("#forfeits").hidden = !failed.length;
  find("#forfeits ul").replaceChildren(
    ...failed.map(({ player, forfeits = 0, games, reason }) =>
      html(
        "li",
        {},
        html("strong", {}, player),
        ` forfeited ${count(forfeits)} of ${count(games)} games.`,
        html("small", {}, `In the first, ${reason}.`),
      ),
    ),
  );
}
