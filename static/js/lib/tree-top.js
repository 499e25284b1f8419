// The top two plies of a search, as a tree whose every branch is as wide as the work spent on it.
// Its styles are in `css/tree-top.css`.

import { fill, html, setText, svg } from "./dom.js";
import { compact, count, percent } from "./format.js";

/**
 * A branch in its place. Lengths across are in hundredths of the picture's width.
 * @typedef {{line: string[], size: number, from: number, left: number, width: number}} Placed
 */

/** In `data-line`. A move of a user's game may have spaces in it. */
export const BETWEEN_MOVES = "\t";

/** Where the root, the moves and the replies stand, in hundredths of the picture's height. */
const ROWS = [0, 44, 82];
const BAR = 3;
const [LETTER_PIXELS, LABEL_PADDING] = [7.4, 9];
/** In a game with more, the thinnest are left out. They would blur together, and stall the page. */
const [MOST_MOVES, MOST_REPLIES] = [30, 300];

/**
 * @param {Branch[]} branches
 * @param {number} most
 * @param {string} [best] It is kept, however thin.
 */
function widest(branches, most, best) {
  const ranked = branches.toSorted(
    (a, b) => +(b.move === best) - +(a.move === best) || b.size - a.size,
  );
  const kept = new Set(ranked.slice(0, most));
  return branches.filter((it) => kept.has(it));
}

/**
 * One scale serves both plies. It grows with the search, and leaves room between the branches.
 * @param {Branch} root
 * @param {string[]} best
 * @returns {Placed[]}
 */
function layOut(root, best) {
  const moves = widest(root.replies, MOST_MOVES, best[0]);
  const trunk = 16 + 30 * Math.min(1, Math.log10(root.size + 1) / 6.5);
  const scale = trunk / root.size;
  const gap = (100 - trunk) / moves.length;
  const widthOf = (/** @type {Branch[]} */ branches) =>
    scale * branches.reduce((sum, it) => sum + it.size, 0);
  const placed = [];
  let [from, slot] = [50 - widthOf(moves) / 2, (trunk - widthOf(moves)) / 2];
  for (const { move, size, replies: all } of moves) {
    const replies = widest(all, MOST_REPLIES / moves.length, best[1]);
    const [width, left] = [size * scale, slot + gap / 2];
    placed.push({ line: [move], size, from, left, width });
    const spread = replies.length > 1 ? 0.8 * gap : 0;
    let along = left + (width - widthOf(replies)) / 2;
    for (const [index, reply] of replies.entries()) {
      const shift = spread * (index / Math.max(1, replies.length - 1) - 0.5);
      const place = { from: along, left: along + shift, width: reply.size * scale };
      placed.push({ line: [move, reply.move], size: reply.size, ...place });
      along += place.width;
    }
    from += width;
    slot += width + gap;
  }
  return placed;
}

/** @param {Placed} branch */
function ribbon({ line, from, left, width }) {
  const [top, bottom] = [ROWS[line.length - 1] + BAR, ROWS[line.length]];
  const middle = (top + bottom) / 2;
  const [a, b, c, d] = [from, left, left + width, from + width].map((it) => it.toFixed(3));
  return `M${a} ${top}C${a} ${middle} ${b} ${middle} ${b} ${bottom}V${bottom + BAR}H${c}V${bottom}C${c} ${middle} ${d} ${middle} ${d} ${top}Z`;
}

export class TreeTop {
  /** @type {Map<string, {path: SVGElement, title: SVGElement, label: HTMLElement}>} */
  #drawn = new Map();
  #canvas = svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" });
  #root = svg("rect", { class: "root", height: BAR });
  #pixels = 0;
  #redraw = () => {};

  /** @param {HTMLElement} holder */
  constructor(holder) {
    this.holder = fill(holder, { role: "img", "aria-label": "No search yet" }, [this.#canvas]);
    holder.classList.add("tree-top");
    this.#canvas.append(this.#root);
    new ResizeObserver(([{ contentRect }]) => {
      this.#pixels = contentRect.width;
      this.#redraw();
    }).observe(holder);
  }

  /**
   * Branches that were there before move to their new places.
   * @param {Branch | null} root
   * @param {{line?: string[], turn?: number, unit?: string}} about The line to light, who is to
   *   move at the root, and what the sizes count.
   */
  draw(root, about = {}) {
    this.#redraw = () => this.draw(root, about);
    const { line: best = [], turn = 0, unit = "nodes" } = about;
    const total = root?.size ?? 0;
    const placed = root && total ? layOut(root, best) : [];
    const trunk = placed.length ? 100 - 2 * placed[0].from : 0;
    fill(this.#root, { x: 50 - trunk / 2, width: trunk });
    const isBest = (/** @type {Placed} */ it) => it.line.every((move, ply) => move === best[ply]);
    const byRank = placed.toSorted((a, b) => +isBest(b) - +isBest(a) || b.size - a.size);
    const stale = new Map(this.#drawn);
    /** @type {[number, number][][]} For the moves, two rows, and for the replies, one. */
    const taken = [[], [], []];
    for (const branch of byRank) {
      const { line, size } = branch;
      const [key, move] = [line.join(BETWEEN_MOVES), line[line.length - 1]];
      stale.delete(key);
      const { path, title, label } = this.#drawn.get(key) ?? this.#add(line);
      const kind = `${line.length > 1 ? "ply-2" : `seat-${turn}`}${isBest(branch) ? " best" : ""}`;
      fill(path, { d: ribbon(branch), class: `branch ${kind}`, "data-size": size });
      setText(title, `${line.join(", then ")}: ${count(size)} ${unit}, ${percent(size / total)}`);
      label.className = `twig ${kind}`;
      const isRoomy = line.length === 1 && branch.width * this.#pixels > 6000;
      setText(label, isRoomy ? `${move} · ${compact(size)}` : move);
      this.#label(label, branch, line.length === 1 ? taken.slice(0, 2) : taken.slice(2));
    }
    for (const [key, { path, label }] of stale) {
      path.remove();
      label.remove();
      this.#drawn.delete(key);
    }
    const shares = byRank
      .filter((it) => it.line.length === 1)
      .map((it) => `${it.line[0]}, ${percent(it.size / total)}`);
    this.holder.dataset.size = `${total}`;
    this.holder.ariaLabel = `The ${unit} spent on each move: ${shares.join("; ") || "none"}`;
  }

  /** @param {string[]} line */
  #add(line) {
    const [key, title] = [line.join(BETWEEN_MOVES), svg("title")];
    const path = svg("path", { "data-move": line.at(-1), "data-line": key }, title);
    const parts = { title, path, label: html("span", { "data-line": key }) };
    this.#canvas.append(parts.path);
    this.holder.append(parts.label);
    this.#drawn.set(key, parts);
    return parts;
  }

  /**
   * A label gives way to those of wider branches.
   * @param {HTMLElement} label
   * @param {Placed} branch
   * @param {[number, number][][]} rows The stretches of each row that have a label, in pixels.
   */
  #label(label, { line, left, width }, rows) {
    const half = (LETTER_PIXELS * label.textContent.length + LABEL_PADDING) / 2;
    const wanted = ((left + width / 2) * this.#pixels) / 100;
    const center = Math.max(half, Math.min(wanted, this.#pixels - half));
    const isTooThin = line.length > 1 && width < 1 && !label.matches(".best");
    const row = rows.findIndex((it) =>
      it.every(([a, b]) => center - half > b || center + half < a),
    );
    label.hidden = isTooThin || row < 0;
    label.classList.toggle("lower", row > 0);
    if (!label.hidden) rows[row].push([center - half, center + half]);
    label.style.left = `${(100 * center) / (this.#pixels || 1)}%`;
  }
}
