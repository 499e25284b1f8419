import { find } from "../lib/dom.js";
import { game, SEATS } from "../lib/game.js";
import { algorithmFacts } from "./algorithms.js";

const MOST_ROLLOUTS = 100000;
const USUAL_DEPTH = 4;

/**
 * Point "Why?" at the search behind the engine's move that led to the position shown or, after a
 * person's move, at a search of the position itself.
 * @param {import("./session.js").Session} session
 */
export function drawLabLink(session) {
  const { state, frames, ply, thought } = session;
  if (!state) return;
  const mover = frames[ply - 1]?.turn;
  const isEngineMove = ply > 0 && state.side !== "both" && state.side !== SEATS[mover];
  const at = ply > 0 && (isEngineMove || frames[ply].outcome) ? ply - 1 : ply;
  const settings = state.searches[isEngineMove ? mover : frames[at].turn];
  const info = thought?.purpose === "move" && thought.ply === at ? thought.info : null;
  const query = new URLSearchParams(session.lineTo(at));

  const { is_monte_carlo: isMonteCarlo, is_textbook: isTextbook } = algorithmFacts(
    settings.algorithm,
  );
  const chosen = isMonteCarlo
    ? {
        algorithm: settings.algorithm,
        exploration: settings.exploration,
        seed: info?.seed,
        rollouts: Math.min(info?.rollouts || 1000, MOST_ROLLOUTS),
      }
    : {
        algorithm: isTextbook ? settings.algorithm : undefined,
        depth: (isTextbook && (info?.depth || settings.depth)) || USUAL_DEPTH,
        quiescence: settings.quiescence,
        weights: settings.weights,
        noise: isTextbook ? settings.noise : undefined,
        seed: isTextbook && settings.noise ? info?.seed : undefined,
        played: at < ply ? frames[ply].last?.move : undefined,
      };
  for (const [name, value] of Object.entries(chosen))
    if (value !== undefined) query.set(name, `${value}`);
  find("#why", HTMLAnchorElement).href =
    `/lab/${game.name}/${isMonteCarlo ? "mcts" : "tree"}#${query}`;
}
