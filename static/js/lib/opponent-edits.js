// How the editor hands an opponent back to the game that it came from.

import { remembered } from "./memory.js";

/** Ends the editor's address when a game has just opened it. */
export const FROM_GAME = "#opponent";

/**
 * The engine that a game is to take on when this tab next opens it.
 * @param {string} gameId
 */
export function editedOpponent(gameId) {
  const none = /** @type {{seat: number, settings: Record<string, string>} | null} */ (null);
  return remembered(`edited-opponent.${gameId}`, none, sessionStorage);
}
