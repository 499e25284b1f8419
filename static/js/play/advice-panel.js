// Why a hint or a threat is one, and its line, which can be played out on the board.

import { button, find, findAll, setText } from "../lib/dom.js";
import { drawKnownLine } from "./lines.js";

const MILLISECONDS_A_MOVE = 900;

/** @typedef {{reason: string | null, frames: LegalFrame[]}} Proof */

/** @param {Proof | undefined} proof */
export function drawAdvice(proof) {
  find("#advice").hidden = !proof;
  setText("#advice-reason", proof?.reason ? `${proof.reason}.` : "");
  drawKnownLine(find("#advice-line"), proof?.frames ?? []);
  button("play-advice").onclick = playOut;
}

/** A move of a line is previewed while it has the focus, so whatever takes that ends the show. */
async function playOut() {
  for (const step of findAll("#advice-line [data-step]")) {
    step.focus();
    await new Promise((resolve) => setTimeout(resolve, MILLISECONDS_A_MOVE));
    if (document.activeElement !== step) return;
  }
  button("play-advice").focus();
}
