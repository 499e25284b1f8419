import { find, html, prefersStillness, setText } from "../lib/dom.js";
import { compact, count, duration, percent, signed } from "../lib/format.js";
import { game, verdictText } from "../lib/game.js";
import { algorithmFacts } from "./algorithms.js";
import { drawLine, previewLines } from "./lines.js";

const MILLISECONDS_PER_ROW = 45;
const SOURCES = {
  search: "Search",
  solver: "Solver",
  book: "Opening book",
  table: "Endgame table",
};

/** Shows a search. Depths that took microseconds appear one by one, with their true figures. */
export class ThinkingPanel {
  #panel = find("#thinking");
  #depthRows = find("#depth-rows");
  #searchId = "";
  #topMoves = "";
  #rowsShown = 0;
  #isPacing = false;

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.session = session;
    previewLines(this.#panel, session);
  }

  draw() {
    const { thought } = this.session;
    if ((thought?.id ?? "") !== this.#searchId) {
      this.#searchId = thought?.id ?? "";
      this.#rowsShown = 0;
      this.#depthRows.replaceChildren();
    }
    const isBusy = ["compiling", "waiting", "searching"].includes(thought?.stage ?? "");
    this.#panel.classList.toggle("busy", isBusy);
    const kind = algorithmFacts(thought?.algorithm).is_monte_carlo ? "visits" : "depths";
    this.#panel.dataset.kind = thought?.info ? kind : "none";
    setText("#thinking-caption", this.#caption(thought));
    setText("#thinking-source", thought?.info ? SOURCES[thought.info.source] : "");
    if (!thought?.info) return this.#drawCounters(null, 0);

    this.#drawDepths(thought, thought.info);
    this.#drawVisits(thought, thought.info);
    this.#drawTopMoves(thought, thought.info);
    const paced =
      this.#rowsShown < thought.depths.length ? thought.depths[this.#rowsShown - 1] : null;
    this.#drawCounters(paced ?? thought.info, thought.turn);
  }

  /** @param {Thought | null} thought */
  #caption(thought) {
    if (!thought) return "The engine's search will show here as it runs.";
    if (thought.stage === "compiling") return "Compiling the engine. This happens only once.";
    if (thought.stage === "waiting") return "Waiting for a free core…";
    if (thought.stage === "failed") return "The engine cannot search.";
    const [name, player] = [algorithmFacts(thought.algorithm).title, game.players[thought.turn]];
    if (thought.stage === "stopped") return `${name} was paused, searching for ${player}`;
    if (thought.purpose === "analysis") return `Analysis at ply ${thought.ply}, ${player} to move`;
    return thought.stage === "done"
      ? `${name} chose ${thought.info?.move} for ${player}`
      : `${name} is searching for ${player}`;
  }

  /**
   * @param {Info | null} info
   * @param {number} turn
   */
  #drawCounters(info, turn) {
    const texts = info && {
      verdict: verdictText(info, turn),
      depth: `${info.depth}`,
      rollouts: count(info.rollouts),
      nodes: count(info.nodes),
      time: duration(info.seconds),
    };
    for (const name of /** @type {const} */ (["verdict", "depth", "rollouts", "nodes", "time"])) {
      setText(`#thinking-${name}`, texts?.[name] ?? "–");
    }
    drawLine(find("#thinking-pv"), info?.pv ?? [], true);
  }

  /**
   * @param {Thought} thought
   * @param {Info} live
   */
  #drawDepths({ depths, turn, stage }, live) {
    this.#depthRows.querySelector(".in-progress")?.remove();
    while (this.#rowsShown < depths.length && !this.#isPacing) {
      const info = depths[this.#rowsShown++];
      const [label, score, line] = info.solver_range
        ? ["solver", "", lineCell(solverText(info.solver_range))]
        : [`${info.depth}`, scoreText(info, turn), drawLine(lineCell(), info.pv)];
      this.#depthRows.prepend(row(label, score, compact(info.nodes), duration(info.seconds), line));
      this.#pace();
    }
    if (stage === "searching" && this.#rowsShown === depths.length) {
      const [label, doing] = live.solver_range
        ? ["solver", solverText(live.solver_range)]
        : [`${live.depth + 1}`, "searching"];
      const next = row(label, "…", compact(live.nodes), duration(live.seconds), lineCell(doing));
      next.className = "in-progress";
      this.#depthRows.prepend(next);
    }
  }

  /**
   * @param {Thought} thought
   * @param {Info} info
   */
  #drawTopMoves({ turn, id }, { candidates, table_hits, table_cuts }) {
    const table = find("#top-moves");
    const exact = candidates.filter((it) => it.bound === "exact");
    const contents = JSON.stringify([id, exact]);
    table.hidden = exact.length < 2;
    if (contents !== this.#topMoves) {
      this.#topMoves = contents;
      const rows = exact.map((it) =>
        row(it.move, scoreText(it, turn), drawLine(lineCell(), it.pv)),
      );
      find("tbody", HTMLElement, table).replaceChildren(...rows);
    }
    find("#table-counts").hidden = !table_hits;
    setText("#table-counts > :last-child", `${count(table_hits)} hits, ${count(table_cuts)} cuts`);
  }

  #pace() {
    if (prefersStillness() || document.hidden) return;
    this.#isPacing = true;
    const backlog = (this.session.thought?.depths.length ?? 0) - this.#rowsShown;
    setTimeout(
      () => {
        this.#isPacing = false;
        this.draw();
      },
      MILLISECONDS_PER_ROW / Math.max(1, backlog / 12),
    );
  }

  /**
   * @param {Thought} thought
   * @param {Info} info
   */
  #drawVisits({ turn }, { candidates }) {
    const visited = candidates.filter((it) => it.visits !== null);
    const most = Math.max(1, ...visited.map((it) => it.visits ?? 0));
    const rows = visited.map((each) => {
      const bar = html("div", { class: "bar" }, count(each.visits ?? 0));
      bar.style.setProperty("--share", `${(100 * (each.visits ?? 0)) / most}%`);
      const rate = each.proven ? verdictText(each, turn) : percent(each.chance ?? 0.5);
      return row(
        drawLine(lineCell(), [each.move]),
        html("td", {}, bar),
        ...(each.prior === null ? [] : [percent(each.prior)]),
        rate,
      );
    });
    find("#prior-heading").hidden = visited.every((it) => it.prior === null);
    find("#visit-rows").replaceChildren(...rows);
  }
}

/**
 * From the first player's view.
 * @param {Verdict} verdict
 * @param {number} turn
 */
function scoreText(verdict, turn) {
  if (verdict.proven) return verdictText(verdict, turn);
  return signed((turn ? -1 : 1) * (verdict.score ?? 0));
}

/** @param {(string | HTMLElement)[]} cells */
function row(...cells) {
  return html("tr", {}, ...cells.map((it) => (typeof it === "string" ? html("td", {}, it) : it)));
}

function lineCell(text = "") {
  return html("td", { class: "line" }, text);
}

/** @param {[number, number]} range */
function solverText([low, high]) {
  return low === high ? "best move solved" : `${high - low + 1} outcomes still possible`;
}
