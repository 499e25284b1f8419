// The moves with their comments, labels and side lines, and the graph of the expected result.

import { fill, find, html, setText, svg } from "../lib/dom.js";
import { game } from "../lib/game.js";

/** @typedef {import("./tree.js").Moment} Moment */

const SIGNS = /** @type {Record<string, string>} */ ({
  inaccuracy: "?!",
  mistake: "?",
  blunder: "??",
});

/** The moves are laid out once, and again only for a new side line. */
export class Sheet {
  #element = find("#sheet");
  /** @type {Map<Moment, HTMLElement>} */
  #buttons = new Map();
  /** @type {HTMLElement | undefined} */
  #current;

  /**
   * @param {Moment} root
   * @param {(moment: Moment) => void} goTo
   * @param {string} remark What is said of a game that has no move.
   */
  constructor(root, goTo, remark) {
    this.root = root;
    this.goTo = goTo;
    this.remark = remark;
    this.#layOut();
  }

  /** @param {Moment} moment */
  pointAt(moment) {
    if (moment.parent && !this.#buttons.has(moment)) this.#layOut();
    this.#current?.removeAttribute("aria-current");
    this.#current = this.#buttons.get(moment);
    this.#current?.setAttribute("aria-current", "true");
    this.#element.scrollTo({ top: (this.#current?.offsetTop ?? 0) - 60 });
  }

  /** @param {Moment} moment */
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
   * @param {Moment} from
   */
  #addRest(holder, from) {
    for (const at of from.line) {
      const { next } = at;
      if (next) holder.append(...this.#drawMove(next, at === this.root));
      for (const other of at.children.filter((it) => it !== next)) {
        const side = html("span", { class: "side" }, ...this.#drawMove(other, true));
        this.#addRest(side, other);
        holder.append(side);
      }
    }
  }

  /**
   * @param {Moment} moment
   * @param {boolean} isFirst
   */
  #drawMove(moment, isFirst) {
    const half = moment.ply - 1 + this.root.frame.turn;
    const number = half % 2 === 0 ? `${half / 2 + 1}.` : isFirst ? `${(half + 1) / 2}…` : "";
    const move = html("button", {
      type: "button",
      tabindex: -1,
      class: `move seat-${half % 2}`,
      "data-number": number,
    });
    move.onclick = () => this.goTo(moment);
    this.#buttons.set(moment, move);
    this.label(moment);
    return [...comment(moment.preface), move, ...comment(moment.comment), " "];
  }
}

/** @param {string} text */
function comment(text) {
  return text ? [html("span", { class: "comment" }, text)] : [];
}

/**
 * @param {Moment[]} played
 * @param {(moment: Moment) => void} goTo
 * @returns {(ply: number) => void} Moves the line that marks the position shown.
 */
export function drawGraph(played, goTo) {
  const graph = find("#graph", SVGSVGElement);
  const { width, height, left } = graph.getBoundingClientRect();
  const step = (width - 12) / Math.max(played.length - 1, 1);
  const known = played.filter((it) => it.share !== undefined);
  const place = (/** @type {Moment} */ it) => [
    6 + step * it.ply,
    6 + (height - 12) * (1 - (it.share ?? 0.5)),
  ];
  const outline = [
    [6, height / 2],
    ...known.map(place),
    [6 + step * (known.at(-1)?.ply ?? 0), height / 2],
  ];
  const here = svg("path", { class: "here" });
  graph.replaceChildren(
    svg("polyline", { class: "area", points: outline.join(" ") }),
    svg("path", { class: "level", d: `M0 ${height / 2}H${width}` }),
    svg("text", { x: 10, y: 22 }, `${game.players[0]} wins`),
    svg("text", { x: 10, y: height - 14 }, `${game.players[1]} wins`),
    here,
    ...known
      .filter((it) => it.grade?.label)
      .map((it) =>
        svg("circle", { class: it.grade?.label, cx: place(it)[0], cy: place(it)[1], r: 4.5 }),
      ),
  );
  graph.onclick = ({ clientX }) =>
    goTo(played[Math.max(0, Math.min(Math.round((clientX - left - 6) / step), played.length - 1))]);
  return (ply) => here.setAttribute("d", `M${6 + step * ply} 0V${height}`);
}
