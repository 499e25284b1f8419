// While a rematch is on offer, a player may wait for it in the review as beside the board.

import { pageData, setText } from "../lib/dom.js";
import { game } from "../lib/game.js";
import { Connection } from "../play/connection.js";

/** @param {Friends} friends */
function news({ seat, offers, declined }) {
  if (offers.rematch === seat) return "You offer a rematch.";
  if ("rematch" in offers) return "Your friend offers a rematch.";
  return declined.rematch === seat ? "Your friend declined a rematch." : "No rematch is on offer.";
}

new Connection(pageData().id, ({ friends }) => {
  if (friends?.rematch) location.assign(`/play/${game.name}/${friends.rematch}`);
  else if (friends) setText("#rematch", news(friends));
});
