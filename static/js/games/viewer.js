// A recorded game: its review fills in move by move, and side lines can be tried at any point.

import { playableBoard } from "../boards/playable.js";
import { button, find, html, pageData, setText } from "../lib/dom.js";
import { outcomeText, verdictText } from "../lib/format.js";
import { call, messageOf, oneAtATime } from "../lib/http.js";
import { bindKeys } from "../lib/keys.js";
import { drawGraph, drawSheet, SIGNS } from "./sheet.js";
import { Moment } from "./tree.js";

/** @type {{game: GameFacts, start: Frame, line: import("./tree.js").LineJson}} */
const { game, start, line } = pageData();
const api = `/api/games/${game.name}`;
const root = new Moment(start, null, true);
root.grow(line, true);
const played = root.line;
let current = played[Number(new URLSearchParams(location.hash.slice(1)).get("ply"))] ?? root;

const say = (/** @type {string} */ text) => setText(find("#message"), text);
const { view, entry } = await playableBoard(game, { move: (move) => tryMove(move), note: say });
const placeOf = (/** @type {Moment} */ moment) => ({ start: start.position, moves: moment.moves });
const flagged = () => played.filter((it) => it.grade?.label);

/** The last of the worst mistakes: after it, the game did not turn again. */
function turningPoint() {
  return flagged().reduce(
    (/** @type {Moment | undefined} */ worst, it) =>
      (it.grade?.loss ?? 0) >= (worst?.grade?.loss ?? 0.1) ? it : worst,
    undefined,
  );
}

function drawVerdict() {
  const { grade, info, frame } = current;
  const parts = [];
  if (grade?.label) {
    const cost = grade.loss
      ? `It gives up ${Math.round(100 * grade.loss)} points of 100.`
      : "It allows a win at once.";
    const heading = html(
      "strong",
      { class: grade.label },
      `${grade.move} is ${grade.label === "inaccuracy" ? "an" : "a"} ${grade.label}${current === turningPoint() ? ", where the game turned" : ""}. `,
    );
    parts.push(
      html(
        "p",
        {},
        heading,
        `${cost} Better was ${grade.best}, as in ${grade.better.slice(0, 7).join(" ")}.`,
      ),
    );
  } else if (grade) {
    parts.push(
      html(
        "p",
        {},
        grade.move === grade.best
          ? `${grade.move} is the engine's choice too.`
          : `${grade.move} is fine. The engine would play ${grade.best}.`,
      ),
    );
  }
  if (info)
    parts.push(
      html(
        "p",
        { class: "hint" },
        `Now: ${verdictText(info, frame.turn, game.players)}, with ${info.pv.slice(0, 8).join(" ")}`,
      ),
    );
  if (find("#verdict").textContent !== parts.map((it) => it.textContent).join(""))
    find("#verdict").replaceChildren(...parts);
}

function draw() {
  const { frame, parent, info, grade, share } = current;
  view.show(frame, parent?.frame);
  view.setArrows(info ? [{ move: info.move, strength: 1 }] : []);
  entry.offer(current.legal ?? []);
  const mover = game.players[1 - frame.turn];
  setText(
    find("#status"),
    frame.outcome && !current.next
      ? outcomeText(frame.outcome, game.players)
      : parent
        ? `${current.isInGame ? "" : "Side line: "}${mover} played ${frame.last?.move}`
        : `${game.players[frame.turn]} to move`,
  );
  find("#evaluation div").style.height = `${100 * (share ?? 0.5)}%`;
  find("#evaluation").classList.toggle("flipped", view.flipped && view.art.travels);
  find("#evaluation").ariaLabel = info
    ? verdictText(info, frame.turn, game.players)
    : "No evaluation yet";
  drawVerdict();
  drawSheet(root, current, goTo, line.comment);
  drawGraph(played, current.ply, game.players, goTo);

  const reviewed = played.filter((it) => it.grade).length;
  const isDone = reviewed === played.length - 1;
  for (const seat of [0, 1]) {
    const own = flagged().filter((it) => it.frame.turn !== seat);
    const counts = Object.entries(SIGNS).map(
      ([label, sign]) => `${own.filter((it) => it.grade?.label === label).length} ${sign}`,
    );
    setText(
      find(`#tally-${seat}`),
      isDone ? counts.join(" · ") : seat ? "" : `Reviewing ${reviewed} of ${played.length - 1}…`,
    );
    find(`#tally-${seat}`).title = "Inaccuracies (?!), mistakes (?) and blunders (??)";
  }
  button("show-better").disabled = !grade || grade.best === grade.move;
  button("turning-point").disabled = !isDone || !turningPoint();
  button("next-mistake").disabled = !flagged().length;
  button("to-game").hidden = current.isInGame;
  const retried = parent && (grade?.label || frame.outcome) ? parent : current;
  const query = new URLSearchParams({
    position: start.position,
    moves: retried.moves.join(" "),
    side: ["first", "second"][retried.frame.turn],
  });
  setText(find("#try-again span"), `Try again from here, as ${game.players[retried.frame.turn]}`);
  find("#try-again", HTMLAnchorElement).href = `/play/${game.name}?${query}`;
}

/** @param {Moment | null | undefined} moment */
function goTo(moment) {
  current = moment ?? current;
  if (current.isInGame) history.replaceState(null, "", `#ply=${current.ply}`);
  say("");
  draw();
  const shown = find("#sheet").querySelector("[aria-current]");
  find("#sheet").scrollTo({ top: shown instanceof HTMLElement ? shown.offsetTop - 60 : 0 });
  fetchMoves();
  review();
}

const fetchMoves = oneAtATime(async () => {
  const moment = current;
  moment.legal ??= await call("POST", `${api}/position`, placeOf(moment)).then(
    (it) => it.legal,
    (error) => void say(messageOf(error)),
  );
  draw();
});

/** Judge what is on the board first, and then the rest of the game. */
const review = oneAtATime(async () => {
  while (true) {
    const ungraded = [current, ...played].find((it) => it.parent && !it.grade);
    const isBare =
      !current.info && !current.frame.outcome && !current.next?.isInGame && ungraded !== current;
    const position = isBare ? current : ungraded?.parent;
    if (!position) return;
    try {
      const answer = await call("POST", `${api}/judge`, {
        ...placeOf(position),
        move: isBare ? null : ungraded?.frame.last?.move,
      });
      position.info = answer.info;
      if (ungraded && !isBare) ungraded.grade = answer.grade;
    } catch (error) {
      return say(messageOf(error));
    }
    draw();
  }
});

/**
 * @param {Moment} from
 * @param {string} move
 */
async function extend(from, move) {
  const known = from.legal?.find((it) => it.last.move === move);
  return from.childFor(
    known ??
      (
        await call("POST", `${api}/position`, {
          start: start.position,
          moves: [...from.moves, move],
        })
      ).frame,
  );
}

/** @param {string} move */
function tryMove(move) {
  extend(current, move).then(goTo, (error) => say(messageOf(error)));
}

async function showBetter() {
  const { parent, grade } = current;
  if (!parent || !grade) return;
  const moments = [parent];
  for (const move of grade.better.slice(0, 10))
    moments.push(await extend(moments[moments.length - 1], move));
  goTo(moments[1]);
}

/** @type {Record<string, () => unknown>} */
const actions = {
  "to-start": () => goTo(root),
  "to-previous": () => goTo(current.parent),
  "to-next": () => goTo(current.next),
  "to-end": () => goTo(played.at(-1)),
  "to-game": () =>
    goTo(played.findLast((it) => it.moves.every((move, index) => current.moves[index] === move))),
  "next-mistake": () => goTo(flagged().find((it) => it.ply > current.ply) ?? flagged()[0]),
  "turning-point": () => goTo(turningPoint()),
  "show-better": showBetter,
  flip: () => {
    view.flip(!view.flipped);
    draw();
  },
  "copy-link": async () => {
    const query = new URLSearchParams({
      position: start.position,
      moves: (current.line.at(-1) ?? current).moves.join(" "),
    });
    const link = `${location.origin}/games/${game.name}/view?${query}#ply=${current.ply}`;
    // Browsers offer the clipboard only to pages on localhost or HTTPS.
    if (!navigator.clipboard) return prompt("The link to this game:", link);
    await navigator.clipboard.writeText(link);
    say("The link is copied.");
  },
};
for (const [name, action] of Object.entries(actions)) button(name).onclick = () => void action();
bindKeys({
  Home: actions["to-start"],
  ArrowLeft: actions["to-previous"],
  ArrowRight: actions["to-next"],
  End: actions["to-end"],
  f: actions.flip,
  m: actions["next-mistake"],
  b: () => view.element.focus(),
});
find("#typed-move").onsubmit = (event) => {
  event.preventDefault();
  const input = find("#typed-move input", HTMLInputElement);
  tryMove(input.value);
  input.value = "";
};
addEventListener("resize", draw);
view.flip(view.art.travels && location.hash.includes("flipped"));
goTo(current);
