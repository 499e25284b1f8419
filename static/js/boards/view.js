import { prefersStillness, svg } from "../lib/dom.js";
import { drawPiece, drawPieces, translation } from "./art.js";
import { drawArrow, drawMark } from "./marks.js";
import { drawPlan } from "./plan.js";
import { drawThreats } from "./threats.js";

const HOP_MILLISECONDS = 190;

/** Draws frames. It knows nothing of input, or of any one game. */
export class BoardView {
  flipped = false;
  showsThreats = false;
  /** @type {Frame | null} */
  frame = null;
  /** @type {Map<number, SVGGElement>} */
  pieces = new Map();
  /** @type {Map<string, number[]>} */
  #marks = new Map();
  /** @type {import("./marks.js").Arrow[]} */
  #arrows = [];
  /** @type {import("./plan.js").Plan | null} */
  #plan = null;
  #layers = {
    below: svg("g"),
    tints: svg("g"),
    ghost: svg("g"),
    pieces: svg("g"),
    above: svg("g"),
    threats: svg("g", { class: "threats" }),
    marks: svg("g"),
    plan: svg("g", { class: "plan" }),
    arrows: svg("g"),
  };

  /**
   * @param {HTMLElement} parent
   * @param {import("./art.js").Art} art
   */
  constructor(parent, art) {
    this.art = art;
    const attributes = { class: `board ${art.name}`, viewBox: `0 0 ${art.size.join(" ")}` };
    this.element = svg("svg", attributes, ...Object.values(this.#layers));
    parent.append(this.element);
    this.flip(false);
  }

  /** @param {number} cell */
  center(cell) {
    return this.art.center(cell, this.flipped);
  }

  /** @param {boolean} flipped */
  flip(flipped) {
    this.flipped = flipped;
    this.#layers.below.replaceChildren(...this.art.below(flipped));
    this.#layers.above.replaceChildren(...this.art.above(flipped));
    this.redraw();
  }

  /**
   * @param {Frame} frame
   * @param {Frame} [before] If the board now shows this frame, the move from it is animated.
   * @param {number} [hopsShown] How much of that move the player has already made by hand.
   */
  show(frame, before, hopsShown = 0) {
    const old = this.frame;
    this.frame = frame;
    if (old?.pieces === frame.pieces && old.last?.move === frame.last?.move) {
      // Between friends, a position gets its threats once hints are agreed or the game ends.
      if (!old.threats !== !frame.threats) this.#drawThreats();
      return;
    }
    this.#marks.set("last", frame.last?.path ?? []).set("winning", frame.outcome?.cells ?? []);
    this.redraw();
    if (old && frame.last?.path.length && old.pieces === before?.pieces && !prefersStillness()) {
      this.#animate(frame.last, old.pieces, hopsShown);
    }
  }

  redraw() {
    this.pieces = drawPieces(this.art, this.frame?.pieces ?? "", this.flipped);
    for (const [cell, piece] of this.pieces) piece.dataset.cell = `${cell}`;
    this.#layers.pieces.replaceChildren(...this.pieces.values());
    this.#layers.ghost.replaceChildren();
    this.#drawThreats();
    this.#drawMarks();
    this.setArrows(this.#arrows);
    this.#drawPlan();
  }

  /** The threats that are marked now, if any are to be. */
  get threats() {
    return this.showsThreats ? this.frame?.threats : undefined;
  }

  /** @param {boolean} isWanted */
  showThreats(isWanted) {
    this.showsThreats = isWanted;
    this.#drawThreats();
  }

  /** @param {Record<string, number[]>} marks The cells for each kind. Other kinds stay. */
  setMarks(marks) {
    for (const [kind, cells] of Object.entries(marks)) this.#marks.set(kind, cells);
    this.#drawMarks();
  }

  /** @param {import("./marks.js").Arrow[]} arrows */
  setArrows(arrows) {
    this.#arrows = arrows;
    const drawn = arrows.flatMap((arrow) => {
      const cells = this.art.cellsOf(arrow.move, this.frame?.pieces ?? "");
      const points = cells.map((cell) => this.center(cell));
      return points.length ? [drawArrow(points, arrow)] : [];
    });
    this.#layers.arrows.replaceChildren(...drawn.reverse());
  }

  /** @param {import("./plan.js").Plan | null} plan */
  setPlan(plan) {
    if (JSON.stringify(plan) === JSON.stringify(this.#plan)) return;
    this.#plan = plan;
    this.#drawPlan();
  }

  /** @param {LegalFrame} [after] A move whose piece is shown faintly where it would land. */
  setGhost(after) {
    this.#layers.ghost.replaceChildren();
    const cell = after?.last.path[0];
    if (!cell) return;
    const ghost = drawPiece(this.art, after.pieces[cell - 1], this.center(cell));
    ghost.classList.add("ghost");
    this.#layers.ghost.append(ghost);
  }

  /**
   * Put a piece somewhere other than on its cell, above all the others.
   * @param {number} cell
   * @param {import("./art.js").Point} point
   */
  carry(cell, point) {
    const piece = this.pieces.get(cell);
    if (!piece) return;
    piece.style.transform = translation(point);
    if (piece.nextSibling) this.#layers.pieces.append(piece);
  }

  #drawThreats() {
    this.#layers.threats.replaceChildren(...(this.threats ? drawThreats(this, this.threats) : []));
    this.element.dispatchEvent(new Event("threats"));
  }

  #drawPlan() {
    this.#layers.plan.replaceChildren(...(this.#plan ? drawPlan(this, this.#plan) : []));
  }

  #drawMarks() {
    this.#layers.tints.replaceChildren();
    this.#layers.marks.replaceChildren();
    for (const [kind, cells] of this.#marks) {
      const isTint = !!this.art.tints?.includes(kind);
      const layer = isTint ? this.#layers.tints : this.#layers.marks;
      layer.append(...cells.map((cell) => drawMark(kind, this.center(cell), isTint)));
    }
  }

  /**
   * @param {Route} route
   * @param {string} piecesBefore
   * @param {number} hopsShown
   */
  #animate({ path, captured }, piecesBefore, hopsShown) {
    const end = path[path.length - 1];
    const stops = path
      .slice(hopsShown)
      .map((cell) => ({ transform: translation(this.center(cell)), easing: "ease-in-out" }));
    const [keyframes, duration] = this.art.arrival?.(this.center(end)) ?? [
      stops,
      HOP_MILLISECONDS * (stops.length - 1),
    ];
    this.carry(end, this.center(end));
    this.pieces.get(end)?.animate(keyframes, duration);
    for (const mark of this.#layers.marks.querySelectorAll(".last, .winning")) {
      mark.animate({ opacity: [0, 0] }, duration);
    }
    for (const [hop, cell] of captured.slice(hopsShown).entries()) {
      const victim = drawPiece(this.art, piecesBefore[cell - 1], this.center(cell));
      this.#layers.ghost.append(victim);
      const timing = { delay: HOP_MILLISECONDS * (hop + 0.6), duration: HOP_MILLISECONDS };
      victim.animate({ opacity: [1, 0] }, timing).onfinish = () => victim.remove();
    }
  }
}
