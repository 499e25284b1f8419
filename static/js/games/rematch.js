// One who has offered a rematch waits for it in the review, as they would beside the board.

import { pageData } from "../lib/dom.js";
import { game } from "../lib/game.js";
import { Connection } from "../play/connection.js";

const ignore = () => {};

new Connection(pageData().id, {
  state: ({ friends }) =>
    friends?.rematch && location.assign(`/play/${game.name}/${friends.rematch}`),
  thinking: ignore,
  verdict: ignore,
  problem: ignore,
  lost: ignore,
});
