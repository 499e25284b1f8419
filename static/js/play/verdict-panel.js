// How the game stands, how it opened, and why the engine played the move shown.

import { drawEvaluation } from "../boards/table.js";
import { find, setText } from "../lib/dom.js";
import { game } from "../lib/game.js";
import { drawLabLink } from "./lab-link.js";
import { leaderText } from "./scores.js";

/** @type {Record<string, string>} */
const ABSENT = {
  "not kept": "This game's searches were not kept.",
  given: "This move was given, so no search chose it.",
  person: "A person chose this move.",
};

/**
 * @param {import("./session.js").Session} session
 * @param {import("../boards/view.js").BoardView} view
 */
function drawVerdict({ frames, ply, archive }, view) {
  const { outcome } = frames[ply];
  const place = find("#verdict");
  // Until this position has its own, the last verdict stays, grayed, so that the bar keeps still.
  const verdict = [ply, ply - 1].map((it) => archive.verdicts.get(it)).find(Boolean);
  const isKnown = !!outcome || verdict?.ply === ply;
  const chance = outcome ? 1 - (outcome.winner ?? 0.5) : verdict?.chance;
  const result =
    outcome && (outcome.winner === null ? "Draw" : `${game.players[outcome.winner]} wins`);
  const words = result ?? verdict?.words;
  if (isKnown) place.dataset.chance = `${chance}`;
  else delete place.dataset.chance;
  setText(place, words ?? (frames.length > 1 ? "Working it out…" : "None yet"));
  const detail = verdict && (isKnown ? leaderText(verdict) : "before this move");
  setText("#verdict-lead", (!outcome && detail) || "");
  drawEvaluation(view, chance, words && `Verdict: ${words}`);
}

/** @param {import("./session.js").Session} session */
function drawReason({ state, frames, ply, archive, isAtEnd }) {
  const { thought, absent } = archive.thoughts.get(ply) ?? {};
  const isAwaited = isAtEnd && (!!state?.search || frames.length !== state?.frames.length);
  const note = isAwaited ? "The reason comes with the move." : ABSENT[absent ?? ""];
  const usual =
    ply || state?.side === "both" ? "" : "Each move of the engine gets its reason here.";
  find("#mover").hidden = !thought;
  find("#mover .chip").className = `chip seat-${thought?.turn}`;
  setText("#mover strong", thought ? `${game.players[thought.turn]} played ${thought.move}` : "");
  setText("#reason", thought?.reason ?? "");
  setText("#no-reason", thought ? "" : (note ?? usual));
}

/**
 * @param {import("./session.js").Session} session
 * @param {import("../boards/view.js").BoardView} view
 */
export function drawVerdictPanel(session, view) {
  if (!session.state) return;
  drawVerdict(session, view);
  drawReason(session);
  drawLabLink(session);
  const opening = session.frames.slice(0, session.ply + 1).findLast((it) => it.opening)?.opening;
  setText("#opening", opening ? `Opening: ${opening}` : "");
}
