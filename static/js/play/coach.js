// Hints and threats, ending a game by choice, and what is offered once it is over.

import { button, find, setText } from "../lib/dom.js";
import { messageOf } from "../lib/http.js";
import { startGame } from "./settings.js";

const SEATS = ["first", "second"];
const TOP_LEVEL = 10;

export class Coach {
  /** @type {{position: string, text: string, cells: number[], arrow?: string, hint?: string} | null} */
  #advice = null;

  /**
   * @param {import("./session.js").Session} session
   * @param {import("../boards/view.js").BoardView} view
   */
  constructor(session, view) {
    this.session = session;
    this.view = view;
    button("hint").onclick = () => this.hint();
    button("threat").onclick = () => this.threat();
    button("resign").onclick = async () =>
      confirm("Resign this game?") && session.command("resign", await session.atRevision());
    button("offer-draw").onclick = async () => {
      if (session.state?.side === "both" && !confirm("Do both players agree to a draw?")) return;
      const { declined, error } = await session.connection.ask(
        "offer_draw",
        await session.atRevision(),
      );
      session.say(error ?? (declined ? "The engine declines, and plays on." : ""), !!error);
    };
    button("rematch").onclick = () =>
      this.#again({ side: SEATS[1 - this.#seat] ?? session.state?.side });
    button("next-level").onclick = () => this.#again({ level: `${this.#level + 1}` });
  }

  /** The advice for the position shown. It stays until a move is made. */
  get advice() {
    const { frames, ply, preview } = this.session;
    return !preview && this.#advice?.position === frames[ply]?.position ? this.#advice : null;
  }

  /** First the piece or the area, and when asked again, the move. */
  async hint() {
    const { session, advice } = this;
    if (!session.state?.legal.length || !session.isAtEnd) return;
    if (advice?.hint)
      return this.#advise({ ...advice, text: `Hint: play ${advice.hint}.`, arrow: advice.hint });
    const { position } = session.frames[session.ply];
    const routes = session.state.legal.map((it) => it.last);
    session.say("Looking for a hint…");
    const { move } = await session.connection.ask("hint", { ply: session.ply });
    const index = routes.findIndex((it) => it.move === move);
    if (index < 0) return session.say("");
    const first = Math.max(0, Math.min(index - Math.floor(3 * Math.random()), routes.length - 3));
    const near = this.view.art.travels ? [routes[index]] : routes.slice(first, first + 3);
    const where = this.view.art.travels
      ? `move the piece on ${near[0].path[0]}`
      : `look at ${new Intl.ListFormat("en", { type: "disjunction" }).format(near.map((it) => it.move))}`;
    this.#advise({
      position,
      text: `Hint: ${where}. Ask again for the move.`,
      cells: near.map((it) => it.path[0]),
      hint: move,
    });
  }

  async threat() {
    const { session } = this;
    const { position, turn, outcome } = session.frames[session.ply];
    if (outcome) return;
    const { threat } = await session.connection.ask("threat", { ply: session.ply });
    const rival = session.game.players[1 - turn];
    const aim = threat?.proven
      ? `to win${threat.plies > 1 ? ` in ${Math.ceil(threat.plies / 2)}, starting` : ""} with ${threat.move}`
      : threat?.pv.slice(0, 3).join(", then ");
    this.#advise({
      position,
      text: threat ? `${rival} threatens ${aim}.` : `${rival} threatens nothing at once.`,
      cells: [],
      arrow: threat?.move,
    });
  }

  draw() {
    const { state, frames, game, id, isAtEnd } = this.session;
    if (!state) return;
    const { outcome } = frames[frames.length - 1];
    const isPlaying = !outcome && state.side !== "none";
    for (const name of ["hint", "threat", "resign", "offer-draw"]) button(name).hidden = !isPlaying;
    button("hint").disabled = !(isAtEnd && state.legal.length);
    button("resign").disabled = button("offer-draw").disabled = frames.length < 2;
    button("rematch").hidden = !outcome;
    button("next-level").hidden = !(
      outcome?.winner === this.#seat &&
      this.#level &&
      this.#level < TOP_LEVEL
    );
    setText(button("next-level"), `Try level ${this.#level + 1}`);
    const review = find("#review", HTMLAnchorElement);
    review.hidden = !outcome;
    const described = new URLSearchParams({
      position: frames[0].position,
      moves: frames
        .slice(1)
        .map((it) => it.last?.move)
        .join(" "),
    });
    review.href = `/games/${game.name}/${state.is_stored ? id : `view?${described}`}${this.view.flipped ? "#flipped" : ""}`;
    this.view.setMarks({ hint: this.advice?.cells ?? [] });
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
    const { state, frames, game } = this.session;
    if (!state) return;
    const swapped = state.query.replace(
      /\b(first|second)\./g,
      (_, seat) => `${SEATS[1 - SEATS.indexOf(seat)]}.`,
    );
    const same =
      this.#seat < 0
        ? Object.fromEntries(new URLSearchParams(swapped))
        : { ...state.engines[1 - this.#seat], side: state.side, position: frames[0].position };
    startGame(game.name, new URLSearchParams({ ...same, ...changes })).catch((error) =>
      this.session.say(messageOf(error), true),
    );
  }
}
