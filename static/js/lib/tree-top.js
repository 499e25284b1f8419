// The top two plies of a search, as a tree whose every branch is as wide as the work spent on it.
// Its styles are in `css/tree-top.css`.

import { fill, html, setText, svg } from "./dom.js";
import { compact, count, percent } from "./format.js";

/**
 * A branch in its place. Lengths across are in hundredths of the picture's width.
 * @typedef {{line: string[], size: number, from: number, left: number, width: number}} Placed
 */

/**
 * @typedef {object} About
 * @property {string[]} [line] The line to light.
 * @property {number} [turn] Who is to move at the root.
 * @property {string} [unit] What the sizes count.
 * @property {string} [played] The move to mark as chosen, even if no work was spent on it.
 * @property {string[]} [ties] The other moves that it was chosen among.
 * @property {Map<string, string>} [scores] The best first. They take the place of the sizes in labels.
 */

/** In `data-line`. A move of a user's game may have spaces in it. */
export const BETWEEN_MOVES = "\t";

/** Where the root, the moves and the replies stand, in hundredths of the picture's height. */
const ROWS = [0, 46, 84];
const BAR = 3;
const [LETTER_PIXELS, LABEL_PADDING, TOSS_UP_PIXELS] = [7.4, 9, 58];
/** Where moves are long, the labels of any more are `minor`, which a page may leave out. */
const MOST_LONG_LABELS = 4;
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
 * A book, or a player that does not search, spends nothing on its moves. They still get a place.
 * @param {Branch | null} root
 * @param {string[]} moves
 * @returns {Branch}
 */
function including(root, moves) {
  const { size = 0, replies: known = [] } = root ?? {};
  const others = [...new Set(moves)].filter((move) => !known.some((it) => it.move === move));
  const replies = [...known, ...others.map((move) => ({ move, size: 0, replies: [] }))];
  if (others.length) replies.sort((a, b) => a.move.localeCompare(b.move, "en", { numeric: true }));
  return { move: "", size, replies };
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
  const scale = trunk / (root.size || 1);
  const widthOf = (/** @type {Branch[]} */ branches) =>
    scale * branches.reduce((sum, it) => sum + it.size, 0);
  const gap = (100 - widthOf(moves)) / moves.length;
  const placed = [];
  let [from, slot] = [50 - widthOf(moves) / 2, 0];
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
   * @param {About} about
   */
  draw(root, about = {}) {
    this.#redraw = () => this.draw(root, about);
    const { turn = 0, unit = "nodes", played, ties = [], scores } = about;
    const best = about.line?.length ? about.line : played ? [played] : [];
    const ranked = [...new Set([...(played ? [played] : []), ...(scores?.keys() ?? [])])];
    const total = root?.size ?? 0;
    const placed = layOut(including(root, ranked), best);
    const trunk = placed.length ? Math.max(2, 100 - 2 * placed[0].from) : 0;
    fill(this.#root, { x: 50 - trunk / 2, width: trunk });
    const isBest = (/** @type {Placed} */ it) => it.line.every((move, ply) => move === best[ply]);
    const rank = (/** @type {Placed} */ { line }) =>
      line.length === 1 && ranked.includes(line[0]) ? ranked.indexOf(line[0]) : ranked.length;
    const byRank = placed.toSorted(
      (a, b) => +isBest(b) - +isBest(a) || rank(a) - rank(b) || b.size - a.size,
    );
    const stale = new Map(this.#drawn);
    /** @type {[number, number][][]} For the moves, two rows, and for the replies, one. */
    const taken = [[], [], []];
    for (const branch of byRank) {
      const { line, size } = branch;
      const [key, move] = [line.join(BETWEEN_MOVES), line[line.length - 1]];
      stale.delete(key);
      const { path, title, label } = this.#drawn.get(key) ?? this.#add(line);
      const isMove = line.length === 1;
      const kind = [
        isMove ? `seat-${turn}` : "ply-2",
        isBest(branch) && "best",
        isMove && move === played && "played",
        isMove && move === played && ties.length && "toss-up",
        isMove && ties.includes(move) && "tied",
        !isBest(branch) &&
          (!isMove || (move.length > 2 && rank(branch) >= MOST_LONG_LABELS)) &&
          "minor",
      ]
        .filter(Boolean)
        .join(" ");
      fill(path, { d: ribbon(branch), class: `branch ${kind}`, "data-size": size });
      const work = total ? `: ${count(size)} ${unit}, ${percent(size / total)}` : "";
      setText(title, line.join(", then ") + work);
      label.className = `twig ${kind}`;
      const isRoomy = branch.width * this.#pixels > 6000;
      const figure = scores ? scores.get(move) : isRoomy && compact(size);
      setText(label.children[0], move);
      setText(label.children[1], (isMove && figure) || "");
      this.#label(label, branch, line.length === 1 ? taken.slice(0, 2) : taken.slice(2));
    }
    for (const [key, { path, label }] of stale) {
      path.remove();
      label.remove();
      this.#drawn.delete(key);
    }
    const moves = byRank.filter((it) => it.line.length === 1 && total);
    const shares = moves.map((it) => `${it.line[0]}, ${percent(it.size / total)}`);
    const scored = [...(scores ?? [])].filter(([, text]) => text).map((it) => it.join(", "));
    this.holder.dataset.size = `${total}`;
    if (played) this.holder.dataset.move = played;
    else delete this.holder.dataset.move;
    this.holder.ariaLabel = [
      played && `Played ${played}${ties.length ? `, which tied with ${ties.join(", ")}` : ""}`,
      scored.length && `The score of each move: ${scored.join("; ")}`,
      `The ${unit} spent on each move: ${shares.join("; ") || "none"}`,
    ]
      .filter(Boolean)
      .join(". ");
  }

  /** @param {string[]} line */
  #add(line) {
    const [key, title] = [line.join(BETWEEN_MOVES), svg("title")];
    const path = svg("path", { "data-move": line.at(-1), "data-line": key }, title);
    const parts = {
      title,
      path,
      label: html("span", { "data-line": key }, html("b"), html("small")),
    };
    this.#canvas.append(parts.path);
    this.holder.append(parts.label);
    this.#drawn.set(key, parts);
    return parts;
  }

  /**
   * A label gives way to those of better or wider branches.
   * @param {HTMLElement} label
   * @param {Placed} branch
   * @param {[number, number][][]} rows The stretches of each row that have a label, in pixels.
   */
  #label(label, { line, left, width }, rows) {
    const letters = Math.max(...[...label.children].map((it) => it.textContent.length));
    const half = (LETTER_PIXELS * letters + LABEL_PADDING) / 2;
    const wanted = ((left + width / 2) * this.#pixels) / 100;
    const margin = Math.max(half + 2, label.matches(".toss-up") ? TOSS_UP_PIXELS / 2 : 0);
    const center = Math.max(margin, Math.min(wanted, this.#pixels - margin));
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
