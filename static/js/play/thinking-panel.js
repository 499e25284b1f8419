import { find, setText } from "../lib/dom.js";
import { count, duration } from "../lib/format.js";
import { game, isDepthOfProof } from "../lib/game.js";
import { TreeTop } from "../lib/tree-top.js";
import { algorithmFacts } from "./algorithms.js";
import { isUserPlayer } from "./code.js";
import { drawLine } from "./lines.js";
import { Pace } from "./pace.js";
import { scoresOf } from "./scores.js";
import { drawTables } from "./search-tables.js";

const SOURCES = {
  search: "Search",
  solver: "Solver",
  book: "Opening book",
  table: "Endgame table",
};
/** @type {Record<string, string>} */
const STAGES = {
  compiling: "Compiling the engine. This happens only once.",
  waiting: "Waiting for a free core…",
  failed: "The engine cannot search.",
};

/** Shows one search: the one that chooses a move, or an analysis. */
export class ThinkingPanel {
  #panel = find("#thinking");
  #tree = new TreeTop(find("#thinking-tree"));

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.session = session;
    this.pace = new Pace(session.ticked);
  }

  /**
   * @param {boolean} isPaced Whether anyone would see a search go by step by step.
   * @returns What is now on show, and whether there is more to come.
   */
  draw(isPaced) {
    const { search, ply } = this.session;
    // Once a move has been made, its search is only ever shown whole.
    const view = search && this.pace.of(search, isPaced && search.ply === ply);
    const info = view?.info ?? null;
    const isRunning = search?.stage === "searching";
    const isClimbing = isRunning || !!view?.isBehind;
    const hasRollouts = !!info?.rollouts || algorithmFacts(view?.algorithm).is_monte_carlo;
    const unit = hasRollouts ? "visits" : "nodes";
    // A player of one's own has only the figures that it reports, and a random one has none.
    const isUsers = !!view && isUserPlayer(view);
    const figure = (/** @type {number | undefined} */ it) =>
      it === undefined || (isUsers && !it) ? "–" : count(it);
    this.#panel.dataset.kind = info && !isDrawn(view) ? unit : "none";
    this.#panel.classList.toggle("busy", isClimbing);
    setText("#thinking-caption", search ? caption(search, this.session) : "");
    setText(
      "#thinking-source",
      !info || isDrawn(view) ? "" : isUsers ? "As it reports" : SOURCES[info.source],
    );
    const isProof = !!info && isDepthOfProof(info);
    find("#searched-depth").hidden = isProof;
    find("#solved-depth").hidden = !isProof;
    setText("#thinking-depth", figure(info?.depth));
    setText("#thinking-rollouts", figure(info?.rollouts));
    setText("#thinking-nodes", figure(info?.nodes));
    setText("#thinking-time", info ? duration(info.seconds) : "–");
    drawLine(find("#thinking-pv"), info?.pv ?? [], true);
    this.#drawPicture(search, view, unit);
    if (search && view) drawTables(search, view, isRunning && !view.isBehind);
    return { moment: view, isClimbing };
  }

  /**
   * @param {Thought | null} search
   * @param {import("./pace.js").Moment | null} view
   * @param {string} unit
   */
  #drawPicture(search, view, unit) {
    const played = (!view?.isBehind && search?.move) || undefined;
    const ties = (played && view?.info?.ties) || [];
    const scores = scoresOf(view?.candidates ?? []);
    const { line, tree = null } = view ?? {};
    this.#tree.draw(tree, { line, turn: search?.turn, unit, played, ties, scores });
    const note = tree?.size ? "" : this.#whyNoTree(search, view?.info ?? null);
    const isBlank = !(tree?.size || played || scores.size);
    setText("#no-tree", isBlank ? note : "");
    setText("#tree-key", isBlank ? "" : note || treeKey(view, !!played, ties));
    find("#scores-key").hidden = ![...scores.values()].some(Boolean);
    const pieces = view?.candidates.find((it) => it.lead)?.lead?.unit.replace("%", "");
    const kind = Number(view?.settings.noise) ? "noisy scores" : "scores";
    const whose = `${game.players[search?.turn ?? 0]}'s ${kind}`;
    setText("#scores-key .term", pieces ? `${whose}, in ${pieces}` : whose);
  }

  /**
   * @param {Thought | null} search
   * @param {Info | null} info
   */
  #whyNoTree(search, info) {
    const { state, isAtEnd, pending, analysis } = this.session;
    if (search?.stage === "failed" && search.awaits_mending)
      return `${search.notice}\nIt is tried again as soon as you save the file.`;
    if (search && info && isUserPlayer(search.own))
      return `${search.own.file} does its own search, so there is no tree to draw.`;
    if (search && info && isDrawn(search.own)) return "It draws lots, and searches nothing.";
    if (info && info.source !== "search")
      return `The ${SOURCES[info.source].toLowerCase()} has the answer, so there is nothing to search.`;
    if (search) return STAGES[search.stage] ?? "";
    if (!state || analysis || (isAtEnd && (pending || state.search))) return "";
    return isAtEnd && state.side !== "both" && state.legal.length
      ? "Make a move, and watch the engine's search grow here."
      : "There is no search to show. Analyze starts one.";
  }
}

/** @param {SearchView | null} view Whether its move is drawn at random. */
const isDrawn = (view) =>
  !!view &&
  !isUserPlayer(view) &&
  !algorithmFacts(view.algorithm).is_monte_carlo &&
  !algorithmFacts(view.algorithm).settings.includes("depth");

/**
 * @param {import("./pace.js").Moment | null} view
 * @param {boolean} isPlayed Whether its move is marked yet.
 * @param {string[]} ties
 */
function treeKey(view, isPlayed, ties) {
  if (ties.length) return "✓ won a toss-up with its near ties, marked =.";
  if (isPlayed) return "✓ is the move played.";
  if (!view?.isTrying) return "";
  return view.info ? "Trying each move again, one ply deeper…" : "Trying each move…";
}

/**
 * @param {Thought} search
 * @param {import("./session.js").Session} session
 */
function caption({ stage, purpose, own, turn, ply, level, player: named }, session) {
  const player = game.players[turn];
  const builtIn = level ? `Level ${level}` : algorithmFacts(own.algorithm).title;
  const isUsers = isUserPlayer(own) || (stage === "failed" && own.file);
  const name = isUsers ? own.file : own.file ? `${builtIn} with ${own.file}` : builtIn;
  if (stage === "stopped") return `${name} was paused, searching for ${player}`;
  if (purpose === "analysis")
    return `Analysis${own.file ? ` with ${own.file}` : ""} at ply ${ply}, ${player} to move`;
  if (session.explainedPly !== session.ply) {
    const number = Math.floor((ply + session.frames[0].turn) / 2) + 1;
    return session.oversight ? `${player}'s search on move ${number}` : `${player}'s last move`;
  }
  // The reason above is still that of the other engine's move.
  if (ply === session.ply && session.cache.thoughts.get(ply)?.thought)
    return `Now ${player} searches`;
  // The side's player needs no naming, until another has taken its place.
  return named === session.state?.players[turn] ? "" : `Searched by ${named}`;
}
