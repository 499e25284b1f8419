// A search may be over in microseconds. This lets it through step by step, with its true figures.

const MILLISECONDS_PER_ROW = 60;
/** Any less time for each move would be a flicker, and then only whole depths are shown. */
const LEAST_MILLISECONDS_A_MOVE = 24;
/** Of a depth's time. In the rest its result stands still. */
const SHARE_FOR_TRYING = 0.66;
/** Of a show's time. In the rest the move is marked, and is about to be made. */
const SHARE_FOR_DEPTHS = 0.88;

/**
 * A search as it stood at some point. `info` and `depths` are those of completed depths.
 * `line` is the one being tried or else the best, and `candidates` have each move's latest score.
 * @typedef {SearchView & {line: string[], candidates: Candidate[], isBehind: boolean, isTrying: boolean}} Moment
 */

/**
 * How many depths are complete and, if it is trying the moves of the next, how many it has tried.
 * @typedef {{rows: number, tried: number, milliseconds: number}} Step
 */

export class Pace {
  #searchId = "";
  #rows = 0;
  /** @type {{began: number, steps: Step[]} | null} */
  #show = null;
  #timer = 0;

  /** @param {() => void} advanced */
  constructor(advanced) {
    this.advanced = advanced;
  }

  /**
   * @param {Thought} search
   * @param {boolean} isPaced
   * @returns {Moment}
   */
  of({ id, own: view, show_seconds: seconds }, isPaced) {
    // The solver's reports have no sizes, so pacing them would blank the picture.
    const depths = view.depths.filter((it) => it.sizes);
    if (!isPaced || !depths.length) return whole(view);
    if (id !== this.#searchId) [this.#searchId, this.#rows, this.#show] = [id, 0, null];
    const step = seconds ? this.#stepOfShow(view, 1000 * seconds) : this.#nextRow(depths.length);
    return step ? momentAt({ ...view, depths }, step) : whole(view);
  }

  /**
   * It goes by the clock, so a slow tab skips steps and still ends before the move is made.
   * @param {SearchView} view
   * @param {number} milliseconds
   */
  #stepOfShow(view, milliseconds) {
    const now = performance.now();
    this.#show ??= { began: now, steps: stepsOf(view, this.#rows, milliseconds) };
    let end = this.#show.began;
    for (const step of this.#show.steps) {
      end += step.milliseconds;
      if (end <= now) continue;
      this.#wait(end - now);
      return step;
    }
    return null;
  }

  /** @param {number} completed A strong search is held up no more than the eye needs. */
  #nextRow(completed) {
    const backlog = completed - this.#rows;
    if (backlog > 0 && !(this.#timer && this.#rows)) {
      this.#rows++;
      this.#wait(MILLISECONDS_PER_ROW / Math.max(1, backlog / 12));
    }
    return this.#rows < completed ? { rows: this.#rows, tried: 0 } : null;
  }

  /** @param {number} milliseconds */
  #wait(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => {
      this.#timer = 0;
      this.advanced();
    }, milliseconds);
  }
}

/**
 * @param {SearchView} view
 * @param {number} shown The depths that were let through while the search still ran.
 * @param {number} milliseconds
 * @returns {Step[]}
 */
function stepsOf({ depths, tree }, shown, milliseconds) {
  const each = (SHARE_FOR_DEPTHS * milliseconds) / (depths.length - shown);
  const moves = tree?.replies ?? [];
  const forMove = (SHARE_FOR_TRYING * each) / moves.length;
  const tried = forMove < LEAST_MILLISECONDS_A_MOVE ? [] : moves;
  return depths
    .slice(shown)
    .flatMap((_, index) => [
      ...tried.map((_, at) => ({ rows: shown + index, tried: at + 1, milliseconds: forMove })),
      { rows: shown + index + 1, tried: 0, milliseconds: each - tried.length * forMove },
    ]);
}

/**
 * @param {SearchView} view
 * @returns {Moment}
 */
function whole(view) {
  const { pv: line = [], candidates = [] } = view.info ?? {};
  return { ...view, line, candidates, isBehind: false, isTrying: false };
}

/**
 * @param {SearchView} view
 * @param {{rows: number, tried: number}} step
 * @returns {Moment}
 */
function momentAt(view, { rows, tried }) {
  const [done, next] = [view.depths[rows - 1], view.depths[rows]];
  const treeAt = (/** @type {DepthRow | undefined} */ row) =>
    view.tree && resized(view.tree, (row?.sizes ?? []).values());
  const completed = { info: done ?? null, depths: view.depths.slice(0, rows), tree: treeAt(done) };
  const before = { ...whole({ ...view, ...completed }), isBehind: true };
  // A strong search's depths come without candidates, so its latest stay while they go by.
  if (done && !done.candidates.length) before.candidates = whole(view).candidates;
  const grown = tried && treeAt(next);
  if (!grown || !before.tree) return before;

  const moves = grown.replies.slice(0, tried).map((it) => it.move);
  const replies = [...grown.replies.slice(0, tried), ...before.tree.replies.slice(tried)];
  const scored = next.candidates.filter((it) => moves.includes(it.move));
  return {
    ...before,
    tree: { ...grown, replies },
    line: scored.find((it) => it.move === moves.at(-1))?.pv ?? before.line,
    candidates: [...scored, ...before.candidates.filter((it) => !moves.includes(it.move))],
    isTrying: true,
  };
}

/**
 * A move keeps its place before any work is spent on it, and a reply does not.
 * @param {Branch} branch
 * @param {Iterator<number>} sizes Parents first.
 * @returns {Branch}
 */
function resized({ move, replies }, sizes) {
  const size = sizes.next().value ?? 0;
  const all = replies.map((it) => resized(it, sizes));
  return { move, size, replies: move ? all.filter((it) => it.size) : all };
}
