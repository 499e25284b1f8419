// A recorded game: its review fills in move by move, and side lines can be tried at any point.

import { playableBoard } from "../boards/playable.js";
import { drawEvaluation, wireTable } from "../boards/table.js";
import { once } from "../lib/actions.js";
import { button, find, pageData, setText } from "../lib/dom.js";
import { game, outcomeText, SEATS } from "../lib/game.js";
import { call, inOrder, messageOf, oneAtATime, patiently } from "../lib/http.js";
import { bindButton, holdKeys } from "../lib/keys.js";
import { errorLine } from "../lib/widgets.js";
import { drawGrade, firstStep, KINDS } from "./grade-panel.js";
import { drawMistakes, inStudyOrder } from "./mistakes.js";
import { drawGraph, MoveList } from "./move-list.js";
import { Review } from "./review.js";
import { GameNode } from "./tree.js";

const MOST_REDRAWS_OF_THE_GRAPH = 100;
const PLURALS = {
  inaccuracy: "inaccuracies",
  mistake: "mistakes",
  blunder: "blunders",
  slip: "slips",
};

/** @type {{start: Frame, line: import("./tree.js").LineJson, ending: string} & import("./review.js").Stored} */
const { start, line, ending, ...stored } = pageData();
const api = `/api/games/${game.name}`;
const root = new GameNode(start, null, true);
root.grow(line, true);
const played = root.line;
let current = played[Number(new URLSearchParams(location.hash.slice(1)).get("ply"))] ?? root;
/** @type {import("./grade-panel.js").Variation | null} */
let variation = null;

const say = errorLine(find("#message")).show;
const enqueue = inOrder();
const releaseKeys = holdKeys();
const { view, entry } = await playableBoard({
  move: (move) => tryMove(move),
  note: say,
  refused: () => say(current.legal ? "The game is over here." : "The moves are still loading."),
});
const review = new Review(played, stored, {
  current: () => current,
  judge: (message) => askPatiently("judge", message),
  judged: (node) => {
    moveList.label(node);
    if (review.isDone || review.count % Math.ceil(played.length / MOST_REDRAWS_OF_THE_GRAPH) === 0)
      markPly = drawGraph(played, goTo);
    if (current === node || current === node.parent) draw();
    else drawProgress();
  },
  refused: (error) => {
    say(`${messageOf(error)} Step to any move to go on with the review.`);
    drawProgress();
  },
});
const moveList = new MoveList(root, goTo, line.comment);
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

/** @param {GameNode[]} flagged One side's. */
function tallyWords(flagged) {
  const counts = Object.entries(PLURALS).flatMap(([label, plural]) => {
    const { length } = flagged.filter((it) => (it.grade?.label ?? "slip") === label);
    return length ? `${length} ${length === 1 ? label : plural}` : [];
  });
  return counts.join(", ") || "No mistakes";
}

/** The board marks the move that the grade names in place of this one, or else the next move. */
function arrows() {
  const { grade, info } = current;
  if (variation) {
    const move = variation.graded.grade?.[variation.kind][variation.nodes.indexOf(current) + 1];
    return move ? [{ move, strength: 0.5, label: "next" }] : [];
  }
  if (grade && grade.best !== grade.move)
    return [
      { move: grade.best, strength: 1, label: grade.label || grade.slip ? "better" : "also" },
    ];
  return info ? [{ move: info.move, strength: 0.5, label: "next" }] : [];
}

function drawProgress() {
  const { count, toStudy: flagged, isDone, isRefused } = review;
  const share = `${count} of ${played.length - 1}`;
  const progress = isRefused ? `Stopped at ${share}` : `Reviewing ${share}…`;
  for (const seat of [0, 1]) {
    const made = isDone ? flagged.filter((it) => it.seat === seat) : [];
    setText(`#tally-${seat}`, isDone ? tallyWords(made) : seat ? "" : progress);
  }
  button("turning-point").disabled = !isDone || !review.turningPoint;
  button("next-mistake").disabled = !flagged.length;
  markPly(current.ply);
  drawMistakes(flagged, variation?.graded ?? current, goTo);
  drawGrade(current, variation, review.turningPoint);
  find("#practice").hidden = !review.canPractice;
}

function draw() {
  const { frame, parent, info, grade, share } = current;
  view.show(frame, parent?.frame);
  view.setArrows(arrows());
  entry.offer(current.legal ?? []);
  const kind = review.isGiven(current) ? "Given move: " : current.isInGame ? "" : "Side line: ";
  const news = parent
    ? `${kind}${game.players[current.seat]} played ${frame.last?.move}`
    : `${game.players[frame.turn]} to move`;
  const end = frame.outcome ? outcomeText(frame.outcome) : current.isInGame && ending;
  setText("#status", (!current.next && end) || news);
  drawEvaluation(view, share, info?.standing);
  drawProgress();
  const { opening } = current.isInGame ? played[played.length - 1] : current;
  setText("#opening", opening ? `Opening: ${opening}` : "");
  button("to-game").hidden = current.isInGame;
  const retried = parent && (grade?.label || frame.outcome) ? parent : current;
  const query = new URLSearchParams({
    ...stored.opponents[retried.frame.turn],
    position: start.position,
    moves: retried.moves.join(" "),
    side: SEATS[retried.frame.turn],
  });
  find("#try-again").hidden = Boolean(retried.frame.outcome);
  setText("#try-again span", `Try again from here, as ${game.players[retried.frame.turn]}`);
  find("#try-again", HTMLAnchorElement).href = `/play/${game.name}?${query}`;
}

/** @param {GameNode | null | undefined} node */
function goTo(node) {
  current = node ?? current;
  if (current === variation?.graded || !variation?.nodes.includes(current)) variation = null;
  const flipped = view.flipped ? "&flipped" : "";
  if (current.isInGame) history.replaceState(null, "", `#ply=${current.ply}${flipped}`);
  say("");
  draw();
  moveList.pointAt(current);
  fetchMoves().catch(say);
  review.goOn();
}

const fetchMoves = oneAtATime(async () => {
  const node = current;
  node.legal ??= (await askPatiently("position", node.place)).legal;
  draw();
});

/**
 * @param {GameNode} from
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
  return enqueue(async () => {
    const from = current;
    const after = await extend(from, move).catch(say);
    if (after && current === from) goTo(after);
    return !!after;
  });
}

/**
 * Go to a step of one of the grade's lines, which becomes a side line as far as that.
 * @param {import("./grade-panel.js").Kind} kind
 * @param {number} [step] Without it, the next one.
 */
async function follow(kind, step) {
  const [from, graded] = [current, variation?.graded ?? current];
  const nodes = variation?.kind === kind ? variation.nodes : [];
  const to = step ?? Math.max(nodes.indexOf(current) + 1, firstStep(kind));
  const moves = graded.grade?.[kind] ?? [];
  if (!graded.parent || to >= moves.length) return;
  while (nodes.length <= to)
    nodes.push(await extend(nodes.at(-1) ?? graded.parent, moves[nodes.length]));
  if (current !== from) return;
  variation = { graded, kind, nodes };
  goTo(nodes[to]);
}

function nextMistake() {
  const flagged = inStudyOrder(review.toStudy);
  return flagged[(flagged.indexOf(variation?.graded ?? current) + 1) % flagged.length];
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

/** @param {() => GameNode | null | undefined} to */
const walk = (to) => () => enqueue(() => goTo(to()));

/** @param {number} plies */
function walkBy(plies) {
  if (plies === 1) return variation ? follow(variation.kind).catch(say) : goTo(current.next);
  goTo(plies === -1 ? current.parent : played.at(plies < 0 ? 0 : -1));
}

wireTable(entry, {
  walk: (plies) => enqueue(() => walkBy(plies)),
  flipped: () => goTo(current),
  play: tryMove,
});
button("to-game").onclick = walk(() => current.lastInGame);
bindButton("next-mistake", "m", walk(nextMistake));
button("turning-point").onclick = walk(() => review.turningPoint);
for (const kind of KINDS) {
  button(`show-${kind}`).onclick = once(() => enqueue(() => follow(kind)), say);
  find(`#steps-${kind}`).onclick = ({ target }) =>
    target instanceof HTMLButtonElement &&
    enqueue(() => follow(kind, Number(target.value)).catch(say));
}
button("copy-link").onclick = once(copyLink, say);
addEventListener("resize", () => {
  markPly = drawGraph(played, goTo);
  markPly(current.ply);
});
view.flip(location.hash.includes("flipped"));
goTo(current);
releaseKeys();
