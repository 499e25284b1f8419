// Has each move of a game graded, at a cost that does not depend on the game's length.

import { oneAtATime } from "../lib/http.js";

/** @typedef {import("./tree.js").GameNode} GameNode */

/** @typedef {{info: import("./tree.js").Judged, grade: import("./tree.js").Grade}} Answer */

/**
 * What the library has of the game.
 * @typedef {object} Stored
 * @property {string | null} id
 * @property {Record<string, Answer>} review By ply.
 * @property {number} given_plies The game began with these moves, so they are neither player's.
 * @property {number[]} own_plies The visitor can practice these moves.
 * @property {Record<string, string>[]} opponents For each seat, the settings of the engine to face.
 */

export class Review {
  /** How many of the game's own moves have their grade. */
  count = 0;
  /** @type {GameNode[]} The players' inaccuracies, mistakes and blunders, in no order. */
  flagged = [];
  /** @type {GameNode[]} Plain slips that cost nothing, as the game was going badly anyway. */
  slips = [];
  /** @type {GameNode | undefined} The last of the worst mistakes: the game did not turn again. */
  turningPoint;
  isRefused = false;
  #firstUngraded = 1;

  /**
   * @param {GameNode[]} played
   * @param {Stored} stored
   * @param {object} page
   * @param {() => GameNode} page.current
   * @param {(message: object) => Promise<Answer>} page.judge
   * @param {(node: GameNode) => void} page.judged More is known of this, or of the one before it.
   * @param {(error: unknown) => void} page.refused
   */
  constructor(played, stored, page) {
    this.played = played;
    this.stored = stored;
    this.page = page;
    for (const move of played)
      if (move.parent && stored.review[move.ply])
        this.#take(stored.review[move.ply], move.parent, move);
  }

  get isDone() {
    return this.count === this.played.length - 1;
  }

  get toStudy() {
    return [...this.flagged, ...this.slips];
  }

  get canPractice() {
    return this.flagged.some((it) => this.stored.own_plies.includes(it.ply));
  }

  /** @param {GameNode} move */
  isGiven(move) {
    return move.isInGame && move.ply <= this.stored.given_plies;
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

  /** @returns {[position: GameNode, move?: GameNode] | undefined} */
  #next() {
    const current = this.page.current();
    if (current.parent && !current.grade) return [current.parent, current];
    if (!current.info && !current.frame.outcome && !current.next?.isInGame) return [current];
    while (this.played[this.#firstUngraded]?.grade) this.#firstUngraded++;
    const move = this.played[this.#firstUngraded];
    return move && [this.played[move.ply - 1], move];
  }

  /**
   * @param {GameNode} position
   * @param {GameNode} [move]
   */
  async #judge(position, move) {
    const { id } = this.stored;
    const stored = id && move?.isInGame ? { id, ply: move.ply } : null;
    const message = { ...position.place, move: move?.frame.last?.move, stored };
    this.#take(await this.page.judge(message), position, move);
    this.page.judged(move ?? position);
  }

  /**
   * @param {Answer} answer
   * @param {GameNode} position
   * @param {GameNode} [move]
   */
  #take({ info, grade }, position, move) {
    position.info = info;
    if (move) move.grade = grade;
    if (!move?.isInGame) return;
    this.count++;
    if (this.isGiven(move)) return;
    if (grade.label) this.flagged.push(move);
    if (grade.slip) this.slips.push(move);
    if (!grade.label || grade.label === "inaccuracy" || !grade.loss) return;
    const worst = this.turningPoint?.grade?.loss ?? 0;
    if (grade.loss > worst || (grade.loss === worst && move.ply > (this.turningPoint?.ply ?? 0)))
      this.turningPoint = move;
  }
}
