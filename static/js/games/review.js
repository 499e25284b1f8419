// Has each move of a game graded, at a cost that does not depend on the game's length.

import { oneAtATime } from "../lib/http.js";

/** @typedef {import("./tree.js").Moment} Moment */

/** @typedef {{info: import("./tree.js").Judged, grade: import("./tree.js").Grade}} Answer */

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
   * @param {{id: string | null, review: Record<string, Answer>}} stored What the library has, by ply.
   * @param {object} page
   * @param {() => Moment} page.current
   * @param {(message: object) => Promise<Answer>} page.judge
   * @param {(moment: Moment) => void} page.judged More is known of this, or of the one before it.
   * @param {(error: unknown) => void} page.refused
   */
  constructor(played, stored, page) {
    this.played = played;
    this.id = stored.id;
    this.page = page;
    for (const move of played)
      if (move.parent && stored.review[move.ply])
        this.#take(stored.review[move.ply], move.parent, move);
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
    const stored = this.id && move?.isInGame ? { id: this.id, ply: move.ply } : null;
    const message = { ...position.place, move: move?.frame.last?.move, stored };
    this.#take(await this.page.judge(message), position, move);
    this.page.judged(move ?? position);
  }

  /**
   * @param {Answer} answer
   * @param {Moment} position
   * @param {Moment} [move]
   */
  #take({ info, grade }, position, move) {
    position.info = info;
    if (move) move.grade = grade;
    if (!move?.isInGame) return;
    this.count++;
    if (grade.label) this.flagged.push(move);
    if (!grade.label || grade.label === "inaccuracy" || !grade.loss) return;
    const worst = this.turningPoint?.grade?.loss ?? 0;
    if (grade.loss > worst || (grade.loss === worst && move.ply > (this.turningPoint?.ply ?? 0)))
      this.turningPoint = move;
  }
}
