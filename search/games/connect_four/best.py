"""`best` for Connect Four: the solver, with a search to fall back on if its time runs out."""

import contextlib
from dataclasses import replace

from search.engine.branches import Effort
from search.engine.info import CHANCE_WHEN_PROVEN, Candidate, Info, proven_by
from search.engine.runners.base import Runner, Task
from search.engine.runners.deepening import DeepeningRunner
from search.engine.runners.depth_first import table_bytes
from search.engine.runners.memory import Memory
from search.engine.runners.variety import varied
from search.games.connect_four.notation import read_move
from search.games.connect_four.position import ConnectFourPosition
from search.games.connect_four.solver.book import BOOK_PLY
from search.games.connect_four.solver.ranking import (
    Option,
    OutOfBudgetError,
    Prover,
    options_of,
    plies_left,
)
from search.games.connect_four.solver.table import SOLVER_TABLE_BYTES, SolverTable
from search.native import clock

FIRST_LOOK_NODES = 20_000
SOLVER_SHARE = 0.85
NODES_FOR_LINES = 300_000
"""A perfect line is only shown as far as this much more work can follow it."""


class BestConnectFour(Runner):
    def __init__(self, task: Task) -> None:
        super().__init__(task)
        self._root: ConnectFourPosition = task.board.state
        # A glance first, so that a stop at any moment gets a sensible move.
        nodes = min(FIRST_LOOK_NODES, max((task.settings.nodes or 10**9) // 10, 1))
        limits = {"nodes": nodes, "threads": 1, "table_size": None}
        glance = replace(task, settings=task.settings.model_copy(update=limits), memory=Memory())
        self._glance = self._search = DeepeningRunner(glance)
        self._solver_stages: list[Info] = []
        self._options = options_of(self._root)
        self._known: list[Option] = []
        self._lines: dict[int, list[int]] = {}

    def run(self) -> None:
        task = self.task
        self._search.run()
        size = min(table_bytes(task.settings, SOLVER_TABLE_BYTES), task.most_bytes)
        with (
            task.memory.lend("solver", task.board, lambda: SolverTable(size)) as table,
            contextlib.suppress(OutOfBudgetError),
        ):
            book, threads = task.settings.book, task.settings.threads
            self._solve(Prover(table, book, threads, task.control, self._solver_nodes()))
        if not (self._is_decided() or task.control.has_ended or self._has_glance_sufficed()):
            self._search = DeepeningRunner(task)
            self._search.run()

    def _has_glance_sufficed(self) -> bool:
        """Whether it reached the depth limit, so that a search would only repeat it."""
        return self._glance.findings().depth == self.task.settings.depth

    def _solver_nodes(self) -> int | None:
        settings = self.task.settings
        limits = [int(SOLVER_SHARE * settings.nodes) + 1] if settings.nodes else []
        # The solver has no depth. It gets about the work that a search of that depth would take.
        limits += [1000 * 2 ** min(settings.depth, 40)] if settings.depth else []
        return min(limits, default=None)

    def _solve(self, solver: Prover) -> None:
        control, lines = self.task.control, self.task.settings.exact_lines
        solver.context.deadline = clock() + int(SOLVER_SHARE * (control.deadline - clock()))
        first, glanced = read_move(self._root, self._glance.findings().move), control.nodes
        self._options.sort(key=lambda option: option.move != first)
        for _ in solver.rank(self._root, self._options, lines):
            self._known = [Option(it.move, it.low, it.high) for it in self._options]
            is_slow = glanced + solver.nodes > 2 * FIRST_LOOK_NODES or not solver.context.nodes
            if is_slow and all(it.solver_range != _span(self._known) for it in self._solver_stages):
                info = self.findings().changed(nodes=control.nodes, seconds=control.seconds())
                self._solver_stages = [*self._solver_stages, info]
        context, shown = solver.context, self._options[:lines]
        limit = context.node_limit
        for option in shown if self.task.wants_lines else ():
            context.node_limit = min(limit, context.nodes + NODES_FOR_LINES // len(shown))
            context.interrupted = False
            line, before = self._lines.setdefault(option.move, []), solver.nodes
            with contextlib.suppress(OutOfBudgetError):
                for move in solver.line(self._root, option):
                    line.append(move)
            option.nodes += solver.nodes - before

    def _is_decided(self) -> bool:
        """Whether the solver's move is known to get the best result, if not the quickest."""
        known = self._known
        return bool(known) and _result(known[0].low) == _result(max(it.high for it in known))

    def findings(self) -> Info:
        searches = dict.fromkeys([self._search, self._glance])
        searched = max((it.findings() for it in searches), key=lambda it: it.depth)
        known = self._known
        if not known:
            return searched
        span = _span(known)
        worse = [it.move for it in known if _result(it.high) < _result(span[0])]
        is_safe = span[0] >= 0 and not searched.proven
        if not (self._is_decided() or is_safe or read_move(self._root, searched.move) in worse):
            return searched.changed(solver_range=span)

        candidates = [self._candidate(option) for option in known]
        is_book = self.task.settings.book and self._root.ply < BOOK_PLY
        source = "book" if is_book else "solver"
        info = Info.led_by(candidates, source=source, solver_range=span, seed=self.task.seed)
        if span[0] == span[1]:
            return varied(info.changed(depth=plies_left(span[0], self._root.ply)), self.task)
        info = info.changed(depth=searched.depth, plies=None)
        if self._is_decided():
            proven = proven_by(span[0])
            return info.changed(proven=proven, chance=CHANCE_WHEN_PROVEN[proven], score=None)
        chance, score = max(searched.chance, 0.5), max(searched.score or 0.0, 0.0)
        return info.changed(proven=None, chance=chance, score=score)

    def effort(self, depth: int | None) -> Effort:
        """The glance's, then the solver's, then that of any search that it fell back on."""
        if depth and depth <= len(self._glance.milestones(0)):
            return self._glance.effort(depth)
        solved = Effort({(it.move,): it.nodes for it in list(self._options)})
        later = self._search.effort(depth) if self._search is not self._glance else Effort()
        return self._glance.effort(None) + solved + later

    def milestones(self, start: int) -> list[Info]:
        # The latest first, so that none of them can grow after a later one has been read.
        search, solved, glanced = self._search, self._solver_stages, self._glance.milestones(0)
        later = [] if search is self._glance else search.milestones(len(glanced))
        return [it.changed(final=False) for it in (*glanced, *solved, *later)][start:]

    def _candidate(self, option: Option) -> Candidate:
        pv = self.task.board.line(self._lines.get(option.move) or [option.move])
        if _result(option.low) != _result(option.high):
            return Candidate(move=pv[0], pv=pv)
        plies = plies_left(option.low, self._root.ply) if option.is_exact else None
        return Candidate.proving(pv, option.low, plies, "exact" if option.is_exact else "upper")


def _span(ranked: list[Option]) -> tuple[int, int]:
    return ranked[0].low, max(option.high for option in ranked)


def _result(score: int) -> int:
    return (score > 0) - (score < 0)
