// The set's name, in its field, in the menu of sets and in the address.

import { find } from "../lib/dom.js";
import { oneAtATime } from "../lib/http.js";
import { chosenSearch, editorAddress, searchMenu } from "./opponent.js";

export class SetName {
  field = find("#set-name", HTMLInputElement);
  menu = find("#set-choice", HTMLSelectElement);
  usual = this.field.placeholder;
  /** What the field held when it last agreed with the stored name. */
  #agreed = this.field.value;

  /** @param {import("./draft.js").Draft} draft */
  constructor(draft) {
    this.draft = draft;
    this.option = this.menu.selectedOptions[0];
    this.menu.onchange = () => {
      // A level's weights come with its search.
      const [, level] = this.menu.selectedOptions[0].matches("[label=Levels] *")
        ? this.menu.value.split(" ")
        : [];
      location.assign(editorAddress(this.menu.value, level ? { level } : chosenSearch()));
      // Until the other set's page has come, edits still go into this one.
      this.option.selected = true;
    };
    searchMenu.addEventListener("change", () => this.#showAddress());
    this.#showAddress();
  }

  /** Whether a saved set's field holds another name than the set has. */
  get isRetyped() {
    return !!this.draft.stored.id && this.field.value !== this.#agreed;
  }

  /** The name that was typed for a copy, if any. */
  forCopy() {
    return this.draft.stored.id && !this.isRetyped ? "" : this.field.value.trim();
  }

  /** A name that went to a copy is not this set's, should Back return here. */
  revert() {
    this.field.value = this.#agreed;
  }

  /** The name that the weights in the fields go by, in a game or a match. */
  inUse() {
    const { name } = this.draft.weights;
    return this.draft.stored.id
      ? name
      : this.forCopy() || `${name.replace(/, edited$/, "").slice(0, 70)}, edited`;
  }

  /** Give a saved set the name that was typed. */
  store = oneAtATime(async () => {
    const name = this.field.value;
    if (!this.isRetyped) return;
    await this.draft.change({ name });
    this.#agreed = name;
  });

  /** Show the stored name, whichever tab gave it. */
  show() {
    const { id, weights } = this.draft.stored;
    if (!id || weights.name === this.option.value) return;
    Object.assign(this.option, { value: weights.name, text: weights.name });
    this.#showAddress();
    if (this.field.value === this.#agreed) this.field.value = weights.name;
    this.#agreed = weights.name;
  }

  /** With its id there, Back finds a saved set even after it has been renamed. */
  #showAddress() {
    const address = editorAddress(this.option.value, chosenSearch(), this.draft.stored.id);
    history.replaceState(null, "", address);
  }
}
