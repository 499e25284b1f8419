import { find } from "../lib/dom.js";
import { game, SEATS } from "../lib/game.js";
import { algorithmFacts, usual } from "./algorithms.js";
import { choiceOf } from "./code.js";

const [USUAL_DEPTH, USUAL_ROLLOUTS] = [4, 1000];

/**
 * Point "Why?" at the search behind the engine's move that led to the position shown or, where
 * there is none, at a search of the position itself.
 * @param {import("./session.js").Session} session
 */
export function drawLabLink(session) {
  const { state, frames, ply, archive, id } = session;
  if (!state) return;
  const stored = archive.thoughts.get(ply);
  const isEngineMove = stored
    ? !!stored.thought || stored.absent === "not kept"
    : ply > 0 && !["both", SEATS[frames[ply - 1].turn]].includes(state.side);
  const page = isEngineMove ? `why/${id}/${ply}` : searchOfPosition(session, state);
  find("#why", HTMLAnchorElement).href = `/lab/${game.name}/${page}`;
}

/**
 * @param {import("./session.js").Session} session
 * @param {GameState} state
 */
function searchOfPosition(session, state) {
  const { frames, ply } = session;
  const at = ply > 0 && frames[ply].outcome ? ply - 1 : ply;
  const { algorithm, exploration, depth, quiescence, weights, code } = state.searches[
    frames[at].turn
  ] ?? { algorithm: usual };
  const facts = algorithmFacts(algorithm);
  const chosen = facts.is_monte_carlo
    ? { algorithm, exploration, rollouts: USUAL_ROLLOUTS }
    : {
        algorithm: facts.is_textbook ? algorithm : undefined,
        depth: (facts.is_textbook && depth) || USUAL_DEPTH,
        quiescence,
        weights,
        code:
          code && choiceOf(state.engines[frames[at].turn])?.use === "evaluation" ? code : undefined,
        played: at < ply ? frames[ply].last?.move : undefined,
      };
  const query = new URLSearchParams(session.lineTo(at));
  for (const [name, value] of Object.entries(chosen))
    if (value !== undefined) query.set(name, `${value}`);
  return `${facts.is_monte_carlo ? "mcts" : "tree"}#${query}`;
}
