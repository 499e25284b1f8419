// A recorded game: its review fills in move by move, and side lines can be tried at any point.

import { playableBoard } from "../boards/playable.js";
import { drawEvaluation, wireTable } from "../boards/table.js";
import { once } from "../lib/actions.js";
import { button, find, html, pageData, setText } from "../lib/dom.js";
import { game, outcomeText, SEATS } from "../lib/game.js";
import { call, inOrder, messageOf, oneAtATime, patiently } from "../lib/http.js";
import { bindKeys, holdKeys } from "../lib/keys.js";
import { errorLine } from "../lib/widgets.js";
import { Review } from "./review.js";
import { drawGraph, Sheet } from "./sheet.js";
import { Moment } from "./tree.js";

const MOST_REDRAWS_OF_THE_GRAPH = 100;
const PLURALS = { inaccuracy: "inaccuracies", mistake: "mistakes", blunder: "blunders" };

/** @type {{start: Frame, line: import("./tree.js").LineJson, ending: string}} */
const { start, line, ending } = pageData();
const api = `/api/games/${game.name}`;
const root = new Moment(start, null, true);
root.grow(line, true);
const played = root.line;
let current = played[Number(new URLSearchParams(location.hash.slice(1)).get("ply"))] ?? root;

const say = errorLine(find("#message")).show;
const inTurn = inOrder();
const releaseKeys = holdKeys();
const { view, entry } = await playableBoard({
  move: (move) => tryMove(move),
  note: say,
  refused: () => say(current.legal ? "The game is over here." : "The moves are still loading."),
});
const sheet = new Sheet(root, goTo, line.comment);
const review = new Review(played, {
  current: () => current,
  judge: (message) => askPatiently("judge", message),
  judged: (moment) => {
    sheet.label(moment);
    if (review.isDone || review.count % Math.ceil(played.length / MOST_REDRAWS_OF_THE_GRAPH) === 0)
      markPly = drawGraph(played, goTo);
    if (current === moment || current === moment.parent) draw();
    else drawProgress();
  },
  refused: (error) => {
    say(`${messageOf(error)} Step to any move to go on with the review.`);
    drawProgress();
  },
});
let markPly = drawGraph(played, goTo);

/**
 * @param {string} what
 * @param {object} message
 */
async function askPatiently(what, message) {
  let said = "";
  const ask = () => call("POST", `${api}/${what}`, message);
  const answer = await patiently(ask, (words) => {
    said = words;
    say(words);
  });
  if (find("#message").textContent === said) say("");
  return answer;
}

/** @param {import("./tree.js").Grade} grade */
function gradeWords({ move, best, label, cost, better }) {
  if (!label && move === best) return [`${move} is the engine's choice too.`];
  if (!label) return [`${move} is fine. The engine would play ${best}.`];
  const turned = current === review.turningPoint ? ", where the game turned" : "";
  const heading = `${move} is ${label === "inaccuracy" ? "an" : "a"} ${label}${turned}. `;
  const advice = `${cost} Better was ${best}, as in ${better.slice(0, 7).join(" ")}.`;
  return [html("strong", { class: label }, heading), advice];
}

function drawVerdict() {
  const { grade, info } = current;
  const parts = grade ? [html("p", {}, ...gradeWords(grade))] : [];
  const now = info && `Now: ${info.standing}, with ${info.pv.slice(0, 8).join(" ")}`;
  if (now) parts.push(html("p", { class: "hint" }, now));
  if (find("#verdict").textContent !== parts.map((it) => it.textContent).join(""))
    find("#verdict").replaceChildren(...parts);
}

/** @param {Moment[]} flagged One side's. */
function tallyWords(flagged) {
  const counts = Object.entries(PLURALS).flatMap(([label, plural]) => {
    const { length } = flagged.filter((it) => it.grade?.label === label);
    return length ? `${length} ${length === 1 ? label : plural}` : [];
  });
  return counts.join(", ") || "No mistakes";
}

/** The board marks the move that the grade names in place of this one, or else the next move. */
function arrows() {
  const { grade, info } = current;
  if (grade && grade.best !== grade.move)
    return [{ move: grade.best, strength: 1, label: grade.label ? "better" : "also" }];
  return info ? [{ move: info.move, strength: 0.5, label: "next" }] : [];
}

function drawProgress() {
  const { count, flagged, isDone, isRefused } = review;
  const share = `${count} of ${played.length - 1}`;
  const progress = isRefused ? `Stopped at ${share}` : `Reviewing ${share}…`;
  for (const seat of [0, 1]) {
    const own = isDone ? flagged.filter((it) => it.frame.turn !== seat) : [];
    setText(`#tally-${seat}`, isDone ? tallyWords(own) : seat ? "" : progress);
  }
  button("turning-point").disabled = !isDone || !review.turningPoint;
  button("next-mistake").disabled = !flagged.length;
  markPly(current.ply);
  drawVerdict();
}

function draw() {
  const { frame, parent, info, grade, share } = current;
  view.show(frame, parent?.frame);
  view.setArrows(arrows());
  entry.offer(current.legal ?? []);
  const news = parent
    ? `${current.isInGame ? "" : "Side line: "}${game.players[1 - frame.turn]} played ${frame.last?.move}`
    : `${game.players[frame.turn]} to move`;
  const end = frame.outcome ? outcomeText(frame.outcome) : current.isInGame && ending;
  setText("#status", (!current.next && end) || news);
  drawEvaluation(view, share, info?.standing);
  drawProgress();
  button("show-better").disabled = !grade || grade.best === grade.move;
  button("to-game").hidden = current.isInGame;
  const retried = parent && (grade?.label || frame.outcome) ? parent : current;
  const query = new URLSearchParams({
    position: start.position,
    moves: retried.moves.join(" "),
    side: SEATS[retried.frame.turn],
  });
  setText("#try-again span", `Try again from here, as ${game.players[retried.frame.turn]}`);
  find("#try-again", HTMLAnchorElement).href = `/play/${game.name}?${query}`;
}

/** @param {Moment | null | undefined} moment */
function goTo(moment) {
  current = moment ?? current;
  const flipped = view.flipped ? "&flipped" : "";
  if (current.isInGame) history.replaceState(null, "", `#ply=${current.ply}${flipped}`);
  say("");
  draw();
  sheet.pointAt(current);
  fetchMoves().catch(say);
  review.goOn();
}

const fetchMoves = oneAtATime(async () => {
  const moment = current;
  moment.legal ??= (await askPatiently("position", moment.place)).legal;
  draw();
});

/**
 * @param {Moment} from
 * @param {string} move
 */
async function extend(from, move) {
  const known = from.legal?.find((it) => it.last.move === move);
  const place = { ...from.place, moves: [...from.place.moves, move] };
  return from.childFor(known ?? (await call("POST", `${api}/position`, place)).frame);
}

/**
 * @param {string} move
 * @returns {Promise<boolean>} Whether it was taken.
 */
function tryMove(move) {
  return inTurn(async () => {
    const from = current;
    const after = await extend(from, move).catch(say);
    if (after && current === from) goTo(after);
    return !!after;
  });
}

async function showBetter() {
  const from = current;
  if (!from.parent || !from.grade) return;
  const moments = [from.parent];
  for (const move of from.grade.better.slice(0, 10))
    moments.push(await extend(moments[moments.length - 1], move));
  sheet.pointAt(moments[moments.length - 1]);
  goTo(current === from ? moments[1] : current);
}

function nextMistake() {
  const flagged = review.flagged.toSorted((one, other) => one.ply - other.ply);
  return flagged.find((it) => it.ply > current.ply) ?? flagged[0];
}

async function copyLink() {
  const query = new URLSearchParams({
    position: start.position,
    moves: (current.line.at(-1) ?? current).moves.join(" "),
  });
  const link = `${location.origin}/games/${game.name}/view?${query}#ply=${current.ply}`;
  // Browsers offer the clipboard only to pages on localhost or HTTPS.
  if (!navigator.clipboard) return prompt("The link to this game:", link);
  await navigator.clipboard.writeText(link);
  say("The link is copied.");
}

/** @param {() => Moment | null | undefined} to */
const walk = (to) => () => inTurn(() => goTo(to()));

wireTable(entry, {
  walk: {
    start: walk(() => root),
    previous: walk(() => current.parent),
    next: walk(() => current.next),
    end: walk(() => played.at(-1)),
  },
  flipped: () => goTo(current),
  play: tryMove,
});
button("to-game").onclick = walk(() => current.lastInGame);
button("next-mistake").onclick = walk(nextMistake);
button("turning-point").onclick = walk(() => review.turningPoint);
button("show-better").onclick = once(showBetter, say);
button("copy-link").onclick = once(copyLink, say);
bindKeys({ m: walk(nextMistake) });
addEventListener("resize", () => {
  markPly = drawGraph(played, goTo);
  markPly(current.ply);
});
view.flip(location.hash.includes("flipped"));
goTo(current);
releaseKeys();
