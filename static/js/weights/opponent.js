// The opponent that the editor is about: its search, and the game to go back to.

import { leaveFor } from "../lib/actions.js";
import { find, pageData } from "../lib/dom.js";
import { game } from "../lib/game.js";
import { editedOpponent } from "../lib/opponent-edits.js";

/** @type {{searches: {settings: Record<string, string>}[], from_game: {id: string, seat: number, address: string} | null}} */
const { searches, from_game: fromGame } = pageData();

export const searchMenu = find("#depth", HTMLSelectElement);
/** Whether a game's page opened the editor. Only a game in progress is gone back to. */
export const isFromGame = new URLSearchParams(location.search).has("seat");
export const returnsToGame = !!fromGame;

/** The settings of the search that is chosen, apart from its weights. */
export const chosenSearch = () => searches[searchMenu.selectedIndex].settings;

/**
 * The editor's address, with the same position and game.
 * @param {string | null} weights Without them, it opens on the search's own.
 */
export function editorAddress(weights, settings = chosenSearch(), setId = "") {
  const query = new URLSearchParams(location.search);
  for (const name of ["set", "weights", ...searches.flatMap((it) => Object.keys(it.settings))])
    query.delete(name);
  for (const [name, value] of Object.entries({ ...settings, set: setId, weights }))
    if (value) query.set(name, value);
  return `?${query}`;
}

/** @param {string} weights As an address names them. */
export function playAgainst(weights) {
  const search = chosenSearch();
  const settings = weights === "default" && !search.level ? search : { ...search, weights };
  if (!fromGame) return leaveFor(`/play/${game.name}?${new URLSearchParams(settings)}`);
  editedOpponent(fromGame.id).set({ seat: fromGame.seat, settings });
  return leaveFor(fromGame.address);
}
