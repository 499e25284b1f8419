// What a friend has offered or declined, and the buttons that answer.

import { once } from "../lib/actions.js";
import { find, setText } from "../lib/dom.js";

/** @type {[Offer, string, string, string][]} Its verb for you and for a friend, and its name. */
const WORDS = [
  ["take_back", "ask for", "asks for", "a take-back"],
  ["draw", "offer", "offers", "a draw"],
  ["rematch", "offer", "offers", "a rematch"],
  ["help", "ask for", "asks for", "hints and analysis for both"],
];

/**
 * All the buttons share one handler: when a row goes, the next slides under the pointer.
 * @param {import("./session.js").Session} session
 */
export function wirePrompts(session) {
  const answer = once((event) => {
    const { name, value } = /** @type {HTMLButtonElement} */ (event?.target ?? {});
    // An answer is to the offer that was on the screen, whatever has come since.
    const about = { kind: value, revision: session.state?.revision };
    return session.command(name, name === "claim" ? { is_win: value === "win" } : about);
  }, session.fail);
  find(".prompts").onclick = (event) => {
    if (event.target instanceof HTMLButtonElement) answer(event);
  };
}

/** @param {Friends} friends */
export function drawOffers({ seat, names, offers, declined }) {
  const friend = (seat !== null && names[1 - seat]) || "Your friend";
  for (const [kind, verb, theirVerb, what] of WORDS) {
    const row = find(`#offer-of-${kind}`);
    const [isMine, isTheirs] = [offers[kind] === seat, seat !== null && offers[kind] === 1 - seat];
    const words = isTheirs
      ? `${friend} ${theirVerb} ${what}.`
      : isMine
        ? `You ${verb} ${what}.`
        : declined[kind] === seat && `${friend} declined ${what}.`;
    row.hidden = !words;
    row.classList.toggle("asking", isTheirs);
    setText(find("p", HTMLElement, row), words || "");
    find(".accept", HTMLElement, row).hidden = !isTheirs;
    const refuse = find(".refuse", HTMLElement, row);
    refuse.hidden = !(isMine || isTheirs);
    setText(refuse, isMine ? "Withdraw" : "Decline");
  }
}
