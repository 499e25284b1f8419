// What a step of the search does, in a sentence and as a line of pseudocode.

import { afterTrial, EXITS, SELECTIVE_PSEUDOCODE, termsOfSearch } from "./selective.js";
import { valueText } from "./walk.js";

/** @typedef {{strict?: boolean, failHard?: boolean, isMinimax?: boolean, isSelective?: boolean}} Form */

/**
 * Each line, after the kinds of step that light it.
 * @param {Form} form
 */
export function pseudocode({ strict, failHard, isMinimax, isSelective }) {
  if (isSelective) return SELECTIVE_PSEUDOCODE;
  const window = isMinimax ? "" : ", α, β";
  return [
    ["", `search(node${window}):`],
    ["leaf", "  if a leaf: return its value"],
    ["enter", "  best = −∞ (MAX) or ∞ (MIN)"],
    ["", "  for each child:"],
    ["", `    v = search(child${window})`],
    ["max", "    MAX: best = max(best, v)"],
    !isMinimax && ["max", "         α = max(α, v)"],
    ["min", "    MIN: best = min(best, v)"],
    !isMinimax && ["min", "         β = min(β, v)"],
    !isMinimax && ["cut", `    if α ${strict ? ">" : "≥"} β: cut`],
    ["return", failHard ? "  return best, kept in the given α, β" : "  return best"],
  ].filter((it) => it !== false);
}

/**
 * @param {import("./walk.js").Walk} walk
 * @param {number} step
 */
export function litLine(walk, step) {
  const { kind, node } = walk.steps[step];
  if (kind === "again") return walk.nodes.role[node];
  if (kind === "leaf") return walk.nodes.exit[node] || kind;
  return kind === "update" ? (walk.isMax(walk.focus(step)) ? "max" : "min") : kind;
}

/**
 * @param {import("./walk.js").Walk} walk
 * @param {number} step
 * @param {Form} form
 * @param {(node: number) => string} nameOf
 */
export function narrate(walk, step, { strict, isMinimax }, nameOf) {
  const { kind, node } = walk.steps[step];
  const { value, bound, unrecorded } = walk.nodes;
  const here = walk.focus(step);
  const player = walk.isMax(here) ? "MAX" : "MIN";
  const now = walk.standing(here, step);
  const [alpha, beta, result] = [now.alpha, now.beta, value[node]].map(valueText);

  if (kind === "enter")
    return `${player} is to move at ${nameOf(node)}${isMinimax ? "" : `, with α = ${alpha} and β = ${beta}`}.${termsOfSearch(walk, node)}`;
  if (kind === "again") return afterTrial(walk, node, nameOf(node));
  if (kind === "leaf") {
    const reason = EXITS[walk.nodes.exit[node]]?.[1];
    return unrecorded[node]
      ? `The ${unrecorded[node].toLocaleString("en-US")} nodes below ${nameOf(node)} were searched but not recorded. They gave ${result}.`
      : `The search stops at ${nameOf(node)}, whose value is ${result}${reason ? `: ${reason}` : ""}.`;
  }
  if (kind === "cut") {
    const reason =
      player === "MAX"
        ? `MAX can get at least ${alpha} here, but MIN can already hold it to ${beta}`
        : `MIN can hold it to ${beta} here, but MAX can already get ${alpha}`;
    return `Cut, as α = ${alpha} ${strict ? ">" : "≥"} β = ${beta}: ${reason} elsewhere, so no other move here matters.`;
  }
  if (kind === "update") {
    const before = walk.standing(here, step - 1);
    const verdict =
      before.best === now.best
        ? `no better for ${player} than ${valueText(now.best ?? 0)}`
        : `${player}'s best so far`;
    const change =
      now.alpha !== before.alpha
        ? `, so α rises to ${alpha}`
        : now.beta !== before.beta
          ? `, so β falls to ${beta}`
          : "";
    return `${player} gets ${result} from ${nameOf(node)}: ${verdict}${isMinimax ? "" : change}.`;
  }
  if (node === 0) {
    const [, best] = walk.path(step);
    const near = walk.trace.nodes.value[best] === walk.trace.nodes.value[0] ? "" : ", a near tie";
    return `The value is ${result}, and ${player} chooses ${nameOf(best)}${near}. Press Play to see how it was found.`;
  }
  const caveat = {
    "≥": ", a bound: the true value may be higher",
    "≤": ", a bound: the true value may be lower",
  }[bound[node]];
  return `${player} at ${nameOf(node)} returns ${result}${caveat ?? ""}.`;
}
