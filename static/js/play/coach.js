// Hints and threats, ending a game by choice, and what is offered once it is over.

import { once } from "../lib/actions.js";
import { button, find, setText } from "../lib/dom.js";
import { game, SEATS } from "../lib/game.js";
import { inOrder } from "../lib/http.js";
import { drawAdvice } from "./advice-panel.js";
import { startGame } from "./settings.js";

const TOP_LEVEL = 10;

export class Coach {
  /** @type {{place: string, text: string, cells: number[], arrow?: string, hint?: string, proof?: import("./advice-panel.js").Proof} | null} */
  #advice = null;
  /** Advice has a queue of its own, so that a move never waits for it. */
  #inTurn = inOrder();

  /**
   * @param {import("./session.js").Session} session
   * @param {import("../boards/view.js").BoardView} view
   */
  constructor(session, view) {
    this.session = session;
    this.view = view;
    /** @type {Record<string, () => unknown>} */
    const actions = {
      hint: () => this.hint(),
      threat: () => this.threat(),
      resign: () => confirm("Resign this game?") && session.command("resign"),
      "offer-draw": () => this.#offerDraw(),
      rematch: () => this.#again({ side: SEATS[1 - this.#seat] ?? session.state?.side }),
      "next-level": () => this.#again({ level: `${this.#level + 1}` }),
    };
    for (const [name, action] of Object.entries(actions))
      button(name).onclick = once(action, session.fail);
  }

  /** The advice for the position shown. It stays until the game moves on or ends. */
  get advice() {
    return this.session.preview ? null : this.#current;
  }

  get #current() {
    return this.#advice?.place === this.#place ? this.#advice : null;
  }

  forget() {
    this.#advice = null;
  }

  /** First the piece or the area, and when asked again, the move. */
  hint() {
    return this.#consult((place) => this.#hint(place));
  }

  threat() {
    return this.#consult((place) => this.#threat(place));
  }

  /** @param {(place: string) => Promise<void>} question It lapses with the position asked about. */
  async #consult(question) {
    const place = await this.session.inTurn(() => this.#place);
    await this.#inTurn(async () => {
      if (place === this.#place) await question(place).catch(this.session.fail);
    });
  }

  /** @param {string} place */
  async #hint(place) {
    const { session } = this;
    const advice = this.#current;
    if (!session.state || !session.canMove) return session.say(session.whyNoMove());
    if (advice?.hint)
      return this.#advise({ ...advice, text: `Hint: play ${advice.hint}.`, arrow: advice.hint });
    const routes = session.state.legal.map((it) => it.last);
    session.say("Looking for a hint…");
    const { move, ...proof } = await session.connection.ask("hint", { ply: session.ply });
    const best = routes.find((it) => it.move === move);
    if (!best || place !== this.#place) return;
    const { words, cells } = this.view.art.hint(best, routes);
    const text = `Hint: ${words}. Ask again for the move.`;
    this.#advise({ place, text, cells, hint: move, proof });
  }

  /** @param {string} place */
  async #threat(place) {
    const { session } = this;
    const { turn, outcome } = session.frames[session.ply];
    if (outcome) return session.say(session.whyNoMove());
    session.say("Looking for a threat…");
    const { threat } = await session.connection.ask("threat", { ply: session.ply });
    if (place !== this.#place) return;
    this.#advise({
      place,
      text: `${threat?.words ?? `${game.players[1 - turn]} threatens nothing at once`}.`,
      proof: threat,
      cells: [],
      arrow: threat?.move,
    });
  }

  async #offerDraw() {
    const { session } = this;
    if (session.state?.side === "both" && !confirm("Do both players agree to a draw?")) return;
    const revision = await session.inTurn(() => session.state?.revision);
    session.say("Offering a draw…");
    const { declined } = await session.connection.ask("offer_draw", { revision });
    session.say(declined ? "The engine declines, and plays on." : "");
  }

  draw() {
    const { state, frames, id, isAtEnd } = this.session;
    if (!state) return;
    const { outcome } = frames[frames.length - 1];
    const isPlaying = !outcome && state.side !== "none";
    for (const name of ["hint", "threat", "resign", "offer-draw"]) button(name).hidden = !isPlaying;
    // Only a game that can go round in circles needs a draw by agreement.
    button("offer-draw").hidden ||= !game.idle_limit;
    button("hint").disabled = !(isAtEnd && state.legal.length);
    button("resign").disabled = button("offer-draw").disabled = frames.length < 2;
    button("rematch").hidden = !outcome;
    const hasNextLevel = this.#level > 0 && this.#level < TOP_LEVEL;
    button("next-level").hidden = !(hasNextLevel && outcome?.winner === this.#seat);
    setText(button("next-level"), `Try level ${this.#level + 1}`);
    const review = find("#review", HTMLAnchorElement);
    review.hidden = !outcome;
    const described = new URLSearchParams(this.session.lineTo(frames.length - 1));
    review.href = `/games/${game.name}/${state.is_stored ? id : `view?${described}`}${this.view.flipped ? "#flipped" : ""}`;
    this.view.setMarks({ hint: this.advice?.cells ?? [] });
    // The line would give away a hint's move before that is asked for.
    drawAdvice(this.#current?.arrow ? this.#current.proof : undefined);
  }

  /** Names the position shown, in the game as it now stands. */
  get #place() {
    return `${this.session.state?.revision} ${this.session.ply}`;
  }

  /** The person's seat, or −1 if both or neither are people. */
  get #seat() {
    return SEATS.indexOf(this.session.state?.side ?? "");
  }

  get #level() {
    return Number(this.session.state?.engines[1 - this.#seat]?.level ?? 0);
  }

  /** @param {NonNullable<Coach["advice"]>} advice */
  #advise(advice) {
    this.#advice = advice;
    this.session.say("");
  }

  /** @param {Record<string, string>} changes */
  #again(changes) {
    const { state, frames } = this.session;
    if (!state) return;
    const swapped = state.query.replace(
      /\b(first|second)\./g,
      (_, seat) => `${SEATS[1 - SEATS.indexOf(seat)]}.`,
    );
    const same =
      this.#seat < 0
        ? Object.fromEntries(new URLSearchParams(swapped))
        : { ...state.engines[1 - this.#seat], side: state.side, position: frames[0].position };
    return startGame(new URLSearchParams({ ...same, ...changes }));
  }
}
