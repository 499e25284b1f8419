// The moves with their comments, labels and side lines, and the graph of the expected result.

import { fill, find, html, setText, svg } from "../lib/dom.js";
import { game } from "../lib/game.js";

/** @typedef {import("./tree.js").GameNode} GameNode */

const SIGNS = /** @type {Record<string, string>} */ ({
  inaccuracy: "?!",
  mistake: "?",
  blunder: "??",
});

/** The pixels above and below the graph, where its two ends are named. */
const CAPTION = 19;

/** The moves are laid out once, and again only for a new side line. */
export class Sheet {
  #element = find("#sheet");
  /** @type {Map<GameNode, HTMLElement>} */
  #buttons = new Map();
  /** @type {HTMLElement | undefined} */
  #current;

  /**
   * @param {GameNode} root
   * @param {(moment: GameNode) => void} goTo
   * @param {string} remark What is said of a game that has no move.
   */
  constructor(root, goTo, remark) {
    this.root = root;
    this.goTo = goTo;
    this.remark = remark;
    this.#layOut();
  }

  /** @param {GameNode} moment */
  pointAt(moment) {
    if (moment.parent && !this.#buttons.has(moment)) this.#layOut();
    this.#current?.removeAttribute("aria-current");
    this.#current = this.#buttons.get(moment);
    this.#current?.setAttribute("aria-current", "true");
    this.#element.scrollTo({ top: (this.#current?.offsetTop ?? 0) - 60 });
  }

  /** @param {GameNode} moment */
  label(moment) {
    const [move, label] = [this.#buttons.get(moment), moment.grade?.label];
    if (!move) return;
    setText(move, `${moment.frame.last?.move}${moment.mark || (label ? SIGNS[label] : "")}`);
    if (label) fill(move, { title: label }).classList.add(label);
  }

  #layOut() {
    const { root } = this;
    this.#element.replaceChildren(
      ...comment(root.next ? "" : this.remark || "Make a move to explore."),
    );
    this.#addRest(this.#element, root);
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
   * @param {GameNode} moment
   */
  #addMove(holder, moment) {
    holder.append(...comment(moment.preface));
    const last = holder.lastElementChild;
    const pair = moment.isReply && last?.matches(".pair") ? last : null;
    const move = html("button", {
      type: "button",
      tabindex: -1,
      class: `move seat-${moment.seat}`,
      "data-number": pair ? "" : `${moment.number}${moment.seat ? "…" : "."}`,
    });
    move.onclick = () => this.goTo(moment);
    this.#buttons.set(moment, move);
    this.label(moment);
    if (pair) pair.append(move);
    else holder.append(" ", html("span", { class: "pair" }, move));
    holder.append(...comment(moment.comment));
  }
}

/** @param {string} text */
function comment(text) {
  return text ? [html("span", { class: "comment" }, text)] : [];
}

/**
 * @param {GameNode[]} played
 * @param {(moment: GameNode) => void} goTo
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
