// The one switch for all that a first look at the thinking can do without.

import { find, findAll } from "../lib/dom.js";
import { remembered } from "../lib/memory.js";
import { engineSeats } from "./opponent.js";

export class Details {
  #switch = find("#details", HTMLInputElement);
  #withLevel = remembered("details", false);
  /** Whoever picks an algorithm, or asks for analysis, has come for the figures. */
  #withAlgorithm = remembered("details.algorithm", true);

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.session = session;
    this.#switch.onchange = () => {
      this.#memory.set(this.#switch.checked);
      session.changed();
    };
    for (const choice of findAll("#opponent [name=algorithm]"))
      choice.addEventListener("click", () => this.#withAlgorithm.forget());
  }

  get isOn() {
    return this.#memory.get();
  }

  get #memory() {
    const { state, analysis } = this.session;
    const hasAlgorithm = state && engineSeats(state).some((it) => !state.engines[it].level);
    return analysis || hasAlgorithm ? this.#withAlgorithm : this.#withLevel;
  }

  draw() {
    const { isOn } = this;
    this.#switch.checked = isOn;
    find("main").classList.toggle("detailed", isOn);
    // A term always explains itself to a pointer or a screen reader. Here it does to Tab too.
    for (const term of findAll("main .term")) {
      if (isOn) term.tabIndex = 0;
      else term.removeAttribute("tabindex");
    }
  }
}
