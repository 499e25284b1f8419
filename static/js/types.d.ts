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
  move_words: string;
  look: GameLook | null;
}

/** search/usercode/games/look.py: how to draw a user's own game. */
interface GameLook {
  /** The columns and rows of its grid, or else of the text of its first position. */
  size: [number, number];
  has_grid: boolean;
  /** Whether its first moves take a piece from one cell to another. */
  is_carried: boolean;
  /** All that its grids were seen to have. */
  letters: string;
  /** What its moves call them, from the left and the top. Each is empty if they are not named. */
  columns: string[];
  rows: string[];
  cells: string[];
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

/** search/evaluation/files.py */
interface WeightsDocument {
  name: string;
  weights: Record<string, number>;
  features?: Record<string, { cells: number[]; piece: string }>;
}

/** webapp/pages/weights/editor.py; a preset has an empty id. */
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

/** search/training/tuning/feature_trial.py */
interface TrialView {
  fitted: Record<string, number>;
  notes: string[];
  time: number | null;
  sentence: string;
}

interface Iteration {
  number: number;
  iteration: number;
  games: number;
  fitness: number;
  details: Record<string, number>;
  weights: Record<string, number>;
}

/** search/arena/tournament.py */
interface Standing {
  player: string;
  points: number;
  games: number;
  elo: number | null;
  error: number | null;
  forfeits?: number;
  reason?: string;
  engine_call?: string;
  seconds?: { mean: number | null; most: number | null };
  against?: Record<string, number[]>;
}

interface RunView {
  others: number;
  status: "running" | "paused" | "finished" | "canceled" | "failed";
  error: string | null;
  share: number;
  games: number;
  page: { number: number; players: string[]; result: string; moves: number }[];
  iterations: Iteration[];
  doing?: string;
  match?: MatchView | null;
  /** The stem of the file that a trial is of. */
  code?: string;
  trial?: TrialView;
  table?: Standing[];
  weights?: WeightsDocument;
  origin?: WeightsDocument;
  titles?: Record<string, string>;
}
