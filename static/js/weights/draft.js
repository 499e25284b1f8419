import { leaveFor } from "../lib/actions.js";
import { game } from "../lib/game.js";
import { call } from "../lib/http.js";
import { remembered } from "../lib/memory.js";
import { FROM_GAME } from "../lib/opponent-edits.js";
import { editorAddress, isFromGame } from "./opponent.js";

/**
 * The set being edited. A saved set is stored as each number is finished. All else (a number being
 * typed, an edit of a preset, a bad field, anything while the server is away) is kept in the
 * browser as typed.
 */
export class Draft {
  /** @type {Record<string, number>} The last good value that each field was left with. */
  #meant;
  /** @type {Set<string>} The weights whose text may be only the beginning of a number. */
  #unfinished;
  #keptUnfinished;
  /** @type {Set<string>} Weights that were sent with no answer, and so may have been stored. */
  #inDoubt = new Set();

  /**
   * @param {WeightSet} stored
   * @param {import("./fields.js").FeatureRow[]} rows
   * @param {string} reference How an address names a set that is not saved: a preset by its name,
   * and any other in full.
   */
  constructor(stored, rows, reference) {
    this.api = `/api/weights/${game.name}`;
    this.stored = stored;
    this.rows = rows;
    this.reference = reference;
    const key = `${isFromGame && !stored.id ? "game-" : ""}draft.${game.name}.${stored.id || reference}`;
    this.unsaved = remembered(key, /** @type {Record<string, string>} */ ({}));
    // A game opens the editor on the weights that its opponent has, whatever was left here before.
    if (location.hash === FROM_GAME && isFromGame && !stored.id) this.unsaved.forget();
    /** The value of each field or, for a bad one, its earlier value. */
    this.weights = stored.weights;
    /** @type {Record<string, string>} The text that `weights` and `errors` were read from. */
    this.read = {};
    /** @type {Map<string, string>} */
    this.errors = new Map();
    this.#meant = { ...stored.weights.weights };
    this.#keptUnfinished = remembered(`unfinished-${key}`, /** @type {string[]} */ ([]));
    const unsaved = this.unsaved.get();
    const unfinished = this.#keptUnfinished.get().filter((it) => Object.hasOwn(unsaved, it));
    this.#unfinished = new Set(unfinished);
    this.type({ ...stored.weights.weights, ...unsaved });
  }

  /** @param {Record<string, string | number>} values */
  type(values) {
    for (const { name, field } of this.rows)
      field.value = Object.hasOwn(values, name) ? `${values[name]}` : "0";
    this.remember();
  }

  /** @param {string} name */
  begin(name) {
    this.#unfinished.add(name);
    this.remember();
  }

  /**
   * Take the text of some weights, or else of all, for what the user means.
   * @returns {boolean} Whether any was unfinished.
   */
  finish(names = [...this.#unfinished]) {
    const finished = names.filter((name) => this.#unfinished.delete(name));
    this.#keptUnfinished.set([...this.#unfinished]);
    this.#settle();
    return finished.length > 0;
  }

  /** @param {WeightSet} set */
  open = (set) => leaveFor(editorAddress(set.weights.name));

  /** Whether the stored weights can be found by their name. */
  get isListed() {
    return !!this.stored.id || this.reference === this.stored.weights.name;
  }

  typed() {
    return Object.fromEntries(this.rows.map(({ name, field }) => [name, field.value]));
  }

  /** What bad fields stand for. On the way to `1,000`, a field held a good `1` that was not meant. */
  fallback() {
    return { ...this.weights, weights: { ...this.#meant } };
  }

  /**
   * Take the server's reading of the fields.
   * @param {Record<string, string>} typed
   * @param {{weights: WeightsDocument, errors: Record<string, string>}} reading
   */
  accept(typed, { weights, errors }) {
    this.read = typed;
    this.weights = weights;
    this.errors = new Map(Object.entries(errors));
    this.#settle();
  }

  #settle() {
    for (const row of this.rows) {
      if (this.#isSettled(row)) this.#meant[row.name] = this.weights.weights[row.name];
    }
  }

  /** @param {import("./fields.js").FeatureRow} row Whether its text is finished, read and good. */
  #isSettled({ name, field }) {
    return !this.#unfinished.has(name) && field.value === this.read[name] && !this.errors.has(name);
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
      (text === settled[name] && !this.errors.has(name));
    this.unsaved.set(
      Object.fromEntries(Object.entries(this.typed()).filter((it) => !isStored(it))),
    );
    this.#keptUnfinished.set([...this.#unfinished]);
  }

  /**
   * Only changed weights are sent, so that two tabs on one set do not undo each other's edits.
   * @returns {Promise<boolean>} Whether another tab's edits were taken into the fields.
   */
  async autosave() {
    if (!this.stored.id) return false;
    const [before, values] = [this.stored.weights, this.weights.weights];
    const isNews = (/** @type {string} */ name) =>
      this.#meant[name] !== before.weights[name] || this.#inDoubt.has(name);
    const due = Object.keys(this.#meant).filter(isNews);
    const sent = Object.fromEntries(due.map((name) => [name, this.#meant[name]]));
    for (const name of due) this.#inDoubt.add(name);
    this.stored = await this.change({ weights: sent }).catch(async (refusal) => {
      // Another tab may have removed a feature that was sent.
      const now = await this.change({});
      if (hasSameFeatures(now.weights, before)) throw refusal;
      return now;
    });
    for (const name of due) this.#inDoubt.delete(name);

    const [stored, expected] = [this.stored.weights.weights, { ...before.weights, ...sent }];
    if (!hasSameFeatures(this.stored.weights, before)) {
      const typed = Object.entries(this.typed());
      const edits = typed.filter(([name, text]) => text !== `${before.weights[name]}`);
      this.unsaved.set(Object.fromEntries(edits));
      await this.open(this.stored);
      throw new Error(
        "This set's features were changed in another tab, or in their file. Reload the page.",
      );
    }
    const outdated = this.rows.filter(({ name }) => stored[name] !== expected[name]);
    for (const row of outdated) {
      this.#meant[row.name] = stored[row.name];
      if (this.#isSettled(row)) row.field.value = `${stored[row.name]}`;
    }
    this.weights = { ...this.stored.weights, weights: values };
    const settled = Object.entries(this.read).filter(([name]) => values[name] === stored[name]);
    this.remember(Object.fromEntries(settled));
    return outdated.length > 0;
  }

  /**
   * Change the saved set.
   * @param {{name?: string, weights?: object, features?: object}} message
   * @returns {Promise<WeightSet>}
   */
  change(message) {
    return call("PATCH", `${this.api}/sets/${this.stored.id}`, message);
  }

  /**
   * Store these weights as a new set. A name that was typed is used or refused; the usual one is
   * numbered if it is taken.
   * @param {string} typedName
   * @param {string} usualName
   * @param {{features?: object, values?: object}} additions
   * @returns {Promise<WeightSet>}
   */
  saveCopy(typedName, usualName, additions = {}) {
    return call("POST", `${this.api}/sets`, {
      weights: { ...this.checked(), name: typedName || usualName },
      origin: this.stored.weights,
      may_rename: !typedName,
      ...additions,
    });
  }

  /** @returns {WeightsDocument} The weights, if every field is good. */
  checked() {
    const [error] = this.errors.values();
    if (error) throw new Error(error);
    return this.weights;
  }
}

/** @type {(one: WeightsDocument, other: WeightsDocument) => boolean} */
const hasSameFeatures = (one, other) => featuresOf(one) === featuresOf(other);

/** @param {WeightsDocument} weights A file's feature changes its place when it joins the set. */
const featuresOf = ({ features = {} }) => JSON.stringify(Object.entries(features).sort());
