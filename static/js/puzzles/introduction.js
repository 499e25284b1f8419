// The picture that a theme opens with. It can be played out, and then goes back to its start.

import { loadArt } from "../boards/art.js";
import { threatKey } from "../boards/threats.js";
import { BoardView } from "../boards/view.js";
import { button, find, pageData, setText } from "../lib/dom.js";
import { game, moveText, outcomeText } from "../lib/game.js";
import { bindKeys } from "../lib/keys.js";
import { Playback } from "./playback.js";

const MILLISECONDS_AT_THE_END = 2500;

/** @type {Frame[]} */
const frames = pageData().frames;
const view = new BoardView(find("#board"), await loadArt(game.name));
const playback = new Playback(frames, draw);
const toStart = () => playback.show(frames, 0);

function draw() {
  const [before, shown, next] = [-1, 0, 1].map((it) => frames[playback.ply + it]);
  view.show(shown, before);
  // Where there are marks, they show the idea, and an arrow would cover them.
  view.setArrows(next?.last && !game.marks ? [{ move: next.last.move, strength: 1 }] : []);
  const move = before && `${game.players[before.turn]}: ${moveText(shown.last?.move ?? "")}.`;
  setText("#announcer", `${move ?? ""} ${shown.outcome ? outcomeText(shown.outcome) : ""}`);
}

button("play-example").onclick = ({ detail }) => {
  if (detail > 1) return;
  toStart();
  playback.play(frames, 1, { after: MILLISECONDS_AT_THE_END, run: toStart });
};
bindKeys({
  ArrowLeft: () => playback.show(frames, playback.ply - 1),
  ArrowRight: () => playback.show(frames, playback.ply + 1),
});
if (game.marks) find("#board").after(threatKey(view.art));
view.showThreats(true);
view.flip(!!view.art.sidesFace && frames[0].turn === 1);
toStart();
