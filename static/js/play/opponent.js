// The opponent's level and algorithm, one click each, and the way to its weights.

import { find, findAll } from "../lib/dom.js";
import { game, SEATS } from "../lib/game.js";
import { algorithmFacts } from "./algorithms.js";
import { rememberLevel } from "./settings.js";

/** What outlasts a change. A depth that suits one algorithm could take another for ever. */
const KEPT = { level: ["weights", "seed"], algorithm: ["weights", "seed", "time"] };

/** @param {GameState} state */
const engineSeats = ({ side }) => [0, 1].filter((it) => side !== "both" && side !== SEATS[it]);

export class Opponent {
  #choices = findAll("#opponent [name]").filter((it) => it instanceof HTMLButtonElement);

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.session = session;
    for (const choice of this.#choices)
      choice.onclick = () => this.#choose(choice).catch(session.fail);
  }

  draw() {
    const { state, frames, ply } = this.session;
    if (!state) return;
    const seats = engineSeats(state);
    find("#choices").hidden = !seats.length;
    for (const choice of this.#choices) {
      choice.ariaPressed = `${this.#isChosen(choice, state)}`;
      choice.disabled = !!frames[frames.length - 1].outcome;
    }
    const { algorithm, weights } = state.searches[seats.length === 1 ? seats[0] : frames[ply].turn];
    const link = find("#opponent-weights", HTMLAnchorElement);
    const query = new URLSearchParams({
      weights: weights ?? "default",
      position: frames[ply].position,
    });
    link.hidden = !seats.length || !algorithmFacts(algorithm).settings.includes("weights");
    link.href = `/weights/${game.name}?${query}`;
  }

  /**
   * @param {HTMLButtonElement} choice
   * @param {GameState} state
   */
  #isChosen({ name, value }, state) {
    return engineSeats(state).every((seat) => {
      const { level, algorithm } = state.engines[seat];
      if (name === "level") return level === value;
      return !level && algorithmFacts(algorithm) === algorithmFacts(value);
    });
  }

  /** @param {HTMLButtonElement} choice */
  async #choose(choice) {
    const { name, value } = choice;
    const state = await this.session.inTurn(() => this.session.state);
    if (!state || this.#isChosen(choice, state)) return;
    const seats = engineSeats(state);
    const query = new URLSearchParams({ side: state.side, [name]: value });
    const kept =
      name === "level"
        ? KEPT.level
        : KEPT.algorithm.filter((it) => algorithmFacts(value).settings.includes(it));
    for (const seat of seats)
      for (const setting of kept.filter((it) => it in state.engines[seat]))
        query.set(
          seats.length > 1 ? `${SEATS[seat]}.${setting}` : setting,
          state.engines[seat][setting],
        );
    await this.session.command("configure", { query: `${query}` });
    rememberLevel(query);
  }
}
