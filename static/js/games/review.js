// Has each move of a game graded, at a cost that does not depend on the game's length.

import { oneAtATime } from "../lib/http.js";

/** @typedef {import("./tree.js").Moment} Moment */

const LEAST_LOSS_THAT_TURNS = 0.1;

export class Review {
  /** How many of the game's own moves have their grade. */
  count = 0;
  /** @type {Moment[]} The inaccuracies, mistakes and blunders among them, in no order. */
  flagged = [];
  /** @type {Moment | undefined} The last of the worst mistakes: the game did not turn again. */
  turningPoint;
  isRefused = false;
  #firstUngraded = 1;

  /**
   * @param {Moment[]} played
   * @param {object} page
   * @param {() => Moment} page.current
   * @param {(message: object) => Promise<{info: import("./tree.js").Judged, grade: import("./tree.js").Grade}>} page.judge
   * @param {(moment: Moment) => void} page.judged More is known of this, or of the one before it.
   * @param {(error: unknown) => void} page.refused
   */
  constructor(played, page) {
    this.played = played;
    this.page = page;
  }

  get isDone() {
    return this.count === this.played.length - 1;
  }

  /** Judge what is on the board first, and then the rest of the game. */
  goOn = oneAtATime(async () => {
    this.isRefused = false;
    try {
      for (let task = this.#next(); task; task = this.#next()) await this.#judge(...task);
    } catch (error) {
      this.isRefused = true;
      this.page.refused(error);
    }
  });

  /** @returns {[position: Moment, move?: Moment] | undefined} */
  #next() {
    const current = this.page.current();
    if (current.parent && !current.grade) return [current.parent, current];
    if (!current.info && !current.frame.outcome && !current.next?.isInGame) return [current];
    while (this.played[this.#firstUngraded]?.grade) this.#firstUngraded++;
    const move = this.played[this.#firstUngraded];
    return move && [this.played[move.ply - 1], move];
  }

  /**
   * @param {Moment} position
   * @param {Moment} [move]
   */
  async #judge(position, move) {
    const answer = await this.page.judge({ ...position.place, move: move?.frame.last?.move });
    position.info = answer.info;
    if (move) move.grade = answer.grade;
    if (move?.isInGame) {
      this.count++;
      if (answer.grade.label) this.#flag(move, answer.grade.loss);
    }
    this.page.judged(move ?? position);
  }

  /**
   * @param {Moment} move
   * @param {number} loss
   */
  #flag(move, loss) {
    this.flagged.push(move);
    const worst = this.turningPoint?.grade?.loss ?? LEAST_LOSS_THAT_TURNS;
    if (loss > worst || (loss === worst && move.ply > (this.turningPoint?.ply ?? 0)))
      this.turningPoint = move;
  }
}
