import { prefersStillness } from "../lib/dom.js";

const MILLISECONDS_PER_ROW = 60;

/** Depths that took microseconds are let through one by one, each with its true figures. */
export class Pace {
  #searchId = "";
  /** A search climbs once. Coming back to it shows it whole. */
  #seen = new Set();
  #rows = 0;
  #isWaiting = false;

  /** @param {() => void} advanced */
  constructor(advanced) {
    this.advanced = advanced;
  }

  /**
   * A search as it was at the depth that the display has reached.
   * @param {string} id
   * @param {SearchView} view
   * @returns {SearchView & {isBehind: boolean}}
   */
  of(id, view) {
    const { tree } = view;
    // The solver's reports have no sizes, so pacing them would blank the picture.
    const depths = view.depths.filter((it) => it.sizes);
    const isPaced = depths.length && !prefersStillness() && !document.hidden;
    if (!isPaced) return { ...view, isBehind: false };
    if (id !== this.#searchId) this.#rows = this.#seen.has(id) ? Number.POSITIVE_INFINITY : 0;
    this.#searchId = id;
    this.#seen.add(id);
    if (this.#rows < depths.length && !this.#isWaiting) this.#advance(depths.length - this.#rows);
    const row = depths[this.#rows - 1];
    if (this.#rows >= depths.length) return { ...view, isBehind: false };
    return {
      ...view,
      info: row ?? null,
      depths: depths.slice(0, this.#rows),
      tree: tree && row?.sizes ? resized(tree, row.sizes.values()) : null,
      isBehind: true,
    };
  }

  /** @param {number} backlog */
  #advance(backlog) {
    this.#rows++;
    this.#isWaiting = true;
    setTimeout(
      () => {
        this.#isWaiting = false;
        this.advanced();
      },
      MILLISECONDS_PER_ROW / Math.max(1, backlog / 12),
    );
  }
}

/**
 * @param {Branch} branch
 * @param {Iterator<number>} sizes Parents first.
 * @returns {Branch}
 */
function resized({ move, replies }, sizes) {
  const size = sizes.next().value;
  return { move, size, replies: replies.map((it) => resized(it, sizes)).filter((it) => it.size) };
}
