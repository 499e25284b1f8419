import { call } from "../lib/http.js";
import { remembered } from "../lib/memory.js";

/**
 * The set being edited. A saved set is stored as it changes. Whatever cannot be stored (an edit
 * of a preset, a bad field, anything while the server is away) is kept in the browser as typed.
 */
export class Draft {
  /**
   * @param {string} game
   * @param {WeightSet} stored
   * @param {import("./fields.js").FeatureRow[]} rows
   */
  constructor(game, stored, rows) {
    this.api = `/api/weights/${game}`;
    this.stored = stored;
    this.rows = rows;
    const key = `draft.${game}.${stored.id || stored.weights.name}`;
    this.unsaved = remembered(key, /** @type {Record<string, string>} */ ({}));
    /** The last good value of each field. */
    this.weights = stored.weights;
    /** @type {Record<string, string>} */
    this.errors = {};
    /** @type {Record<string, number>} The field being typed in, as it was before. */
    this.beforeEdit = {};
    for (const { name, field } of rows) {
      field.addEventListener("focus", () => {
        this.beforeEdit = { [name]: this.weights.weights[name] };
      });
    }
    this.type({ ...stored.weights.weights, ...this.unsaved.get() });
  }

  /** @param {Record<string, string | number>} values */
  type(values) {
    for (const { name, field } of this.rows) field.value = `${values[name] ?? 0}`;
    this.remember();
  }

  /**
   * The editor's address for another set, with the same position on the board.
   * @param {string} name
   */
  addressOf(name) {
    const query = new URLSearchParams(location.search);
    query.set("weights", name);
    return `?${query}`;
  }

  typed() {
    return Object.fromEntries(this.rows.map(({ name, field }) => [name, field.value]));
  }

  /** What bad fields stand for. On the way to `1,000`, a field held a good `1` that was not meant. */
  fallback() {
    return { ...this.weights, weights: { ...this.weights.weights, ...this.beforeEdit } };
  }

  /** The good values that differ from the stored ones. */
  changes() {
    const entries = Object.entries(this.weights.weights);
    return Object.fromEntries(
      entries.filter(([name, it]) => it !== this.stored.weights.weights[name]),
    );
  }

  /** @param {Record<string, string>} settled Text that is known to be stored. */
  remember(settled = {}) {
    const isStored = (/** @type {string[]} */ [name, text]) =>
      text === `${this.stored.weights.weights[name]}` ||
      (text === settled[name] && !this.errors[name]);
    this.unsaved.set(
      Object.fromEntries(Object.entries(this.typed()).filter((it) => !isStored(it))),
    );
  }

  /**
   * Only changed weights are sent, so that two tabs on one set do not undo each other's edits.
   * @param {Record<string, string>} typed The text that `this.weights` was read from.
   * @returns {Promise<boolean>} Whether another tab's edits were taken into the fields.
   */
  async autosave(typed) {
    if (!this.stored.id) return false;
    const sent = this.weights.weights;
    this.stored = await call("PATCH", `${this.api}/sets/${this.stored.id}`, {
      weights: this.changes(),
    });
    const stored = this.stored.weights.weights;
    const outdated = this.rows.filter(({ name }) => name in stored && stored[name] !== sent[name]);
    for (const { name, field } of outdated) {
      if (field.value === typed[name] && !this.errors[name]) field.value = `${stored[name]}`;
    }
    this.weights = this.stored.weights;
    this.remember(typed);
    return outdated.length > 0;
  }

  /** @returns {WeightsDocument} The weights, if every field is good. */
  checked() {
    const [error] = Object.values(this.errors);
    if (error) throw new Error(error);
    return this.weights;
  }
}
