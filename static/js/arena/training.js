import { Chart } from "../lib/chart.js";
import { find, setText } from "../lib/dom.js";
import { call, messageOf, oneAtATime } from "../lib/http.js";

const MILLISECONDS_BETWEEN_LOOKS = 5000;

/**
 * Plot each network's loss and strength by generation.
 * @param {string} game
 */
export function followTraining(game) {
  const loss = new Chart(find("#loss-chart"), {
    x: "Generation",
    y: "Loss",
    wholeX: true,
    height: 220,
  });
  const strength = new Chart(find("#strength-chart"), {
    x: "Generation",
    y: "Elo gained, added up",
    wholeX: true,
    height: 220,
  });
  const draw = oneAtATime(async () => {
    const answer = await call("GET", `/api/arena/${game}/training`).catch((error) => ({
      runs: {},
      faults: [messageOf(error)],
    }));
    setText(find("#training-faults"), answer.faults.join(" "));
    /** @type {[string, Record<string, number>[]][]} */
    const runs = Object.entries(answer.runs);
    if (!runs.length) return;
    const xs = Array.from(
      { length: Math.max(...runs.map(([, it]) => it.length)) },
      (_, index) => index + 1,
    );
    const series = (/** @type {string} */ key, /** @type {string} */ suffix) =>
      runs.map(([name, history]) => ({
        label: name + suffix,
        values: xs.map((it) => history[it - 1]?.[key] ?? null),
      }));
    loss.show(xs, [...series("policy_loss", ", policy"), ...series("value_loss", ", value")]);
    strength.show(xs, series("elo", ""));
  });
  draw();
  setInterval(draw, MILLISECONDS_BETWEEN_LOOKS);
}
