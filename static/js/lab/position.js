// What the views of a game's position share.

import { loadArt, picture } from "../boards/art.js";
import { html, pageData } from "../lib/dom.js";
import { game, verdictText } from "../lib/game.js";
import { call } from "../lib/http.js";

export const art = await loadArt(game.name);
/** @type {string | undefined} Where to ask about the search behind a game's move, if that is on show. */
export const keptSearch = pageData().kept_search;

/**
 * @param {string} what
 * @param {Record<string, string>} values The form's fields.
 * @param {AbortSignal} signal
 */
export function askAbout(what, { position, moves, ...settings }, signal, more = {}) {
  if (keptSearch) {
    const { rollouts } = settings;
    return call("POST", `${keptSearch}/${what}`, { rollouts, ...more }, signal);
  }
  return call(
    "POST",
    `/api/lab/${game.name}/${what}`,
    { position, moves, settings, ...more },
    signal,
  );
}

/**
 * A result, or else a score in a unit that people know, for the side to move.
 * @param {Verdict} verdict
 * @param {number} turn
 */
export function standing(verdict, turn) {
  return verdict.proven || !verdict.lead
    ? verdictText(verdict, turn)
    : `${verdict.lead.text} for ${game.players[turn]}`;
}

/**
 * A small board, with words beside it.
 * @param {string} pieces
 * @param {string} label
 * @param {HTMLElement[]} words
 */
export function exhibit(pieces, label, ...words) {
  const board = html(
    "div",
    { class: "picture", role: "img", "aria-label": label },
    picture(art, pieces),
  );
  return html("div", { class: "exhibit" }, board, html("div", {}, ...words));
}

/**
 * A line of play, beside the position that it ends in.
 * @param {string} heading
 * @param {string} verdict
 * @param {Verdict & {end: Frame}} line
 */
export function exhibitLine(heading, verdict, { pv, end }) {
  const line = html("p", { class: "hint" }, `The line: ${pv.join(" ")}`);
  const label = `The position after ${pv.join(" ")}`;
  return exhibit(end.pieces, label, html("h3", {}, heading), html("p", {}, verdict), line);
}
