import { io } from "../../vendor/socket.io-client/socket.io.esm.min.js";
import { showWait } from "../lib/toast.js";

const MILLISECONDS_BEFORE_ASKING_AGAIN = 5000;

/** The socket to one game. After any break it joins the game again. */
export class Connection {
  isJoined = false;
  isLost = false;
  /** Why the server turned this tab away, for as long as it does. */
  refusal = "";
  #socket = io({ transports: ["websocket"], reconnectionDelay: 300, reconnectionDelayMax: 2000 });

  /**
   * @param {string} game
   * @param {string} id
   * @param {object} events
   * @param {(state: GameState) => void} events.state
   * @param {(thought: Thought) => void} events.thinking
   * @param {(text: string) => void} events.problem
   * @param {() => void} events.joined Also called when the connection is lost.
   */
  constructor(game, id, events) {
    this.#socket.on("state", events.state);
    this.#socket.on("thinking", events.thinking);
    this.#socket.on("problem", ({ error }) => events.problem(error));
    this.#socket.on("connect_error", (/** @type {Error} */ error) => {
      if (this.#socket.active) return;
      this.refusal = error.message;
      events.joined();
      const pause = MILLISECONDS_BEFORE_ASKING_AGAIN * (1 + Math.random());
      setTimeout(() => this.#socket.connect(), pause);
    });
    this.#socket.on("connect", async () => {
      this.refusal = "";
      const answer = await this.ask("join", { game, id, query: location.search.slice(1) });
      if (answer.error) events.problem(answer.error);
      this.isJoined = !answer.error && !answer.lost;
      this.isLost = !this.isJoined;
      events.joined();
    });
    this.#socket.on("disconnect", () => {
      [this.isJoined, this.isLost] = [false, true];
      events.joined();
    });
    // A page kept for the Back button would otherwise keep its search running.
    addEventListener("pagehide", () => this.#socket.disconnect());
    addEventListener("pageshow", ({ persisted }) => persisted && this.#socket.connect());
  }

  /**
   * Nothing is queued for later: by then the game may be a different one.
   * @param {string} event
   * @param {object} message
   * @returns {Promise<any>} The answer, which may be `{error}`, or `{lost: true}` if none came.
   */
  async ask(event, message = {}) {
    if (!this.#socket.connected) return { lost: true };
    return showWait(this.#socket.emitWithAck(event, message)).catch(() => ({ lost: true }));
  }
}
