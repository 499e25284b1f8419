// The tree as a form: the learner fills it in, and is shown the first step that is wrong.

import { button, find, html, setText, svg } from "../lib/dom.js";
import { messageOf } from "../lib/http.js";
import { textLine } from "./tree-bench.js";
import { bringIntoView, drawTree } from "./tree-drawing.js";
import { valueText } from "./walk.js";

const FIELDS = { alpha: "α", beta: "β", value: "=" };

/**
 * @param {HTMLElement} canvas
 * @param {import("./walk.js").Walk} walk
 * @param {(node: number) => string} nameOf
 * @param {(answers: object[]) => Promise<{mistake: {node: number, field: string, reason: string} | null}>} check
 */
export function beginPractice(canvas, walk, nameOf, check) {
  /** @type {Record<string, HTMLInputElement>[]} */
  const inputs = walk.parent.map(() => ({}));

  /** @type {(node: number) => import("./tree-drawing.js").Shape} */
  const shape = (node) => {
    const isLeaf = !walk.children[node].length;
    const row = (
      /** @type {string} */ name,
      /** @type {string} */ sign,
      /** @type {string | null} */ type,
    ) => {
      inputs[node][name] = html("input", {
        type,
        "aria-label": `${name}, ${nameOf(node)}`,
        autocomplete: "off",
      });
      return html("label", {}, ...(type ? [inputs[node][name], sign] : [sign, inputs[node][name]]));
    };
    const rows = [
      ...(isLeaf ? [] : Object.entries(FIELDS).map(([name, sign]) => row(name, sign, null))),
      ...(node ? [row("pruned", isLeaf ? "" : "pruned", "checkbox")] : []),
    ];
    const title = isLeaf ? valueText(walk.nodes.value[node]) : walk.isMax(node) ? "MAX" : "MIN";
    const [width, height] = [isLeaf ? Math.max(40, 11 * title.length + 10) : 88, 26 * rows.length];
    const form = svg(
      "foreignObject",
      { x: -width / 2, y: 26, width, height },
      html("div", { class: "answers" }, ...rows),
    );
    const content = [textLine(title, 14, isLeaf ? "worth" : "minor"), form];
    return {
      key: `${node}`,
      size: [width, height + 30],
      classes: walk.isMax(node) ? "" : "min",
      content,
      children: walk.children[node].map(shape),
    };
  };
  canvas.replaceChildren();
  drawTree(canvas, shape(0));
  setText(find("#feedback"), "");

  button("check").onclick = async () => {
    const answers = inputs.map((fields, node) => ({
      node,
      ...Object.fromEntries(
        Object.entries(fields).map(([name, it]) => [
          name,
          name === "pruned" ? it.checked : it.value,
        ]),
      ),
    }));
    canvas.querySelector(".wrong")?.classList.remove("wrong");
    try {
      const { mistake } = await check(answers);
      setText(
        find("#feedback"),
        mistake ? `At ${nameOf(mistake.node)}: ${mistake.reason}` : "All correct.",
      );
      if (!mistake) return;
      canvas.querySelector(`[data-key="${mistake.node}"]`)?.classList.add("wrong");
      bringIntoView(canvas, ".wrong");
      inputs[mistake.node][mistake.field]?.focus({ preventScroll: true });
    } catch (error) {
      setText(find("#feedback"), messageOf(error));
    }
  };
  canvas.onkeydown = ({ key, target }) => {
    if (key === "Enter" && target instanceof HTMLInputElement) button("check").click();
  };
}
