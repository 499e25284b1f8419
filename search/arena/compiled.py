"""Whole games inside one kernel. At a thousand nodes a move, Python would take most of the time."""

from collections.abc import Iterator
from typing import Any

from search.algorithms.budget import NODES_BETWEEN_CHECKS
from search.algorithms.context import Context
from search.algorithms.deepening import Deepening, deepen
from search.algorithms.oracle import Oracle
from search.algorithms.path import ROOT
from search.algorithms.root import Iteration, Searcher
from search.algorithms.table import Table, new_table
from search.arena.openings import Opening
from search.board import Board
from search.engine import Engine
from search.games.protocol import Position
from search.native import Array, Buffer, inline, integers, kernel
from search.runners.control import Control
from search.runners.depth_first import configure, new_plan, new_searcher, table_bytes

MAX_GAME_PLIES = 20_000
"""The draw rules end every game sooner."""

Seat = tuple[Searcher, Table, Deepening, Context]


def can_compile(first: Engine, second: Engine) -> bool:
    """Whether the kernel can play these two. Each other pairing would need compiling too."""
    return first.settings.algorithm == second.settings.algorithm in ("alphabeta", "pvs") and all(
        it.settings.seconds is None and it.settings.threads == 1 for it in (first, second)
    )


class CompiledGames:
    """Plays exactly the moves that the two engines would."""

    def __init__(
        self, game: str, first: Engine, second: Engine, oracle: Oracle | None = None
    ) -> None:
        self._start = Board(game).state
        self._seats = [self._seat(game, engine, oracle) for engine in (first, second)]
        self._results = Iteration.sparse_array(
            1 + max(int(seat[2].max_depth) for seat in self._seats)
        )
        self._moves, self._keys, self.scores = (integers(MAX_GAME_PLIES) for _ in range(3))

    @staticmethod
    def _seat(game: str, engine: Engine, oracle: Oracle | None) -> Seat:
        settings = engine.settings
        table = new_table(table_bytes(settings))
        context = configure(
            Control().new_budget(Context, settings.nodes), settings, engine.weights(game)
        )
        return new_searcher(settings, game, table, oracle), table, new_plan(settings), context

    def play(
        self, opening: Opening, swapped: bool = False, patience: int = MAX_GAME_PLIES
    ) -> tuple[Buffer, int | None]:
        """The game's moves, and which color won. `scores` then has each move's search score.

        The game is given up as drawn after `patience` reversible plies in a row.
        """
        plies, winner = self._advance(self._open(opening), MAX_GAME_PLIES, swapped, patience)
        return self._moves[:plies], None if winner < 0 else winner

    def play_slowly(self, opening: Opening, swapped: bool, patience: int) -> Iterator[int]:
        """Yield the game's moves one by one, so that `reweigh` can be called between them."""
        done = self._open(opening)
        yield from opening
        while self._advance(done, done + 1, swapped, patience)[0] > done:
            yield int(self._moves[done])
            done += 1

    def reseed(self, player: int, seed: int) -> None:
        self._seats[player][3].noise_seed = seed

    def reweigh(self, player: int, weights: Any) -> None:
        context: Any = self._seats[player][3]
        context.weights[: len(weights)] = (100 * weights).round()

    def _open(self, opening: Opening) -> int:
        for ply, move in enumerate(opening):
            self._moves[ply] = move
        return len(opening)

    def _advance(self, done: int, until: int, swapped: bool, patience: int) -> tuple[int, int]:
        seats: Any = tuple(self._seats[::-1] if swapped else self._seats)
        moves = self._moves[:until]
        return _play(
            self._start, done, patience, seats, self._results, moves, self._keys, self.scores
        )


@kernel
def _play(
    position: Position,
    opening_plies: int,
    patience: int,
    seats: tuple[Seat, Seat],
    results: Array[Iteration],
    moves: Buffer,
    keys: Buffer,
    scores: Buffer,
) -> tuple[int, int]:
    for ply in range(len(moves)):
        searcher, table, plan, context = seats[position.side_to_move()]
        keys[ply] = position.key()
        for back in range(position.reversible_plies() + 1):
            context.keys[ROOT - back] = keys[ply - back]
        if context.is_finished(position, 0) or position.reversible_plies() >= patience:
            return ply, 1 - position.side_to_move() if position.is_lost() else -1
        if ply >= opening_plies:
            _begin_search(table, context, plan.is_selective and ply >= opening_plies + 2)
            plan.completed[0] = 0
            moves[ply] = deepen(searcher, position, plan, context, results)
            scores[ply] = results[plan.completed[0]].best_score()
        position = position.play(moves[ply])
    return len(moves), -1


@inline
def _begin_search(table: Table, context: Context, keeps_table: bool) -> None:
    context.nodes, context.interrupted = 0, False
    context.next_check = min(NODES_BETWEEN_CHECKS, context.node_limit + 1)
    context.forget_cuts()
    for index in range(0 if keeps_table else len(table.words)):
        table.words[index] = 0
    table.age()
