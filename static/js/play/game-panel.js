// The status line, the players, the move list and the buttons under it.

import { drawMoves } from "../boards/table.js";
import { button, find, findAll, setText, setWords } from "../lib/dom.js";
import { game, outcomeText } from "../lib/game.js";
import { errorLine } from "../lib/widgets.js";

const PLIES_BEFORE_WARNING = 20;

const problem = errorLine(find("#message"));

/**
 * @param {string} text
 * @param {boolean} isError
 */
function showMessage(text, isError) {
  const place = find("#message");
  place.classList.toggle("note", !isError);
  if (place.textContent === text) return;
  problem.clear();
  if (isError) problem.show(text);
  else setWords(place, text);
}

/** @param {import("./session.js").Session} session */
function statusText(session) {
  const { state, frames, ply, thought, preview } = session;
  const { players } = game;
  if (session.connection.refusal) return session.connection.refusal.status;
  if (!state) return "Connecting…";
  if (!session.connection.isJoined) return "Connection lost. Reconnecting…";
  const { outcome, turn } = frames[ply];
  if (outcome) return outcomeText(outcome);
  if (!session.isAtEnd)
    return ply
      ? `After ${frames[ply].last?.move}, ply ${ply} of ${frames.length - 1}`
      : "The start";
  if (thought?.stage === "compiling" && !preview) return "Compiling the engine (first start only)…";
  if (thought?.stage === "failed" && thought.id === state.search)
    return thought.awaits_mending ? "The code has failed" : "The engine cannot search";
  if (state.friends?.has_guest === false) return "Waiting for your friend…";
  if (session.seat === turn) return `Your move, ${players[turn]}`;
  if (state.side === "both") return `${players[turn]} to move`;
  if (!state.search && !state.paused && session.message.isError) return `${players[turn]} to move`;
  return state.paused && !state.search
    ? `Paused, ${players[turn]} to move`
    : `${players[turn]} is thinking…`;
}

/** @param {import("./session.js").Session} session */
function noteText({ preview, message, frames, ply, thought }) {
  const { idle, outcome } = frames[ply];
  if (preview) return preview.caption;
  if (!message.text && thought?.notice && thought.stage !== "stopped") return thought.notice;
  const limit = idle >= PLIES_BEFORE_WARNING && game.idle_limit;
  if (message.text || !limit || outcome) return message.text;
  return `${Math.floor(idle / 2)} of ${limit / 2} moves toward a draw`;
}

/** @param {import("./session.js").Session} session */
function drawNumberedMoves(session) {
  const { frames, ply } = session;
  /** @type {(move: HTMLElement, index: number) => void} */
  const added = (move, index) => {
    const { turn } = frames[index];
    const { length } = document.querySelectorAll("#moves [data-number]");
    // A side may move twice running, so a number begins where the first player takes over.
    if (index === 0 || (turn === 0 && frames[index - 1].turn === 1))
      move.parentElement?.setAttribute("data-number", `${length + 1}${turn ? "…" : "."}`);
    setText("#announcer", `${game.players[turn]} plays ${move.textContent}`);
  };
  drawMoves(frames, ply, (to) => session.goTo(to), added);
  // The list is one stop for Tab.
  for (const [index, move] of findAll("#moves .move").entries())
    move.tabIndex = index === Math.max(0, ply - 1) ? 0 : -1;
}

/**
 * @param {import("./session.js").Session} session
 * @param {boolean} isFlipped
 * @param {string} [advice]
 */
export function drawGamePanel(session, isFlipped, advice) {
  const { state, frames, ply, message, thought } = session;
  setText("#status", statusText(session));
  const note = state ? (!message.text && advice) || noteText(session) : message.text;
  const isError = message.text ? message.isError : !advice && thought?.stage === "failed";
  showMessage(session.connection.refusal?.why ?? note, isError && !session.preview);
  if (!state) return;

  for (const [seat, name] of state.players.entries()) {
    const row = find(`#player-${seat}`);
    setText(find(".who", HTMLElement, row), name);
    row.title = `${game.players[seat]}: ${name}`;
    row.classList.toggle("to-move", frames[ply].turn === seat && !frames[ply].outcome);
  }
  setText(
    "#pairing",
    state.friends || state.side === "both" ? "" : state.players.join(" against "),
  );
  drawNumberedMoves(session);
  button("to-start").disabled = button("to-previous").disabled = ply === 0;
  button("to-end").disabled = button("to-next").disabled = session.isAtEnd;

  const review = find("#review", HTMLAnchorElement);
  review.hidden = !session.isOver;
  const described = new URLSearchParams(session.lineTo(frames.length - 1));
  const page = state.is_stored ? session.id : `view?${described}`;
  review.href = `/games/${game.name}/${page}${isFlipped ? "#flipped" : ""}`;
}
