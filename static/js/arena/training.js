import { Chart } from "../lib/chart.js";
import { find, setText } from "../lib/dom.js";
import { game } from "../lib/game.js";
import { call, messageOf, oneAtATime } from "../lib/http.js";

const MILLISECONDS_BETWEEN_LOOKS = 5000;

/** Plot each network's loss and strength by generation. */
export function followTraining() {
  const axes = { x: "Generation", height: 220 };
  const loss = new Chart(find("#loss-chart"), { ...axes, y: "Loss" });
  const strength = new Chart(find("#strength-chart"), { ...axes, y: "Elo gained, added up" });
  const draw = oneAtATime(async () => {
    const answer = await call("GET", `/api/arena/${game.name}/training`).catch((error) => ({
      runs: {},
      faults: [messageOf(error)],
    }));
    setText("#training-faults", answer.faults.join(" "));
    /** @type {[string, Record<string, number>[]][]} */
    const runs = Object.entries(answer.runs);
    if (!runs.length) return;
    const length = Math.max(...runs.map(([, it]) => it.length));
    const xs = Array.from({ length }, (_, index) => index + 1);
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
