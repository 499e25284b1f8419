import { find, setText } from "../lib/dom.js";
import { count, signed } from "../lib/format.js";
import { call } from "../lib/http.js";

const MILLISECONDS_BETWEEN_LOOKS = 500;

/** @param {number} elo */
const whole = (elo) => signed(Math.round(elo));

/**
 * @param {MatchView | null | undefined} match
 * @param {string} status
 */
export function drawMatch(match, status) {
  find("#match").hidden = !match;
  if (!match) return;
  const { wins, draws, losses, elo, error, bound, llr, llr_limit, players, conclusion } = match;
  const games = wins + draws + losses;
  const sentences = {
    better: `Better: “${players[0]}” is stronger than “${players[1]}”.`,
    "no better": `No better: “${players[0]}” does not gain on “${players[1]}”.`,
    "too close to tell": `Too close to tell, after ${count(games)} games.`,
  };
  const playing = `${status === "running" ? "Playing" : "Stopped:"} “${players[0]}” against “${players[1]}”${status === "running" ? "…" : "."}`;
  setText(
    find("#match-conclusion"),
    status === "finished" && conclusion ? sentences[conclusion] : playing,
  );
  setText(
    find("#match-score"),
    games ? `${((100 * (wins + draws / 2)) / games).toFixed(1)}%` : "–",
  );
  setText(find("#match-games"), [wins, draws, losses].map(count).join(" / "));
  const interval =
    elo === null
      ? "–"
      : bound
        ? `${bound === "lower" ? "≥" : "≤"} ${whole(elo)}`
        : `${whole(elo)} ± ${Math.round(error ?? 0)}`;
  setText(find("#match-elo"), interval);
  find("#match-test").hidden = find("#match-gauge").hidden = llr === null;
  setText(find("#match-llr"), `${signed(llr ?? 0)} of ±${llr_limit.toFixed(2)}`);
  find("#match-gauge i").style.left =
    `${50 + 50 * Math.max(-1, Math.min((llr ?? 0) / llr_limit, 1))}%`;
}

/**
 * Keep asking for a run while it goes on, through any break in the connection.
 * @param {() => string} address
 * @param {(run: RunView) => void} show
 * @param {(error: unknown) => void} fail
 * @returns {() => Promise<void>} Asks again now.
 */
export function followRun(address, show, fail) {
  let [timer, latest] = [0, 0];
  const look = async () => {
    const mine = ++latest;
    clearTimeout(timer);
    /** @type {RunView | void} */
    const run = await call("GET", address()).catch(fail);
    if (mine !== latest) return;
    if (run) show(run);
    if (!run || run.status === "running" || run.iterations.length) {
      timer = setTimeout(look, MILLISECONDS_BETWEEN_LOOKS * (run ? 1 : 6));
    }
  };
  look();
  return look;
}
