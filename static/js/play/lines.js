// Lines of play, whose moves can be pointed at to see the position that they lead to.

import { latest } from "../lib/actions.js";
import { find, findAll, html } from "../lib/dom.js";
import { pliesText } from "../lib/format.js";
import { game } from "../lib/game.js";
import { BETWEEN_MOVES } from "../lib/tree-top.js";

/**
 * Fill `holder` with a line, unless it has that line already: the pointer may be on it.
 * @param {HTMLElement} holder
 * @param {string[]} moves
 * @param {boolean} takesFocus It is one stop for Tab, and arrow keys walk it.
 */
export function drawLine(holder, moves, takesFocus = false) {
  if (holder.dataset.line === moves.join(BETWEEN_MOVES)) return;
  holder.dataset.line = moves.join(BETWEEN_MOVES);
  const steps = moves.map((move, index) => {
    const tabindex = takesFocus && !index && 0;
    // In a user's game a side may move twice running, so a move's place does not tell whose it is.
    const isReply = index % 2 > 0 && !game.look;
    return html("span", { "data-step": index + 1, class: isReply && "reply", tabindex }, move);
  });
  holder.replaceChildren(...steps.flatMap((step, index) => (index ? [" ", step] : [step])));
}

/** @param {EventTarget | null} target A move of a line, or a branch of the tree. */
function lineUpTo(target) {
  if (!(target instanceof Element)) return "";
  const moves =
    target.closest("[data-line]")?.getAttribute("data-line")?.split(BETWEEN_MOVES) ?? [];
  if (target.closest(".tree-top")) return moves.join(BETWEEN_MOVES);
  return moves.slice(0, Number(target.getAttribute("data-step"))).join(BETWEEN_MOVES);
}

/**
 * @param {import("./session.js").Session} session
 * @param {import("./coach.js").Coach} coach It has the frames of its own line.
 */
export function previewLines(session, coach) {
  let pointed = "";
  let hovered = "";
  let endsPreview = false;

  /** @type {(signal: AbortSignal, line: string, atHand?: Frame[]) => Promise<void>} */
  const preview = async (signal, line, atHand) => {
    const { search } = session;
    const ply = atHand ? session.ply : search?.ply;
    if (!line || ply === undefined) {
      session.preview = null;
      return session.changed();
    }
    const moves = line.split(BETWEEN_MOVES);
    const frames =
      atHand?.slice(0, moves.length) ??
      (await session.connection.ask("preview", { ply, moves })).frames;
    if (signal.aborted || session.search?.id !== search?.id) return;
    const caption = `Preview: ${pliesText(moves.length)} into the line`;
    session.preview = { frames: [session.frames[ply], ...frames], caption };
    session.changed();
  };
  const show = latest(preview, session.fail);

  const point = (/** @type {EventTarget | null} */ target) => {
    const line = lineUpTo(target);
    const isAdvice = target instanceof Element && target.closest("#advice-line");
    if (line !== pointed) show(line, isAdvice ? coach.proof?.frames : undefined);
    pointed = line;
  };

  // Only a pointer that moves counts, since rows also slide under one that rests. One that moves
  // elsewhere leaves alone what the keys are showing.
  document.addEventListener("pointermove", ({ target, pointerType }) => {
    const isBetweenSteps = target instanceof Element && target.matches(".line");
    if (isBetweenSteps || pointerType === "touch") return;
    const line = lineUpTo(target);
    if (line || hovered) point(target);
    hovered = line;
  });
  document.addEventListener("click", ({ target }) => point(target), { capture: true });
  // A finger cannot move away. Its next touch of the board brings the game back, and picks nothing.
  for (const type of ["pointerdown", "click"]) {
    const intercept = (/** @type {Event} */ event) => {
      if (type === "pointerdown") endsPreview = !!session.preview;
      if (endsPreview) event.stopPropagation();
      point(null);
    };
    find("#board").addEventListener(type, intercept, { capture: true });
  }
  for (const place of [find("#thinking"), find("#advice")]) {
    place.addEventListener("focusin", ({ target }) => {
      const line = target instanceof Element && target.closest(".line");
      for (const step of line ? findAll(":not([tabindex])", line) : []) step.tabIndex = -1;
      point(target);
    });
    place.addEventListener("focusout", () => point(null));
    place.addEventListener("keydown", walkLine);
  }
}

/** @param {KeyboardEvent} event */
function walkLine(event) {
  const step = event.target;
  if (!(step instanceof HTMLElement && step.dataset.step)) return;
  const next = { ArrowLeft: step.previousElementSibling, ArrowRight: step.nextElementSibling }[
    event.key
  ];
  if (next instanceof HTMLElement) next.focus();
  if (next !== undefined) event.stopPropagation();
}
