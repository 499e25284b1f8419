// The board of the play page, and what the search on show has in mind there.

import { setText } from "../lib/dom.js";
import { game } from "../lib/game.js";
import { tagsOf } from "./scores.js";

const MOST_RIVALS = 2;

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
  if (!search || !info || preview || frames[ply].outcome || game.look) return null;
  const played = ply - search.ply;
  // A level may have played another move than the full search's, and then its own line goes on.
  const lines = [info.pv, search.own.info?.pv ?? []];
  // A row has no candidates, so the search's latest stand on the board while the rows climb.
  const all = (search.full ?? search.own).info?.candidates ?? [];
  // Arrows among the pieces would be in the way of the next move, so only close rivals stay.
  const rivals = all.filter((it) => it.move !== search.move && it.bound !== "upper");
  const candidates = played && art.carrying ? rivals.slice(0, MOST_RIVALS) : all;
  return {
    pieces: frames[search.ply].pieces,
    turn: search.turn,
    line: lines.find((it) => !played || it[0] === search.move) ?? [],
    played,
    tags: tagsOf(all, played > 0).filter((tag) => candidates.some((it) => it.move === tag.move)),
  };
}

/**
 * Say whose the marks are, since after its move they could be taken for the other side's.
 * @param {import("../boards/plan.js").Plan | null} plan
 */
export function drawKey(plan) {
  const player = game.players[plan?.turn ?? 0];
  const parts = plan && [
    plan.tags.length && `Tags: ${player}'s options${plan.played ? " last move" : ""}.`,
    plan.line.length > plan.played && "Rings: the line expected.",
  ];
  setText("#plan-key span", parts?.filter(Boolean).join(" ") ?? "");
}
