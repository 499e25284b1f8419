// What the server sends. The Python that makes each one is named beside it.

// This vendored library has no module build, and makes itself global.
declare const d3: typeof import("d3-hierarchy");

/** webapp/pages/common.py */
interface GameFacts {
  name: string;
  title: string;
  players: string[];
  piece_names: Record<string, string>;
  idle_limit: number | null;
}

/** webapp/pages/play.py */
interface AlgorithmFacts {
  title: string;
  settings: string[];
  is_textbook: boolean;
  is_monte_carlo: boolean;
}

interface Route {
  move: string;
  path: number[];
  captured: number[];
}

/** webapp/frames.py */
interface Frame {
  pieces: string;
  position: string;
  turn: number;
  idle: number;
  last: Route | null;
  /** The name of the opening, in the very position that earns it. */
  opening?: string | null;
  outcome: { winner: number | null; reason: string; cells: number[] } | null;
}

type LegalFrame = Frame & { last: Route };

interface Verdict {
  move: string;
  pv: string[];
  score: number | null;
  proven: "win" | "draw" | "loss" | null;
  plies: number | null;
  chance: number | null;
  /** In a Thought, the score in a unit that people know: "+0.3 men" or "62%". */
  lead?: string | null;
}

/** search/engine/info.py */
interface Candidate extends Verdict {
  bound: "exact" | "upper" | "lower" | null;
  visits: number | null;
  prior: number | null;
}

interface Info extends Verdict {
  seed: number;
  depth: number;
  nodes: number;
  rollouts: number;
  seconds: number;
  candidates: Candidate[];
  source: "search" | "solver" | "book" | "table";
  table_hits: number;
  table_cuts: number;
  solver_range: [number, number] | null;
  final: boolean;
}

/** search/engine/branches.py */
interface Branch {
  move: string;
  size: number;
  replies: Branch[];
}

/** A completed depth. It has no candidates. */
interface DepthRow extends Info {
  /** While live: the size of each branch of the view's `tree` at this depth, parents first. */
  sizes?: number[];
}

/** webapp/play/views.py; scores and chances are for the side that searches. */
interface SearchView {
  algorithm: string;
  /** As an address has them, with any level spelled out. `weights` is a preset's name or JSON. */
  settings: Record<string, string>;
  info: Info | null;
  depths: DepthRow[];
  tree: Branch | null;
}

/** webapp/play/verdicts.py; the event `verdict`. It is about the position after `ply` moves. */
interface GameVerdict {
  ply: number;
  position: string;
  /** The first player's expected result, from 0 to 1. */
  chance: number;
  /** For the first player. */
  proven: "win" | "draw" | "loss" | null;
  plies: number | null;
  /** "Red wins in 8 moves", "About even", "Black is ahead". */
  words: string;
  /** The first player's, as "+0.3 men" or "62%". A proven result has none. */
  lead: string | null;
  source: "search" | "solver" | "book" | "table" | "rules";
  depth: number;
  nodes: number;
}

/** webapp/play/thinking.py; the event `thinking`. It is about the position after `ply` moves. */
interface Thought {
  id: string;
  purpose: "move" | "analysis";
  stage: "compiling" | "waiting" | "searching" | "done" | "stopped" | "failed";
  ply: number;
  position: string;
  turn: number;
  notice: string | null;
  /** Who searches: "Level 3", "Monte Carlo · 1 s". */
  player: string;
  level: number | null;
  own: SearchView;
  /** Beside a level below the top, a strong search of the same position, with no noise. */
  full: SearchView | null;
  /** For a level, how it is held back. Once done, it also compares the two searches' moves. */
  held_back: string | null;
  /** These two are set once a move's search is done. The reason has no full stop. */
  move: string | null;
  reason: string | null;
  /** Of the position after `move`. Only a kept Thought has it; a live one's comes as an event. */
  verdict: GameVerdict | null;
}

/** webapp/play/visit.py; the answer to `thought`, about the move that led to a ply. */
interface KeptThought {
  thought: Thought | null;
  /** Why there is none. `not kept` is an engine's move from before searches were stored. */
  absent: "start" | "given" | "person" | "not kept" | null;
}

/** webapp/play/room.py */
interface GameState {
  revision: string;
  frames: Frame[];
  legal: LegalFrame[];
  side: "first" | "second" | "both" | "none";
  players: string[];
  engines: Record<string, string>[];
  searches: Record<string, string>[];
  is_stored: boolean;
  query: string;
  paused: boolean;
  can_take_back: boolean;
  search: string | null;
  friends?: Friends;
}

type Offer = "take_back" | "draw" | "rematch" | "help";

/** webapp/play/friend_room.py */
interface Friends {
  /** A watcher has none. */
  seat: number | null;
  has_guest: boolean;
  given_plies: number;
  names: string[];
  /** These two give the seat that made each offer. */
  offers: Partial<Record<Offer, number>>;
  declined: Partial<Record<Offer, number>>;
  possible_offers: Offer[];
  has_help: boolean;
  may_study: boolean;
  /** The id of the next game. */
  rematch: string | null;
}

/** webapp/play/friend_room.py; the event `presence`. */
interface Presence {
  /** For each seat, until the other may end the game. A player who is there has null. */
  seconds_left: (number | null)[];
  watchers: number;
}

/** search/evaluation/files.py */
interface WeightsDocument {
  name: string;
  weights: Record<string, number>;
  features?: Record<string, { cells: number[]; piece: string }>;
}

/** webapp/pages/weights.py; a preset has an empty id. */
interface WeightSet {
  id: string;
  weights: WeightsDocument;
  origin: WeightsDocument;
}

/** search/engine/explanation.py */
interface Term {
  feature: string;
  value: number;
  contribution: number;
  cells_for: number[];
  cells_against: number[];
}

/** webapp/arena/kinds.py */
interface MatchView {
  wins: number;
  draws: number;
  losses: number;
  elo: number | null;
  error: number | null;
  bound: "lower" | "upper" | null;
  llr: number | null;
  llr_limit: number;
  players: string[];
  conclusion: "better" | "no better" | "too close to tell" | null;
}

interface Iteration {
  number: number;
  iteration: number;
  games: number;
  fitness: number;
  details: Record<string, number>;
  weights: Record<string, number>;
}

interface RunView {
  others: number;
  status: "running" | "paused" | "finished" | "canceled" | "failed";
  error: string | null;
  share: number;
  games: number;
  page: { number: number; players: string[]; result: string; moves: number }[];
  iterations: Iteration[];
  match?: MatchView | null;
  table?: { player: string; points: number; games: number; elo: number; error: number | null }[];
  weights?: WeightsDocument;
  origin?: WeightsDocument;
  titles?: Record<string, string>;
}
