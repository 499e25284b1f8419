// The tree as a form: the learner fills it in, and is shown the first step that is wrong.

import { latest } from "../lib/actions.js";
import { button, find, html, setText, svg } from "../lib/dom.js";
import { call } from "../lib/http.js";
import { remembered } from "../lib/memory.js";
import { errorLine } from "../lib/widgets.js";
import { bringIntoView, drawTree, textLine } from "./tree-drawing.js";
import { valueText } from "./walk.js";

const FIELDS = { alpha: "α", beta: "β", value: "=" };

/**
 * @param {HTMLElement} canvas
 * @param {import("./walk.js").Walk} walk
 * @param {(node: number) => string} nameOf
 * @param {object} message The tree and its rules, as the server takes them.
 * @param {boolean} isSideways
 * @param {AbortSignal} signal Says when the tree or its rules are out of date.
 */
export function beginPractice(canvas, walk, nameOf, message, isSideways, signal) {
  const feedback = errorLine(find("#feedback"));
  // Answers belong to a tree, however it was typed and whichever rules are tried on it.
  const tree = walk.nodes.ply.map((ply, node) =>
    walk.children[node].length ? ply : `${ply}:${walk.nodes.value[node]}`,
  );
  /** @type {import("../lib/dom.js").Attributes[]} */
  const none = [];
  const kept = remembered(`practice.${tree}`, none, sessionStorage);
  const earlier = kept.get();
  /** @type {Record<string, HTMLInputElement>[]} */
  const inputs = walk.parent.map(() => ({}));

  /** @type {(node: number) => import("./tree-drawing.js").Shape} */
  const shape = (node) => {
    const isLeaf = !walk.children[node].length;
    /** @type {(name: string, sign: string, type: string | null) => HTMLElement} */
    const row = (name, sign, type) => {
      inputs[node][name] = html("input", {
        type,
        [type ? "checked" : "value"]: earlier[node]?.[name],
        "aria-label": `${name}, ${nameOf(node)}`,
        autocomplete: "off",
      });
      return html("label", {}, ...(type ? [inputs[node][name], sign] : [sign, inputs[node][name]]));
    };
    const rows = [
      ...(isLeaf ? [] : Object.entries(FIELDS).map(([name, sign]) => row(name, sign, null))),
      ...(node ? [row("pruned", isLeaf ? "" : "pruned", "checkbox")] : []),
    ];
    const what = isLeaf ? valueText(walk.nodes.value[node]) : walk.isMax(node) ? "MAX" : "MIN";
    const title = [walk.trace.names[node], what].filter(Boolean).join(" ");
    const width = Math.max(isLeaf ? 40 : 88, (isLeaf ? 11 : 7) * title.length + 10);
    const height = 26 * rows.length;
    const fields = html("div", { class: "answers" }, ...rows);
    const form = svg("foreignObject", { x: -width / 2, y: 26, width, height }, fields);
    const content = [textLine(title, 14, isLeaf ? "worth" : "minor"), form];
    return {
      key: `${node}`,
      size: [width, height + 30],
      states: { min: !walk.isMax(node) },
      content,
      children: walk.children[node].map(shape),
    };
  };
  canvas.replaceChildren();
  drawTree(canvas, shape(0), isSideways);

  /** @param {[string, HTMLInputElement]} field */
  const read = ([name, it]) => [name, name === "pruned" ? it.checked : it.value];
  const answers = () =>
    inputs.map((fields, node) => ({
      node,
      ...Object.fromEntries(Object.entries(fields).map(read)),
    }));
  const clearFeedback = () => {
    feedback.clear();
    canvas.querySelector(".wrong")?.classList.remove("wrong");
  };
  const checkAnswers = latest(
    async (superseded) => {
      const given = { ...message, answers: answers() };
      clearFeedback();
      const stop = AbortSignal.any([signal, superseded]);
      /** @type {{mistake: {node: number, field: string, reason: string} | null}} */
      const { mistake } = await call("POST", "/api/lab/tree/check", given, stop);
      if (JSON.stringify(given.answers) !== JSON.stringify(answers())) return;
      if (!mistake) return setText("#feedback", "All correct.");
      setText("#feedback", `At ${nameOf(mistake.node)}: ${mistake.reason}`);
      canvas.querySelector(`[data-key="${mistake.node}"]`)?.classList.add("wrong");
      bringIntoView(canvas, ".wrong");
      inputs[mistake.node][mistake.field]?.focus({ preventScroll: true });
    },
    (error) => signal.aborted || feedback.show(error),
  );

  clearFeedback();
  button("check").onclick = () => checkAnswers();
  canvas.oninput = () => {
    kept.set(answers());
    clearFeedback();
  };
  canvas.onkeydown = ({ key, target }) => {
    if (key === "Enter" && target instanceof HTMLInputElement) button("check").click();
  };
}
