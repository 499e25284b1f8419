// The list of features: a slider and a number field each, and what each adds to the score.

import { find, findAll, setText } from "../lib/dom.js";
import { signed } from "../lib/format.js";

const SLIDER_REACHES = [2, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10000];

export class FeatureRow {
  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    this.name = element.dataset.feature ?? "";
    this.field = find("[name]", HTMLInputElement, element);
    this.slider = find("[type=range]", HTMLInputElement, element);
    this.slider.addEventListener("input", () => {
      this.field.value = this.slider.value;
    });
  }

  /** @param {number} weight The slider's range grows to hold it, except in mid-drag. */
  setSlider(weight) {
    if (this.slider === document.activeElement) return;
    const reach =
      SLIDER_REACHES.find(
        (it) => it >= Math.max(1.5 * Math.abs(weight), this.name === "patterns" ? 0 : 20),
      ) ?? 10000;
    Object.assign(this.slider, {
      min: -reach,
      max: reach,
      step: reach <= 2 ? 0.05 : reach <= 50 ? 0.5 : 1,
      value: weight,
    });
  }

  /**
   * @param {Term | undefined} term Undefined when it is not known for what is typed.
   * @param {string} error
   */
  show(term, error) {
    const contribution = term?.contribution ?? 0;
    setText(
      find(".value", HTMLElement, this.element),
      term ? `× ${term.value}`.replace("-", "−") : "",
    );
    const adds = find(".contribution", HTMLElement, this.element);
    setText(adds, term ? signed(contribution) : "");
    adds.classList.toggle("gain", contribution > 0);
    adds.classList.toggle("cost", contribution < 0);
    setText(find(".error", HTMLElement, this.element), error);
    this.field.ariaInvalid = `${!!error}`;
  }
}

export function featureRows() {
  return findAll("[data-feature]").map((element) => new FeatureRow(element));
}
