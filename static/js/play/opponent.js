// The opponent's level, algorithm or file of code, and what its level adds.

import { button, find, findAll, setText } from "../lib/dom.js";
import { game, SEATS } from "../lib/game.js";
import { algorithmFacts, takesEvaluation, usual } from "./algorithms.js";
import { choiceOf, chosenIn, followFiles, listFiles, optionValue } from "./code.js";
import { rememberLevel, settingsDialog } from "./settings.js";
import { Sliders } from "./sliders.js";

/** What outlasts a change. A depth that suits one algorithm could take another for ever. */
const KEPT = {
  level: ["seed"],
  algorithm: ["weights", "code", "seed", "time"],
  code: ["seed", "time"],
};

/** @param {GameState} state */
export const engineSeats = ({ side }) =>
  [0, 1].filter((it) => side !== "both" && side !== SEATS[it]);

export class Opponent {
  #choices = findAll("#opponent [name]").filter((it) => it instanceof HTMLButtonElement);
  #level = find("#level", HTMLSelectElement);
  /** Changes that the server has yet to answer. Meanwhile the menu keeps what was picked. */
  #levelsAsked = 0;
  /** A server that has loaded no code has no such menu. */
  #code = findAll("#user-code").find((it) => it instanceof HTMLSelectElement);

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.session = session;
    this.sliders = new Sliders(session);
    for (const choice of this.#choices)
      choice.onclick = () => this.#choose(choice).catch(session.fail);
    let isByPointer = false;
    this.#level.onpointerdown = this.#level.onkeydown = (/** @type {Event} */ { type }) => {
      isByPointer = type === "pointerdown";
    };
    this.#level.onchange = () => {
      // A menu that kept the focus would swallow the keys that play and walk.
      if (isByPointer) this.#level.blur();
      this.#chooseLevel(this.#level.value).catch(session.fail);
    };
    const openSettings = settingsDialog(session);
    button("open-settings").onclick = () => void session.enqueue(openSettings);
    const menu = this.#code;
    if (!menu) return;
    menu.onchange = () => this.#chooseCode(chosenIn(menu)).catch(session.fail);
    followFiles(() => this.draw());
  }

  draw() {
    const { state, isOver } = this.session;
    if (!state) return;
    const seats = engineSeats(state);
    find("#choices").hidden = !seats.length;
    for (const choice of this.#choices) {
      choice.ariaPressed = `${this.#isChosen(choice, state)}`;
      choice.disabled = isOver;
    }
    this.#drawCode(state);
    this.#drawLevel(state);
    this.sliders.draw();
  }

  /** @param {GameState} state */
  #drawLevel(state) {
    const seats = engineSeats(state);
    const isLevel = (/** @type {number} */ seat) => choiceOf(state.engines[seat])?.use !== "player";
    const [level, ...others] = new Set(seats.map((it) => isLevel(it) && state.engines[it].level));
    if (!this.#levelsAsked) this.#level.value = (!others.length && level) || "";
    this.#level.classList.toggle("chosen", !!this.#level.value);
    this.#level.disabled = this.session.isOver;

    const ideas = new Set(seats.map((it) => state.ideas[it]));
    const named = seats
      .filter((it) => state.ideas[it])
      .map((it) => `${game.players[it]}: ${state.ideas[it]}`);
    const idea = (ideas.size > 1 ? named : [...ideas]).join("\n");
    const isOld = !!this.session.search?.held_back;
    setText("#idea", isOld ? "This move is from when levels had noise." : idea);
  }

  /** @param {GameState} state */
  #drawCode(state) {
    if (!this.#code) return;
    const choices = engineSeats(state).map((seat) => choiceOf(state.engines[seat]));
    const [value, ...others] = new Set(choices.map((it) => (it ? optionValue(it) : "")));
    listFiles(this.#code, "player", choices[0]);
    listFiles(this.#code, "evaluation", choices[0]);
    this.#code.value = others.length ? "" : value;
    this.#code.classList.toggle("chosen", !!this.#code.value);
    this.#code.disabled = this.session.isOver;
  }

  /**
   * @param {HTMLButtonElement} choice
   * @param {GameState} state
   */
  #isChosen({ value }, state) {
    return engineSeats(state).every((seat) => {
      const { level, algorithm } = state.engines[seat];
      if (choiceOf(state.engines[seat])?.use === "player") return false;
      return !level && algorithmFacts(algorithm) === algorithmFacts(value);
    });
  }

  /** @param {string} level */
  async #chooseLevel(level) {
    this.#levelsAsked++;
    try {
      const state = await this.session.enqueue(() => this.session.state);
      if (state) await this.#configure(state, { level }, () => KEPT.level);
    } finally {
      this.#levelsAsked--;
      this.draw();
    }
  }

  /** @param {HTMLButtonElement} choice */
  async #choose(choice) {
    const { value } = choice;
    const state = await this.session.enqueue(() => this.session.state);
    if (!state || this.#isChosen(choice, state)) return;
    await this.#configure(state, { algorithm: value }, (engine) => {
      const isUsable = (/** @type {string} */ it) =>
        it === "code"
          ? choiceOf(engine)?.use === "evaluation" && takesEvaluation(value)
          : algorithmFacts(value).settings.includes(it);
      return KEPT.algorithm.filter(isUsable);
    });
  }

  /** @param {import("./code.js").Choice | null} choice Without one, the search goes by weights. */
  async #chooseCode(choice) {
    const state = await this.session.enqueue(() => this.session.state);
    if (!state) return;
    const { algorithm } = state.engines[engineSeats(state)[0]];
    const search = { algorithm: algorithm && takesEvaluation(algorithm) ? algorithm : usual };
    /** @type {Record<string, string>} */
    const settings = choice?.use === "player" ? {} : search;
    if (choice) settings.code = choice.stem;
    await this.#configure(state, settings, () => KEPT.code);
  }

  /**
   * @param {GameState} state
   * @param {Record<string, string>} settings For every engine that plays.
   * @param {(engine: Record<string, string>) => string[]} kept Which of its own each one keeps.
   */
  async #configure(state, settings, kept) {
    const seats = engineSeats(state);
    const query = new URLSearchParams({ side: state.side, ...settings });
    for (const seat of seats) {
      const engine = state.engines[seat];
      for (const setting of kept(engine).filter((it) => it in engine))
        query.set(seats.length > 1 ? `${SEATS[seat]}.${setting}` : setting, engine[setting]);
    }
    await this.session.command("configure", { query: `${query}` });
    rememberLevel(query);
  }
}
