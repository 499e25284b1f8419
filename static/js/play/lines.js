// Lines of play, whose moves can be pointed at to see the position that they lead to.

import { latest } from "../lib/actions.js";
import { find, html } from "../lib/dom.js";

/**
 * Fill `holder` with a line, unless it has that line already: the pointer may be on it.
 * @param {HTMLElement} holder
 * @param {string[]} moves
 * @param {boolean} takesFocus
 */
export function drawLine(holder, moves, takesFocus = false) {
  if (holder.dataset.line === moves.join(" ")) return holder;
  holder.dataset.line = moves.join(" ");
  const steps = moves.map((move, index) => {
    const tabindex = takesFocus && (index ? -1 : 0);
    return html(
      "span",
      { "data-step": index + 1, class: index % 2 > 0 && "reply", tabindex },
      move,
    );
  });
  holder.replaceChildren(...steps.flatMap((step, index) => (index ? [" ", step] : [step])));
  return holder;
}

/** @param {EventTarget | null} target A move of a line, or a branch of the tree. */
function lineUpTo(target) {
  if (!(target instanceof Element)) return "";
  const moves = target.closest("[data-line]")?.getAttribute("data-line")?.split(" ") ?? [];
  if (target.closest(".tree-top")) return moves.join(" ");
  return moves.slice(0, Number(target.getAttribute("data-step"))).join(" ");
}

/**
 * @param {HTMLElement} panel
 * @param {import("./session.js").Session} session
 */
export function previewLines(panel, session) {
  let pointed = "";
  let endsPreview = false;

  const show = latest(async (signal, /** @type {string} */ line) => {
    const { search } = session;
    if (!line || !search) {
      session.preview = null;
      return session.changed();
    }
    const [ply, moves] = [search.ply, line.split(" ")];
    const { frames } = await session.connection.ask("preview", { ply, moves });
    if (signal.aborted || session.search?.id !== search.id) return;
    const caption = `Preview: ${moves.length} ${moves.length > 1 ? "plies" : "ply"} into the line`;
    session.preview = { frames: [session.frames[ply], ...frames], caption };
    session.changed();
  }, session.fail);

  const point = (/** @type {EventTarget | null} */ target) => {
    const line = lineUpTo(target);
    if (line !== pointed) show(line);
    pointed = line;
  };

  // Only a pointer that moves counts, since rows also slide under one that rests.
  document.addEventListener("pointermove", ({ target, pointerType }) => {
    const isBetweenSteps = target instanceof Element && target.matches(".line");
    if (!isBetweenSteps && pointerType !== "touch") point(target);
  });
  document.addEventListener("click", ({ target }) => point(target));
  // A finger cannot move away. Its next touch of the board brings the game back, and picks nothing.
  for (const type of ["pointerdown", "click"]) {
    const intercept = (/** @type {Event} */ event) => {
      if (type === "pointerdown") endsPreview = !!session.preview;
      if (endsPreview) event.stopPropagation();
      point(null);
    };
    find("#board").addEventListener(type, intercept, { capture: true });
  }
  panel.addEventListener("focusin", ({ target }) => point(target));
  panel.addEventListener("focusout", () => point(null));
  panel.addEventListener("keydown", (event) => {
    const step = event.target;
    if (!(step instanceof HTMLElement && step.dataset.step)) return;
    const next = { ArrowLeft: step.previousElementSibling, ArrowRight: step.nextElementSibling }[
      event.key
    ];
    if (next instanceof HTMLElement) next.focus();
    if (next !== undefined) event.stopPropagation();
  });
}
