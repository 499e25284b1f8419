// Lays out and draws whichever part of a tree is unfolded.

import "../../vendor/d3-hierarchy/d3-hierarchy.min.js";
import { fill, html, svg } from "../lib/dom.js";

const [GAP_ACROSS, GAP_DOWN, MARGIN] = [10, 38, 14];
const SMALLEST_SCALE = 0.8;
const EXPORTED_STYLES =
  "fill stroke stroke-width stroke-dasharray opacity display font-family font-size font-weight text-anchor dominant-baseline paint-order";

/**
 * @typedef {object} Shape One node as it is drawn, with its origin at its top center.
 * @property {string} key
 * @property {[number, number]} size
 * @property {string} classes
 * @property {SVGElement[]} content
 * @property {() => SVGElement} [fixed] Content that is costly to draw, and never changes.
 * @property {Shape[]} children
 * @property {boolean} [isCutOff] Whether the edge into it is the one that pruning severs.
 * @property {{label: string, isOpen: boolean, toggle: () => void}} [fold]
 */

/**
 * Nodes that are already on the canvas are kept, by their keys. Empty it before another tree.
 * @param {HTMLElement} canvas
 * @param {Shape} root
 */
export function drawTree(canvas, root) {
  const tree = d3.hierarchy(root);
  const rowHeight = Math.max(...tree.descendants().map((it) => it.data.size[1])) + GAP_DOWN;
  /** @type {import("d3-hierarchy").TreeLayout<Shape>} */
  const layout = d3.tree();
  const placed = layout
    .nodeSize([1, rowHeight])
    .separation(
      (a, b) =>
        (a.data.size[0] + b.data.size[0]) / 2 + GAP_ACROSS * (a.parent === b.parent ? 1 : 2),
    )(tree)
    .descendants();
  const left = Math.min(...placed.map((it) => it.x - it.data.size[0] / 2)) - MARGIN;
  const width = Math.max(...placed.map((it) => it.x + it.data.size[0] / 2)) + MARGIN - left;
  const height = Math.max(...placed.map((it) => it.y + it.data.size[1])) + 2 * MARGIN;
  const scale = Math.max(
    SMALLEST_SCALE,
    Math.min((canvas.clientWidth - 4) / width, (canvas.clientHeight - 4) / height, 1.8),
  );

  const drawing =
    canvas.querySelector(".drawing") ??
    canvas.appendChild(svg("svg", { class: "drawing" }, svg("g"), svg("g")));
  fill(drawing, {
    viewBox: `${left} ${-MARGIN} ${width} ${height}`,
    width: width * scale,
    height: height * scale,
  });
  const [edges, nodes] = drawing.children;
  edges.replaceChildren(...placed.flatMap(drawEdge));

  const keys = new Set(placed.map((it) => it.data.key));
  for (const group of [...nodes.children])
    if (!keys.has(group.getAttribute("data-key") ?? "")) group.remove();
  let next = nodes.firstElementChild;
  placed[0].eachBefore((node) => {
    const group =
      next instanceof SVGElement && next.dataset.key === node.data.key
        ? next
        : nodes.insertBefore(newNode(node.data), next);
    updateNode(group, node);
    next = group.nextElementSibling;
  });
}

/** @param {import("d3-hierarchy").HierarchyPointNode<Shape>} node */
function drawEdge({ parent, x, y, data }) {
  if (!parent) return [];
  const top = parent.y + parent.data.size[1];
  const kinds = data.classes.split(" ").filter((it) => it === "on-path" || it === "pruned");
  const bend = (top + y) / 2;
  return [
    svg("path", {
      class: ["edge", ...kinds].join(" "),
      d: `M${parent.x} ${top}C${parent.x} ${bend} ${x} ${top} ${x} ${y}`,
    }),
    ...(data.isCutOff ? [svg("path", { class: "slash", d: `M${x - 9} ${y - 7}l18-8` })] : []),
  ];
}

/** @param {Shape} shape */
function newNode({ key, fixed }) {
  const box = svg("rect", { class: "box", rx: 8 });
  return svg("g", { "data-key": key }, box, ...(fixed ? [fixed()] : []), svg("g"));
}

/**
 * @param {SVGElement} group
 * @param {import("d3-hierarchy").HierarchyPointNode<Shape>} node
 */
function updateNode(group, { x, y, data: { size, classes, content, fold } }) {
  fill(group, { class: `node ${classes}`, transform: `translate(${x} ${y})` });
  fill(group.children[0], { x: -size[0] / 2, width: size[0], height: size[1] });
  group.lastElementChild?.replaceChildren(...content);
  if (!fold) return;
  Object.assign(group, {
    tabIndex: 0,
    role: "button",
    ariaLabel: fold.label,
    ariaExpanded: `${fold.isOpen}`,
    onclick: fold.toggle,
  });
  group.onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    fold.toggle();
  };
}

/**
 * @param {HTMLElement} canvas
 * @param {string} selector
 */
export function bringIntoView(canvas, selector) {
  const [box, frame] = [
    canvas.querySelector(selector)?.getBoundingClientRect(),
    canvas.getBoundingClientRect(),
  ];
  if (!box) return;
  const isAside = box.left < frame.left + 60 || box.right > frame.right - 60;
  const isBeyond = box.top < frame.top || box.bottom + 20 > frame.bottom;
  canvas.scrollBy(
    isAside ? box.x + box.width / 2 - frame.x - frame.width / 2 : 0,
    isBeyond ? box.top - frame.top - frame.height / 4 : 0,
  );
}

/** Save the drawing as a file that needs no style sheet. */
export function exportDrawing(/** @type {HTMLElement} */ canvas) {
  const original = canvas.querySelector("svg");
  const copy = original?.cloneNode(true);
  if (!original || !(copy instanceof SVGSVGElement)) return;
  const copies = copy.querySelectorAll("*");
  for (const [index, element] of original.querySelectorAll("*").entries()) {
    const style = getComputedStyle(element);
    for (const name of EXPORTED_STYLES.split(" "))
      copies[index].setAttribute(name, style.getPropertyValue(name));
    if (element.matches(".piece")) copies[index].setAttribute("transform", style.transform);
    copies[index].removeAttribute("style");
  }
  for (const form of copy.querySelectorAll("foreignObject")) form.remove();
  const { x, y, width, height } = original.viewBox.baseVal;
  copy.prepend(
    svg("rect", { x, y, width, height, fill: getComputedStyle(canvas).backgroundColor }),
  );
  const file = new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" });
  html("a", { href: URL.createObjectURL(file), download: "tree.svg" }).click();
}
