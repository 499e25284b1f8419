import { latest, leaveFor } from "../lib/actions.js";
import { find, setText } from "../lib/dom.js";
import { count, percent, signed } from "../lib/format.js";
import { game } from "../lib/game.js";
import { call } from "../lib/http.js";

const MILLISECONDS_BETWEEN_LOOKS = 500;
const MILLISECONDS_AFTER_A_FAILURE = 3000;

/** @param {number} elo */
const whole = (elo) => signed(Math.round(elo));

/**
 * @param {MatchView | null | undefined} match
 * @param {string} status
 * @param {string} [sentence] What to say at the end, if the run has its own words.
 */
export function drawMatch(match, status, sentence) {
  find("#match").hidden = !match;
  if (!match) return;
  const { wins, draws, losses, elo, error, bound, llr, llr_limit, players, conclusion } = match;
  const games = wins + draws + losses;
  const isWorse = elo !== null && bound !== "lower" && elo + (bound ? 0 : (error ?? 0)) < 0;
  const sentences = {
    better: `Better: “${players[0]}” is stronger than “${players[1]}”.`,
    "no better": isWorse
      ? `Worse: “${players[0]}” is weaker than “${players[1]}”.`
      : `No better: “${players[0]}” does not gain on “${players[1]}”.`,
    "too close to tell": `Too close to tell, after ${count(games)} games.`,
  };
  const pairing = `“${players[0]}” against “${players[1]}”`;
  const playing = status === "running" ? `Playing ${pairing}…` : `Stopped: ${pairing}.`;
  setText(
    "#match-conclusion",
    status === "finished" && conclusion ? (sentence ?? sentences[conclusion]) : playing,
  );
  setText("#match-score", games ? percent((wins + draws / 2) / games) : "–");
  setText("#match-games", [wins, draws, losses].map(count).join(" / "));
  if (elo === null) setText("#match-elo", "–");
  else if (bound) setText("#match-elo", `${bound === "lower" ? "≥" : "≤"} ${whole(elo)}`);
  else setText("#match-elo", `${whole(elo)} ± ${Math.round(error ?? 0)}`);
  find("#match-gauge").hidden = llr === null;
  find("#match-gauge i").style.left =
    `${50 + 50 * Math.max(-1, Math.min((llr ?? 0) / llr_limit, 1))}%`;
}

/**
 * Keep asking for a run while it goes on, through any failure.
 * @param {() => string} address
 * @param {(run: RunView) => void} show
 * @param {(error: unknown) => void} fail
 * @returns {() => Promise<void>} Asks now, and from then on.
 */
export function followRun(address, show, fail) {
  let timer = 0;
  const look = latest(
    async (signal) => {
      clearTimeout(timer);
      /** @type {RunView} */
      const run = await call("GET", address(), {}, signal);
      show(run);
      if (run.status === "running" || run.iterations.length)
        timer = setTimeout(look, MILLISECONDS_BETWEEN_LOOKS);
    },
    (error) => {
      fail(error);
      timer = setTimeout(look, MILLISECONDS_AFTER_A_FAILURE);
    },
  );
  return look;
}

/**
 * Start a trial of a file's features, and go to its page.
 * @param {string} code The file's stem.
 */
export async function tryFeatures(code) {
  await leaveFor((await call("POST", `/api/arena/${game.name}/trial`, { code })).address);
}
