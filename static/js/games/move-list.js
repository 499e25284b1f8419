// The moves with their comments, labels and side lines, and the graph of the expected result.

import { fill, find, html, setText, svg } from "../lib/dom.js";
import { game } from "../lib/game.js";

/** @typedef {import("./tree.js").GameNode} GameNode */

export const SIGNS = /** @type {Record<string, string>} */ ({
  inaccuracy: "?!",
  mistake: "?",
  blunder: "??",
});

/** The pixels above and below the graph, where its two ends are named. */
const CAPTION = 19;

/** The moves are laid out once, and again only for a new side line. */
export class MoveList {
  #element = find("#sheet");
  /** @type {Map<GameNode, HTMLElement>} */
  #buttons = new Map();
  /** @type {HTMLElement | undefined} */
  #current;

  /**
   * @param {GameNode} root
   * @param {(node: GameNode) => void} goTo
   * @param {string} remark What is said of a game that has no move.
   */
  constructor(root, goTo, remark) {
    this.root = root;
    this.goTo = goTo;
    this.remark = remark;
    this.#layOut();
  }

  /** @param {GameNode} node */
  pointAt(node) {
    if (node.parent && !this.#buttons.has(node)) this.#layOut();
    this.#current?.removeAttribute("aria-current");
    this.#current = this.#buttons.get(node);
    this.#current?.setAttribute("aria-current", "true");
    this.#element.scrollTo({ top: (this.#current?.offsetTop ?? 0) - 60 });
  }

  /** @param {GameNode} node */
  label(node) {
    const [move, label] = [this.#buttons.get(node), node.grade?.label];
    if (!move) return;
    setText(move, `${node.frame.last?.move}${node.mark || (label ? SIGNS[label] : "")}`);
    if (label) fill(move, { title: label }).classList.add(label);
  }

  #layOut() {
    const remark = this.root.next ? "" : this.remark || "Make a move to explore.";
    this.#element.replaceChildren(...comment(remark));
    this.#addRest(this.#element, this.root);
  }

  /**
   * @param {HTMLElement} holder
   * @param {GameNode} from
   */
  #addRest(holder, from) {
    for (const at of from.line) {
      const { next } = at;
      if (next) this.#addMove(holder, next);
      for (const other of at.children.filter((it) => it !== next)) {
        const side = html("span", { class: "side" });
        this.#addMove(side, other);
        this.#addRest(side, other);
        holder.append(side);
      }
    }
  }

  /**
   * A move and its reply stay on one line, unless a comment or a side line comes between them.
   * @param {HTMLElement} holder
   * @param {GameNode} node
   */
  #addMove(holder, node) {
    holder.append(...comment(node.preface));
    const last = holder.lastElementChild;
    const pair = node.isReply && last?.matches(".pair") ? last : null;
    const move = html("button", {
      type: "button",
      tabindex: -1,
      class: `move seat-${node.seat}`,
      "data-number": pair ? "" : `${node.number}${node.seat ? "…" : "."}`,
    });
    move.onclick = () => this.goTo(node);
    this.#buttons.set(node, move);
    this.label(node);
    if (pair) pair.append(move);
    else holder.append(" ", html("span", { class: "pair" }, move));
    holder.append(...comment(node.comment));
  }
}

/** @param {string} text */
function comment(text) {
  return text ? [html("span", { class: "comment" }, text)] : [];
}

/**
 * @param {GameNode[]} played
 * @param {(node: GameNode) => void} goTo
 * @returns {(ply: number) => void} Moves the line that marks the position shown.
 */
export function drawGraph(played, goTo) {
  const graph = find("#graph", SVGSVGElement);
  const { width, height, left } = graph.getBoundingClientRect();
  const step = (width - 12) / Math.max(played.length - 1, 1);
  const known = played.filter((it) => it.share !== undefined);
  const place = (/** @type {GameNode} */ it) => [
    6 + step * it.ply,
    CAPTION + (height - 2 * CAPTION) * (1 - (it.share ?? 0.5)),
  ];
  const outline = [
    [6, height / 2],
    ...known.map(place),
    [6 + step * (known.at(-1)?.ply ?? 0), height / 2],
  ];
  const here = svg("path", { class: "here" });
  graph.replaceChildren(
    svg("polygon", { class: "area", points: outline.join(" ") }),
    svg("polyline", { class: "course", points: known.map(place).join(" ") }),
    svg("path", { class: "level", d: `M0 ${height / 2}H${width}` }),
    svg("text", { x: 6, y: 12 }, `${game.players[0]} wins`),
    svg("text", { x: 6, y: height - 4 }, `${game.players[1]} wins`),
    here,
    ...known
      .filter((it) => it.grade?.label)
      .map((it) =>
        svg("circle", { class: it.grade?.label, cx: place(it)[0], cy: place(it)[1], r: 4.5 }),
      ),
  );
  graph.onclick = ({ clientX }) =>
    goTo(played[Math.max(0, Math.min(Math.round((clientX - left - 6) / step), played.length - 1))]);
  return (ply) =>
    here.setAttribute("d", `M${6 + step * ply} ${CAPTION - 3}V${height - CAPTION + 3}`);
}
