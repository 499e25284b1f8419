// A game with its side lines. Each node is a position, and the first child goes on with its line.

/** @typedef {{comment: string, plies: {frame: Frame, mark: string, comment: string, variations: LineJson[]}[]}} LineJson */
/** @typedef {{move: string, best: string, loss: number, label: string | null, chance: number, better: string[], line: string[], reason: string | null, cost: string | null, rests_on: "line" | "better" | null, is_deep?: boolean, slip?: string | null}} Grade */
/** @typedef {{move: string, pv: string[], standing: string, expected: number}} Judged */

export class GameNode {
  /** @type {Frame} */
  frame;
  /** @type {GameNode[]} */
  children = [];
  ply = 0;
  /** Who made the move that led here. In some games a player moves twice in a row. */
  seat = -1;
  /** The move's number, which the second player's reply shares. */
  number = 0;
  /** @type {string | undefined} */
  opening;
  mark = "";
  comment = "";
  /** What is said before the move, at the start of a variation. */
  preface = "";
  /** @type {Judged | undefined} A search of this position. */
  info;
  /** @type {Grade | undefined} Of the move that led here. */
  grade;
  /** @type {LegalFrame[] | undefined} */
  legal;

  /**
   * @param {Frame} frame
   * @param {GameNode | null} parent
   * @param {boolean} isInGame Whether it is on the main line.
   */
  constructor(frame, parent, isInGame) {
    this.frame = frame;
    this.parent = parent;
    this.isInGame = isInGame;
    this.opening = frame.opening ?? parent?.opening;
    if (!parent) return;
    this.ply = parent.ply + 1;
    this.seat = parent.frame.turn;
    this.number = parent.number + Number(!this.isReply);
    parent.children.push(this);
  }

  /** @returns {boolean} */
  get isReply() {
    return this.seat === 1 && this.parent?.seat === 0;
  }

  /** The move that goes on with this line. A side line from the game's end does not. */
  get next() {
    return this.children.find((child) => child.isInGame === this.isInGame);
  }

  /** The moves from the start. */
  get moves() {
    return this.#since(this.ply).moves;
  }

  /** The position for the server: the last move, and those before it that count toward a draw. */
  get place() {
    return this.#since(Math.max(this.frame.idle, 1));
  }

  /** @param {number} plies */
  #since(plies) {
    const moves = [];
    let at = /** @type {GameNode} */ (this);
    for (; at.parent && moves.length < plies; at = at.parent) moves.push(at.frame.last?.move ?? "");
    return { start: at.frame.position, moves: moves.reverse() };
  }

  /**
   * This, or the position at which its side line left the game.
   * @returns {GameNode}
   */
  get lastInGame() {
    return this.parent && !this.isInGame ? this.parent.lastInGame : this;
  }

  /** This and all that follow on its line. */
  get line() {
    const line = [/** @type {GameNode} */ (this)];
    for (let at = this.next; at; at = at.next) line.push(at);
    return line;
  }

  /** @param {Frame} frame */
  childFor(frame) {
    return (
      this.children.find((child) => child.frame.last?.move === frame.last?.move) ??
      new GameNode(frame, this, false)
    );
  }

  /**
   * @param {LineJson} line
   * @param {boolean} isInGame
   */
  grow(line, isInGame) {
    let at = /** @type {GameNode} */ (this);
    for (const [index, { frame, mark, comment, variations }] of line.plies.entries()) {
      const preface = index ? "" : line.comment;
      const child = Object.assign(new GameNode(frame, at, isInGame), { mark, comment, preface });
      for (const variation of variations) at.grow(variation, false);
      at = child;
    }
  }

  /** The first player's expected result here, if that is known yet. */
  get share() {
    const { outcome, turn } = this.frame;
    if (outcome && !this.next) return outcome.winner === null ? 0.5 : 1 - outcome.winner;
    // A flagged move has had the deeper search.
    const [chance, seat] =
      this.info && !this.grade?.label
        ? [this.info.expected, turn]
        : [this.grade?.chance, this.seat];
    return chance === undefined ? undefined : seat ? 1 - chance : chance;
  }
}
