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
    const least = Math.max(1.5 * Math.abs(weight), Number(this.element.dataset.leastReach));
    const reach = SLIDER_REACHES.find((it) => it >= least) ?? 10000;
    const step = reach <= 2 ? 0.05 : reach <= 50 ? 0.5 : 1;
    Object.assign(this.slider, { min: -reach, max: reach, step, value: weight });
  }

  /** @param {() => void} finished On Enter, on leaving the field, and on the slider's release. */
  onFinish(finished) {
    this.slider.addEventListener("change", finished);
    this.field.addEventListener("keydown", ({ key }) => key === "Enter" && finished());
    // A field that loses the focus only with its window, as when the tab closes, has not been left.
    this.field.addEventListener("blur", () => document.activeElement === this.field || finished());
  }

  /**
   * @param {Term | undefined} term Undefined when it is not known for what is typed.
   * @param {string} error
   * @param {string} fault What is wrong with the feature's code, whatever is typed.
   */
  show(term, error, fault) {
    const contribution = term?.contribution ?? 0;
    const part = (/** @type {string} */ selector) => find(selector, HTMLElement, this.element);
    setText(part(".value"), term ? `× ${term.value}`.replace("-", "−") : "");
    const adds = part(".contribution");
    setText(adds, term ? signed(contribution) : "");
    adds.classList.toggle("gain", contribution > 0);
    adds.classList.toggle("cost", contribution < 0);
    setText(part(".error"), error || fault);
    for (const remove of findAll("[data-if-faulty]", this.element)) remove.hidden = !fault;
    this.field.ariaInvalid = `${!!error}`;
  }
}
