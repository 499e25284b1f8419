// A few of the opponent's weights, which change it in mid-game, and the way to all the others.

import { once } from "../lib/actions.js";
import { button, find, html, setText } from "../lib/dom.js";
import { game, SEATS } from "../lib/game.js";
import { oneAtATime } from "../lib/http.js";
import { editedOpponent, FROM_GAME } from "../lib/opponent-edits.js";
import { ReconsideredNote } from "./reconsidered.js";

const MILLISECONDS_BETWEEN_CHANGES = 150;
const FINE_REACH = 2;

export class Sliders {
  /** @type {Track[]} */
  #tracks = [];
  /** @type {Map<string, number>} Values that the server has yet to confirm. */
  #wanted = new Map();
  /** Whose weights are on show, or −1. */
  #seat = -1;
  /** Whether the person has said which of two engines' weights to show. */
  #isPicked = false;
  #timer = 0;
  #note;

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.session = session;
    // A user's game has no weights.
    if (!document.querySelector("#sliders")) return;
    this.#note = new ReconsideredNote(session);
    find("#sliders-seat").onchange = () => {
      this.#isPicked = true;
      this.draw();
    };
    button("reset-weights").onclick = once(async () => {
      this.#wanted.clear();
      await session.command("reset_weights", { seat: this.#seat });
      this.#tracks[0]?.input.focus();
    }, session.fail);
    this.#takeEdits().catch(session.fail);
  }

  draw() {
    const { state, isOver, isAtEnd, search } = this.session;
    if (!state || !this.#note) return;
    const menu = find("#sliders-seat", HTMLSelectElement);
    const hasTwo = state.sliders.every(Boolean);
    // While they play on, sliders that changed sides at every move could not be held.
    const isStill = state.paused || !isAtEnd || isOver;
    if (search && isStill && !this.#isPicked && !this.#wanted.size) menu.value = `${search.turn}`;
    const seat = hasTwo ? Number(menu.value) : state.sliders.findIndex(Boolean);
    if (seat !== this.#seat) this.#wanted.clear();
    this.#seat = seat;
    this.#note.follow(state, seat);
    const weights = state.sliders[seat];
    find("#sliders").hidden = !weights;
    this.#layOut(weights?.sliders ?? []);
    if (!weights) return;

    menu.hidden = !hasTwo;
    setText("#sliders-owner", hasTwo ? "" : state.side === "none" ? game.players[seat] : "it");
    for (const track of this.#tracks) {
      const { name } = track.input;
      const value = this.#wanted.get(name) ?? weights.values[name] ?? 0;
      const reach = weights.sliders.find((it) => it.name === name)?.reach ?? 0;
      track.show(value, reach, weights.changed.includes(name));
      track.input.disabled = isOver;
    }
    const { level } = state.engines[seat];
    button("reset-weights").hidden = !weights.changed.length || isOver;
    button("reset-weights").title = `Back to ${level ? `level ${level}'s` : "the default"} weights`;
    find("#opponent-weights", HTMLAnchorElement).href = this.#editorAddress(state);
  }

  /** @param {Slider[]} sliders One that is in use stays, even if it would no longer be picked. */
  #layOut(sliders) {
    const names = this.#tracks.map((it) => it.input.name);
    const isSame = `${names}` === `${sliders.map((it) => it.name)}`;
    const isInUse = this.#tracks.some((it) => it.input === document.activeElement);
    if (isSame || (isInUse && sliders.length && this.#wanted.size)) return;
    this.#tracks = sliders.map((slider) => {
      const kept = this.#tracks.find((it) => it.input.name === slider.name);
      return kept ?? new Track(slider, this.#moved, this.#send);
    });
    find("#sliders .tracks").replaceChildren(...this.#tracks.map((it) => it.element));
  }

  /** @type {(name: string, value: number) => void} */
  #moved = (name, value) => {
    this.#wanted.set(name, value);
    this.#timer ||= setTimeout(this.#send, MILLISECONDS_BETWEEN_CHANGES);
    this.draw();
  };

  #send = oneAtATime(async () => {
    clearTimeout(this.#timer);
    this.#timer = 0;
    const [seat, sent] = [this.#seat, [...this.#wanted]];
    const values = this.session.state?.sliders[seat]?.values;
    const news = sent.filter(([name, it]) => it !== values?.[name]);
    if (news.length) {
      const message = { seat, weights: Object.fromEntries(news) };
      await this.session.command("weigh", message).catch(this.session.fail);
    }
    for (const [name, it] of sent) if (this.#wanted.get(name) === it) this.#wanted.delete(name);
    this.draw();
  });

  /** @param {GameState} state */
  #editorAddress(state) {
    const { id, frames, ply, isOver } = this.session;
    const query = new URLSearchParams(state.engines[this.#seat]);
    query.set("position", frames[ply].position);
    query.set("seat", SEATS[this.#seat]);
    if (!isOver) {
      query.set("game", id);
      // A game with no move is not stored, so the way back to it has to describe it.
      if (!state.is_stored) query.set("query", state.query);
    }
    return `/weights/${game.name}?${query}${FROM_GAME}`;
  }

  /** Take on the engine that "Play against these" came back with. */
  async #takeEdits() {
    const kept = editedOpponent(this.session.id);
    const edits = kept.get();
    if (!edits) return;
    const state = await this.session.enqueue(() => this.session.state);
    if (!state) return;
    kept.forget();
    const query = new URLSearchParams({ side: state.side });
    const hasTwo = state.side === "none";
    for (const seat of hasTwo ? [0, 1] : [edits.seat]) {
      const settings = seat === edits.seat ? edits.settings : state.engines[seat];
      for (const [name, value] of Object.entries(settings))
        query.set(hasTwo ? `${SEATS[seat]}.${name}` : name, value);
    }
    find("#sliders-seat", HTMLSelectElement).value = `${edits.seat}`;
    this.#isPicked = true;
    await this.session.command("configure", { query: `${query}` });
  }
}

class Track {
  #number = html("b", { class: "tabular", "aria-hidden": "true" });
  #reach = 0;

  /**
   * @param {Slider} slider
   * @param {(name: string, value: number) => void} moved
   * @param {() => unknown} released
   */
  constructor({ name, title, description }, moved, released) {
    // With no step it can hold a learned weight, such as −0.73, exactly.
    this.input = html("input", { type: "range", name, step: "any", "aria-label": title });
    const label = html("span", { class: "truncate" }, title);
    const parts = [label, this.#number, this.input];
    this.element = html("label", { title: `${title}: ${description}` }, ...parts);
    this.input.oninput = () => moved(name, this.#rounded(this.input.valueAsNumber));
    this.input.onchange = released;
  }

  /** @param {number} value A drag ends at any fraction, which nobody means. */
  #rounded(value) {
    if (Number(value.toFixed(2)) === value) return value;
    const notches = this.#reach <= FINE_REACH ? 20 : 1;
    return Math.round(value * notches) / notches + 0;
  }

  /**
   * @param {number} value
   * @param {number} reach The range never shrinks, or the thumb would jump when it is let go.
   * @param {boolean} isChanged
   */
  show(value, reach, isChanged) {
    this.#reach = Math.max(this.#reach, reach);
    Object.assign(this.input, { min: -this.#reach, max: this.#reach });
    if (this.input.valueAsNumber !== value) this.input.value = `${value}`;
    this.input.style.setProperty("--at", `${50 + (50 * value) / this.#reach}%`);
    this.element.classList.toggle("changed", isChanged);
    setText(this.#number, `${value}`.replace("-", "−"));
  }
}
