// The controls of a game against an engine, between two engines, or for two at one screen.

import { once } from "../lib/actions.js";
import { button, find, setText } from "../lib/dom.js";
import { game, SEATS } from "../lib/game.js";
import { Opponent } from "./opponent.js";
import { settingsDialog, startGame } from "./settings.js";

const TOP_LEVEL = 10;

export class OwnGame {
  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.session = session;
    this.opponent = new Opponent(session);
    /** @type {Record<string, () => unknown>} */
    const actions = {
      "new-game": () => this.#playAgain(),
      branch: () => this.#playAgain(session.ply),
      "take-back": () => session.command("take_back"),
      pause: () => session.command("pause", { paused: !session.state?.paused }),
      step: () => session.command("step", {}),
      "offer-draw": () => this.#offerDraw(),
      rematch: () => this.#again({ side: SEATS[1 - this.seat] ?? session.state?.side }),
      "next-level": () => this.#again({ level: `${this.#level + 1}` }),
    };
    for (const [name, action] of Object.entries(actions))
      button(name).onclick = once(action, session.fail);
    const openSettings = settingsDialog(session);
    button("open-settings").onclick = () => void session.inTurn(openSettings);
  }

  /** The person's seat, or −1 if both or neither are people. */
  get seat() {
    return SEATS.indexOf(this.session.state?.side ?? "");
  }

  draw() {
    const { state, frames, isAtEnd } = this.session;
    if (!state) return;
    this.opponent.draw();
    const { outcome } = frames[frames.length - 1];
    const isFresh = frames.length === 1 && state.side !== "none" && !outcome;
    // Until the first move there is nothing to give up, and the invitation has those buttons' place.
    const invite = find("#invite", HTMLAnchorElement);
    invite.hidden = !isFresh;
    invite.search = `${new URLSearchParams({ side: "friend", position: frames[0].position })}`;
    button("resign").hidden = isFresh || !!outcome || state.side === "none";
    // Only a game that can go round in circles needs a draw by agreement.
    button("offer-draw").hidden = button("resign").hidden || !game.idle_limit;
    button("take-back").disabled = !state.can_take_back;
    button("pause").hidden = button("step").hidden = state.side !== "none" || !!outcome;
    setText(button("pause"), state.paused ? "Resume" : "Pause");
    button("step").disabled = state.paused && !!state.search;
    button("branch").hidden = isAtEnd;
    button("rematch").hidden = !outcome;
    const hasNextLevel = this.#level > 0 && this.#level < TOP_LEVEL;
    button("next-level").hidden = !(hasNextLevel && outcome?.winner === this.seat);
    setText(button("next-level"), `Try level ${this.#level + 1}`);
  }

  get #level() {
    return Number(this.session.state?.engines[1 - this.seat]?.level ?? 0);
  }

  async #offerDraw() {
    const { session } = this;
    if (session.state?.side === "both" && !confirm("Do both players agree to a draw?")) return;
    const revision = await session.inTurn(() => session.state?.revision);
    session.say("Offering a draw…");
    const { declined } = await session.connection.ask("offer_draw", { revision });
    session.say(declined ? "The engine declines, and plays on." : "");
  }

  /** @param {number} [ply] Keep the game up to here. Without it, begin at the usual start. */
  async #playAgain(ply) {
    const { session } = this;
    const query = new URLSearchParams(await session.inTurn(() => session.state?.query));
    query.set("moves", session.lineTo(ply ?? 0).moves);
    if (ply === undefined) query.delete("position");
    await startGame(query);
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
      this.seat < 0
        ? Object.fromEntries(new URLSearchParams(swapped))
        : { ...state.engines[1 - this.seat], side: state.side, position: frames[0].position };
    return startGame(new URLSearchParams({ ...same, ...changes }));
  }
}
