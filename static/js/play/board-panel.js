// The board of the play page, and what the search on show has in mind there.

import { button, find, setText } from "../lib/dom.js";
import { game } from "../lib/game.js";
import { tagsOf } from "./scores.js";

const MOST_RIVALS = 2;
const LINGER_MILLISECONDS = 600;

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
 * @param {import("./pace.js").Moment | null} moment What the panel shows now.
 * @returns {import("../boards/plan.js").Plan | null}
 */
export function planFor({ search, frames, ply, preview }, art, moment) {
  if (!search || !moment || preview || frames[ply].outcome || game.look) return null;
  const played = ply - search.ply;
  const { line, candidates: all } = moment;
  // Arrows among the pieces would be in the way of the next move, so only close rivals stay.
  const rivals = all.filter((it) => it.move !== search.move && it.bound !== "upper");
  const candidates = played && art.carrying ? rivals.slice(0, MOST_RIVALS) : all;
  return {
    pieces: frames[search.ply].pieces,
    turn: search.turn,
    line,
    played,
    tags: tagsOf(candidates, line[0], played > 0),
  };
}

/**
 * Say whose the marks are, since after its move they could be taken for the other side's.
 * @param {import("../boards/plan.js").Plan | null} plan
 * @param {boolean} isTrying Whether its line is one of many that are being tried.
 */
export function drawKey(plan, isTrying) {
  const player = game.players[plan?.turn ?? 0];
  const parts = plan && [
    plan.tags.length && `Tags: ${player}'s options${plan.played ? " last move" : ""}.`,
    plan.line.length > plan.played && `Rings: the line ${isTrying ? "it tries" : "expected"}.`,
  ];
  setText("#plan-key", parts?.filter(Boolean).join(" ") ?? "");
}

/**
 * Keeps the engine's marks off the board on a person's turn, unless they are asked for. There they
 * would pass for the person's own options, and give away the best reply.
 */
export class PlanTiming {
  #button = button("show-plan");
  #isPointedAt = false;
  /** The search that was asked for, and the one that is being watched as it runs. */
  #asked = "";
  #watched = "";
  #timer = 0;

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.session = session;
    this.#button.onclick = () => {
      const id = session.search?.id ?? "";
      this.#asked = this.#asked === id ? "" : id;
      session.ticked();
    };
    const picture = find("#thinking .search");
    picture.onpointerenter = picture.onpointerleave = ({ type, pointerType }) => {
      this.#isPointedAt = type === "pointerenter" && pointerType !== "touch";
      session.ticked();
    };
  }

  /**
   * @param {import("../boards/plan.js").Plan | null} plan
   * @param {boolean} isClimbing Whether the panel is still going through the search's depths.
   * @returns The plan, if this is a time to draw it.
   */
  allow(plan, isClimbing) {
    const { search, canMove } = this.session;
    const id = search?.id ?? "";
    if (plan && (isClimbing || !plan.played)) {
      this.#watched = id;
      clearTimeout(this.#timer);
      this.#timer = 0;
    } else if (this.#watched && !this.#timer) {
      this.#timer = window.setTimeout(this.#stopWatching, LINGER_MILLISECONDS);
    }
    const isOptional = !!plan?.played && canMove;
    const isAsked = this.#asked === id;
    this.#button.hidden = !isOptional;
    setText(this.#button, `${isAsked ? "Hide" : "Show"} ${game.players[plan?.turn ?? 0]}'s plan`);
    return !isOptional || isAsked || this.#isPointedAt || this.#watched === id ? plan : null;
  }

  #stopWatching = () => {
    [this.#watched, this.#timer] = ["", 0];
    this.session.ticked();
  };
}
