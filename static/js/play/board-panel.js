// The board of the play page, and what the search on show has in mind there.

import { standingsOf } from "./scores.js";

/**
 * @param {import("./session.js").Session} session
 * @param {import("../boards/entry.js").MoveEntry} entry
 * @param {string} [advised] A move that the coach points at.
 */
export function drawBoardPanel(session, entry, advised) {
  const { state, frames, ply, preview, pending } = session;
  const { view } = entry;
  if (!state) return;
  const [shown, before] = preview
    ? [preview.frames.at(-1), preview.frames.at(-2)]
    : [frames[ply], frames[ply - 1]];
  if (shown) view.show(shown, before, pending?.hopsShown);
  view.element.classList.toggle("preview", !!preview);
  entry.offer(session.canMove && !preview ? state.legal : []);
  view.setArrows(advised ? [{ move: advised, strength: 1 }] : []);
}

/**
 * @param {import("./session.js").Session} session
 * @param {import("../boards/art.js").Art} art
 * @param {Info | null} info The figures that the panel shows now.
 * @returns {import("../boards/plan.js").Plan | null}
 */
export function planFor({ search, frames, ply, preview }, art, info) {
  if (!search || !info || preview || frames[ply].outcome) return null;
  const played = ply - search.ply;
  // A level may have played another move than the full search's, and then its own line goes on.
  const lines = [info.pv, search.own.info?.pv ?? []];
  return {
    pieces: frames[search.ply].pieces,
    turn: search.turn,
    line: lines.find((it) => !played || it[0] === search.move) ?? [],
    played,
    standings: standingsOf(info, played > 0 && !art.captionAt),
  };
}
