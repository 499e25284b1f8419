// What one friend offers and the other answers: a take-back, a draw, a rematch or the engine's help.

import { once } from "../lib/actions.js";
import { button, find, setText } from "../lib/dom.js";

/** @type {Record<Offer, {id: string, what: string}>} Each one's button, and its name in a sentence. */
const OFFERS = {
  take_back: { id: "take-back", what: "a take-back" },
  draw: { id: "offer-draw", what: "a draw" },
  rematch: { id: "rematch", what: "a rematch" },
  help: { id: "offer-help", what: "hints and analysis for both" },
};
const KINDS = /** @type {Offer[]} */ (Object.keys(OFFERS));

export class Offers {
  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.session = session;
    for (const kind of KINDS) {
      const offer = async () => {
        const revision = await session.inTurn(() => session.state?.revision);
        await session.command("offer", { kind, revision });
      };
      button(OFFERS[kind].id).onclick = once(offer, session.fail);
    }
  }

  /** @param {Friends} friends */
  draw({ seat, has_guest, names, offers, declined, possible_offers }) {
    const friend = (seat !== null && names[1 - seat]) || "Your friend";
    const isOn = seat !== null && has_guest && !this.session.isOver;
    for (const kind of KINDS) {
      const { id, what } = OFFERS[kind];
      const canOffer = possible_offers.includes(kind) && !(kind in offers);
      button(id).disabled = !canOffer;
      const isUsual = isOn && (kind === "take_back" || kind === "draw");
      // It keeps its place once it is pressed, so that no other slides under the pointer.
      button(id).hidden = !(canOffer || isUsual || offers[kind] === seat);

      const row = find(`#offer-of-${kind}`);
      const [isOwn, isTheirs] = [offers[kind] === seat, seat !== null && offers[kind] === 1 - seat];
      const verb = kind === "draw" || kind === "rematch" ? "offer" : "ask for";
      const words = isTheirs
        ? `${friend} ${verb.replace(/^\w+/, "$&s")} ${what}.`
        : isOwn
          ? `You ${verb} ${what}.`
          : declined[kind] === seat && `${friend} declined ${what}.`;
      row.hidden = !words;
      row.classList.toggle("asking", isTheirs);
      setText(find("p", HTMLElement, row), words || "");
      find(".accept", HTMLElement, row).hidden = !isTheirs;
      const refuse = find(".refuse", HTMLElement, row);
      refuse.hidden = !(isOwn || isTheirs);
      setText(refuse, isOwn ? "Withdraw" : "Decline");
    }
  }
}
