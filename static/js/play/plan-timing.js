import { button, find, setText } from "../lib/dom.js";
import { game } from "../lib/game.js";

const LINGER_MILLISECONDS = 900;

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
    const { search, canMove, connection } = this.session;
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
    // The news of a lost connection needs the whole headline.
    this.#button.hidden = !isOptional || !connection.isJoined;
    setText(this.#button, `${isAsked ? "Hide" : "Show"} ${game.players[plan?.turn ?? 0]}'s plan`);
    return !isOptional || isAsked || this.#isPointedAt || this.#watched === id ? plan : null;
  }

  #stopWatching = () => {
    [this.#watched, this.#timer] = ["", 0];
    this.session.ticked();
  };
}
