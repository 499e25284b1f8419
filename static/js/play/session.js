import { Connection } from "./connection.js";

/** All that the play page knows. The other modules read it, call its methods, and redraw. */
export class Session {
  /** @type {GameState | null} */
  state = null;
  /** @type {number | null} The ply being looked at, or null to follow the game. */
  #browsing = null;
  /** @type {{frame: LegalFrame, revision: string, hopsShown: number} | null} Not yet confirmed. */
  pending = null;
  /** @type {Thought | null} */
  thought = null;
  /** @type {{frames: Frame[], caption: string} | null} A line being pointed at. */
  preview = null;
  /** @type {{algorithm: string, lines: number} | null} How to analyze, while that is on. */
  analysis = null;
  message = { text: "", isError: false };
  /** @type {Promise<any> | null} */
  #sending = null;
  #analyzed = "";
  #analysisId = "";

  /**
   * @param {GameFacts} game
   * @param {string} id
   * @param {() => void} changed
   */
  constructor(game, id, changed) {
    this.game = game;
    this.id = id;
    this.changed = changed;
    this.connection = new Connection(game.name, id, {
      state: (state) => this.#receive(state),
      thinking: (thought) => this.#hear(thought),
      problem: (text) => this.say(text, true),
      joined: () => this.#resume(),
    });
  }

  /** The game's frames, with the player's own move before the server has confirmed it. */
  get frames() {
    return [...(this.state?.frames ?? []), ...(this.pending ? [this.pending.frame] : [])];
  }

  get ply() {
    return this.#browsing ?? this.frames.length - 1;
  }

  get isAtEnd() {
    return this.#browsing === null;
  }

  /** @param {number} ply */
  goTo(ply) {
    this.#browsing = ply >= this.frames.length - 1 ? null : Math.max(0, ply);
    this.preview = null;
    this.#keepAnalyzing();
    this.say("");
  }

  /** @param {string} text */
  say(text, isError = false) {
    this.message = { text, isError };
    this.changed();
  }

  /**
   * @param {string} event
   * @param {object} [message]
   * @returns {Promise<boolean>} Whether the server did it.
   */
  async command(event, message) {
    const { error, lost } = await this.connection.ask(event, message);
    this.say(lost ? "The server cannot be reached, so that was not done." : (error ?? ""), true);
    return !error && !lost;
  }

  /**
   * @param {string} move
   * @returns {Promise<boolean>} Whether it was taken.
   */
  async play(move, hopsShown = 0) {
    // A move typed before the last one is confirmed waits for it, and is then judged afresh.
    while (this.#sending) await this.#sending;
    if (!this.state || this.pending) return false;
    if (!this.isAtEnd) {
      this.say(this.whyNoMove(), true);
      return false;
    }
    const { revision, legal } = this.state;
    const frame = legal.find((it) => it.last.move === move);
    this.pending = frame ? { frame, revision, hopsShown } : null;
    this.say("");
    return this.#send(move, revision);
  }

  /** The message that names the game as the player sees it, once their last move is confirmed. */
  async atRevision() {
    while (this.#sending) await this.#sending;
    return { revision: this.state?.revision };
  }

  /** Why the board takes no move now. */
  whyNoMove() {
    if (!this.isAtEnd) return "This is an earlier position. Go to the end, or play from here.";
    if (this.frames[this.ply]?.outcome) return "The game is over.";
    return this.pending && !this.connection.isJoined
      ? "Your move will be sent when the server is back."
      : "It is the engine's turn.";
  }

  /** @param {Session["analysis"]} analysis */
  analyzeWith(analysis) {
    this.analysis = analysis;
    this.#keepAnalyzing();
    this.changed();
  }

  /**
   * @param {string} move
   * @param {string} revision
   */
  async #send(move, revision) {
    this.#sending = this.connection.ask("move", { move, revision });
    const { error, lost } = await this.#sending;
    this.#sending = null;
    if (error) {
      this.pending = null;
      this.say(error, true);
    }
    return !error && (!lost || this.pending !== null);
  }

  /** @param {GameState} state */
  #receive(state) {
    if (state.revision !== this.state?.revision) {
      this.preview = null;
      this.message = { text: "", isError: false };
    }
    if (state.revision !== this.pending?.revision) this.pending = null;
    this.state = state;
    if (this.ply >= this.frames.length - 1) this.#browsing = null;
    const { thought } = this;
    const isCutOff =
      thought?.purpose === "move" && thought.stage !== "done" && thought.id !== state.search;
    if (thought && isCutOff) this.thought = state.paused ? { ...thought, stage: "stopped" } : null;
    if (thought && state.frames[thought.ply]?.position !== thought.position) this.thought = null;
    // A game with no move is not stored, so its address has to describe it.
    if (state.frames.length === 1) history.replaceState(null, "", `?${state.query}`);
    this.#keepAnalyzing();
    this.changed();
  }

  /** @param {Thought} thought */
  #hear(thought) {
    if (thought.purpose === "analysis" ? thought.id !== this.#analysisId : this.#analyzed) return;
    this.thought = thought;
    this.changed();
  }

  /** The move carries its revision, so sending it a second time can never play it twice. */
  #resume() {
    if (this.connection.isJoined && this.pending)
      this.#send(this.pending.frame.last.move, this.pending.revision);
    this.#analyzed = "";
    this.#keepAnalyzing();
    this.changed();
  }

  /** Analysis follows the position shown, and gives way while the engine finds its own move. */
  async #keepAnalyzing() {
    const { state, analysis, ply } = this;
    const frame = state?.frames[ply];
    const isDue = state && analysis && frame && !frame.outcome && !(this.isAtEnd && state.search);
    const wanted =
      isDue && this.connection.isJoined ? JSON.stringify([analysis, ply, frame.position]) : "";
    if (wanted === this.#analyzed) return;
    this.#analyzed = wanted;
    this.#analysisId = "";
    if (this.thought?.purpose === "analysis")
      this.thought = { ...this.thought, stage: "done", notice: null };
    if (!isDue || !wanted) return void this.connection.ask("stop_analysis");

    const { id, error } = await this.connection.ask("analyze", { ply, ...analysis });
    if (this.#analyzed === wanted) this.#analysisId = id;
    if (!error) return;
    if (this.#analyzed === wanted && this.connection.isJoined) this.analysis = null;
    this.say(error, true);
  }
}
