// Mouse and touch on a board: a click picks a cell, and a piece can also be dragged.

/** @typedef {import("./art.js").Point} Point */

const DRAG_THRESHOLD = 12;

/**
 * @param {import("./view.js").BoardView} view
 * @param {MouseEvent} event
 * @returns {Point}
 */
function pointOf(view, event) {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
    view.element.getScreenCTM()?.inverse(),
  );
  return [x, y];
}

/**
 * The nearest cell within reach.
 * @param {import("./view.js").BoardView} view
 * @param {Point} point
 * @returns {number} 0 if there is no cell.
 */
function cellAt(view, [x, y]) {
  let [nearest, least] = [0, Number.POSITIVE_INFINITY];
  for (let cell = 1; cell <= view.art.cells; cell++) {
    const [cellX, cellY] = view.center(cell);
    const [across, down] = [Math.abs(x - cellX), Math.abs(y - cellY)];
    const distance = Math.hypot(across, down);
    if (Math.max(across, down) < view.art.reach && distance < least)
      [nearest, least] = [cell, distance];
  }
  return nearest;
}

/**
 * The second half of a double click picks nothing: it would undo the first, or be the next move.
 * @param {import("./view.js").BoardView} view
 * @param {(cell: number) => void} pick
 */
export function listenToClicks(view, pick) {
  view.element.addEventListener("click", (event) => {
    const cell = cellAt(view, pointOf(view, event));
    if (cell && event.detail < 2) pick(cell);
  });
}

/** @param {import("./entry.js").MoveEntry} entry */
export function listenToPointer(entry) {
  const { view } = entry;
  const board = view.element;
  /** @type {{from: Point, wasChosen: boolean, isDragging: boolean} | null} */
  let grip = null;

  const release = () => {
    const [origin] = entry.steps;
    if (origin) view.carry(origin, view.center(entry.steps[entry.steps.length - 1]));
    board.querySelector(".lifted")?.classList.remove("lifted");
    grip = null;
  };

  if (!view.art.carrying) listenToClicks(view, (cell) => entry.pick(cell));

  board.addEventListener("pointerdown", (event) => {
    if (!view.art.carrying || event.button !== 0 || !event.isPrimary) return;
    const cell = cellAt(view, pointOf(view, event));
    const wasChosen = cell === entry.steps.at(-1);
    if (!wasChosen) entry.pick(cell);
    if (cell !== entry.steps.at(-1)) return;
    grip = { from: pointOf(view, event), wasChosen, isDragging: false };
    board.setPointerCapture(event.pointerId);
  });

  board.addEventListener("pointermove", (event) => {
    const point = pointOf(view, event);
    if (event.pointerType === "mouse") entry.hover(cellAt(view, point));
    if (!grip || !entry.steps.length) return;
    grip.isDragging ||=
      Math.hypot(point[0] - grip.from[0], point[1] - grip.from[1]) > DRAG_THRESHOLD;
    if (!grip.isDragging) return;
    view.carry(entry.steps[0], point);
    view.pieces.get(entry.steps[0])?.classList.add("lifted");
  });

  board.addEventListener("pointerup", (event) => {
    if (!grip) return;
    const { wasChosen, isDragging } = grip;
    const cell = cellAt(view, pointOf(view, event));
    release();
    const isSameCell = cell === entry.steps.at(-1);
    if (isSameCell ? wasChosen && !isDragging : isDragging) entry.pick(cell, isDragging);
  });

  board.addEventListener("pointercancel", release);
  board.addEventListener("pointerleave", () => entry.hover(null));
  // A click must not take the focus, or the arrow keys would stop walking the game.
  board.addEventListener("mousedown", (event) => {
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  });
}
