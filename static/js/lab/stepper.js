import { button, find, setText } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { bindKeys } from "../lib/keys.js";

const MILLISECONDS_PER_STEP = 800;

/** The buttons, slider and keys that walk through numbered steps. */
export class Stepper {
  index = 0;
  #last = 0;
  /** Aborted while there are no steps for the question in hand. */
  #signal = AbortSignal.abort();
  #timer = 0;
  #slider = find("#step-slider", HTMLInputElement);

  /**
   * @param {(index: number) => void} show
   * @param {(index: number) => number} [nextMilestone]
   */
  constructor(show, nextMilestone) {
    this.show = show;
    const manually = (/** @type {() => number} */ target) => () => {
      this.#setPlaying(false);
      this.goTo(target());
    };
    const actions = {
      first: manually(() => 0),
      back: manually(() => this.index - 1),
      forward: manually(() => this.index + 1),
      last: manually(() => this.#last),
      play: () => this.#setPlaying(!this.#timer),
      jump: manually(() => nextMilestone?.(this.index) ?? this.index),
    };
    for (const [name, action] of Object.entries(actions))
      document.querySelector(`#step-${name}`)?.addEventListener("click", action);
    this.#slider.oninput = manually(() => this.#slider.valueAsNumber);
    bindKeys({
      Home: actions.first,
      ArrowLeft: actions.back,
      ArrowRight: actions.forward,
      End: actions.last,
      " ": actions.play,
      c: actions.jump,
    });
  }

  /**
   * @param {number} steps
   * @param {string | null} wanted A step from the address. Without one it is `otherwise`.
   * @param {number} otherwise
   * @param {AbortSignal} signal Says when these steps are out of date.
   */
  load(steps, wanted, otherwise, signal) {
    this.#setPlaying(false);
    this.#signal = signal;
    this.#last = steps - 1;
    this.#slider.max = `${this.#last}`;
    this.goTo(/^\d+$/.test(wanted ?? "") ? Number(wanted) : otherwise);
  }

  /** @param {number} index */
  goTo(index) {
    if (this.#signal.aborted) return;
    this.index = Math.max(0, Math.min(index, this.#last));
    this.#slider.value = `${this.index}`;
    const place = `Step ${count(this.index + 1)} of ${count(this.#last + 1)}`;
    setText("#step-count", this.index === this.#last ? "Finished" : place);
    this.show(this.index);
  }

  /** @param {boolean} isPlaying */
  #setPlaying(isPlaying) {
    clearInterval(this.#timer);
    this.#timer = 0;
    setText(button("step-play"), isPlaying ? "Pause" : "Play");
    if (!isPlaying) return;
    this.goTo(this.index === this.#last ? 0 : this.index + 1);
    this.#timer = setInterval(() => {
      this.goTo(this.index + 1);
      if (this.index === this.#last) this.#setPlaying(false);
    }, MILLISECONDS_PER_STEP);
  }
}
