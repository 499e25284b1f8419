"""Finds exact Connect Four scores, by asking the solver's kernel one target after another."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from search.core.position import legal_moves
from search.engine.runners.control import Control
from search.games.connect_four.bitboard import CELLS, winning_cells
from search.games.connect_four.position import ConnectFourPosition
from search.games.connect_four.solver.book import opening_book
from search.games.connect_four.solver.moves import SolverContext, win_score
from search.games.connect_four.solver.proof import immediate_score, prove
from search.games.connect_four.solver.table import SolverTable
from search.native import plain

QUICK_WIN_NODES = 300
"""Looking for a quick win on either side is cheap, and ends most lopsided positions. Past this
many nodes it is better to ask who wins at all, and then how soon."""
NODES_BEFORE_THREADS = 20_000


class OutOfBudgetError(Exception):
    """The solver was stopped, or reached a limit."""


@dataclass
class Option:
    """A move, and what is known so far of the score for playing it."""

    move: int
    low: int
    high: int
    nodes: int = 0
    """The work spent on it."""

    @property
    def is_exact(self) -> bool:
        return self.low == self.high


def plies_left(score: int, ply: int) -> int:
    """How long the game goes on with best play, from a position with `ply` stones."""
    if score == 0:
        return CELLS - ply
    return 2 * (win_score(ply) - score) + 1 if score > 0 else 2 * (win_score(ply + 1) + score) + 2


def options_of(position: ConnectFourPosition) -> list[Option]:
    worst, best = -win_score(position.ply + 1), win_score(position.ply)
    moves = sorted(legal_moves(position), key=position.move_order_score, reverse=True)
    wins = winning_cells(position.own, position.own | position.other)
    return [
        Option(move, best, best) if move & wins else Option(move, worst, max(best - 1, 0))
        for move in moves
    ]


class Prover:
    def __init__(
        self, table: SolverTable, book: bool, threads: int, control: Control,
        nodes: int | None = None,
    ) -> None:  # fmt: skip
        self._table = table  # The contexts have only its address.
        self._control, self._prove = control, control.runnable(prove)
        records = [
            control.new_budget(SolverContext, nodes and nodes // threads) for _ in range(threads)
        ]
        self._main, *self._helpers = records
        self._histories: list[Any] = [
            part for it in records for part in (it.successes, it.last_cells)
        ]
        # Python reads a plain view's fields many times as fast as a record's.
        self._contexts: list[SolverContext] = [plain(it) for it in records]
        self.context = self._contexts[0]
        for thread, context in enumerate(self._contexts):
            table.open_for(context, thread)
            context.book, context.book_records = opening_book() if book else (0, 0)
            context.is_shared, context.next_check = thread > 0, 0

    @property
    def nodes(self) -> int:
        return sum(context.nodes for context in self._contexts)

    def restart(self) -> None:
        """Forget the history, and count nodes from 0 again, so that the whole limit is left."""
        for part in self._histories:
            part.fill(0)
        for context in self._contexts:
            context.nodes, context.next_check, context.interrupted = 0, 0, False

    def score(self, position: ConnectFourPosition) -> int:
        """The exact score of a position that is not yet won."""
        if (score := immediate_score(*position)) is not None:
            return score
        low, high = -win_score(position.ply + 3), win_score(position.ply + 2)
        began = self.context.nodes
        while low < high:
            target = _next_target(low, high, self.context.nodes - began)
            bound = self._search(position, target)
            low, high = (bound, high) if bound >= target else (low, bound)
        return low

    def rank(
        self, position: ConnectFourPosition, options: list[Option], wanted: int
    ) -> Iterator[None]:
        """Narrow `options` until the first `wanted` are the best and exact. Yields at each step."""
        for place in range(min(wanted, len(options))):
            began = self.context.nodes
            while True:
                options[place:] = sorted(options[place:], key=lambda option: -option.low)
                low, high = options[place].low, max(option.high for option in options[place:])
                yield
                if low == high:
                    break
                target = _next_target(low, high, self.context.nodes - began)
                self._find(position, options[place:], target)

    def line(self, position: ConnectFourPosition, option: Option) -> Iterator[int]:
        """The moves of a game that is played perfectly from an exact `option` on."""
        while True:
            yield option.move
            position = position.play(option.move)
            if position.is_lost() or position.is_drawn():
                return
            found = self._find(position, options_of(position), -option.low)
            assert found, "an exact score has a move that reaches it"
            option = found

    def _find(
        self, position: ConnectFourPosition, options: list[Option], target: int
    ) -> Option | None:
        """The first option that reaches `target`."""
        for option in options:
            if option.low < target <= option.high:
                before = self.nodes
                try:
                    bound = -self._probe(position.play(option.move), 1 - target)
                finally:
                    option.nodes += self.nodes - before
                option.low, option.high = (
                    (bound, option.high) if bound >= target else (option.low, bound)
                )
            if option.low >= target:
                return option
        return None

    def _probe(self, position: ConnectFourPosition, target: int) -> int:
        score = immediate_score(*position)
        return self._search(position, target) if score is None else score

    def _search(self, position: ConnectFourPosition, target: int) -> int:
        own, other, ply = position
        threats = winning_cells(other, own | other)

        def work(context: SolverContext) -> int:
            return self._prove(own, other, threats, ply, target, context)

        bound = self._shared(work) if self._helpers else work(self._main)
        if self.context.interrupted:
            raise OutOfBudgetError
        return bound

    def _shared(self, work: Callable[[SolverContext], int]) -> int:
        """Try alone first, since most questions take less time than starting a thread would."""
        context, limit = self.context, self.context.node_limit
        context.node_limit = min(limit, context.nodes + NODES_BEFORE_THREADS)
        try:
            bound = work(self._main)
            if not context.interrupted or context.nodes >= limit:
                return bound
            context.node_limit, context.next_check = limit, 0
            context.is_shared, context.interrupted = True, False
            with self._control.helpers(work, self._helpers):
                return work(self._main)
        finally:
            context.node_limit, context.is_shared = limit, False


def _next_target(low: int, high: int, nodes_spent: int) -> int:
    if low < 0 < high and nodes_spent < QUICK_WIN_NODES:
        return max(high - 2, 1) if high >= -low else min(low + 3, 0)
    # Outward from a draw: most games that are not won quickly are won late.
    return low + 1 if low >= 0 else min(high, 1)
