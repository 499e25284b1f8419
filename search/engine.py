"""The engine: settings in, moves out."""

import secrets
from collections.abc import Generator
from dataclasses import replace
from functools import cache, partial
from numbers import Integral
from typing import Any

from search.algorithms.network import Network
from search.algorithms.path import Path
from search.algorithms.perft import count_leaves
from search.algorithms.scores import MAX_DEPTH
from search.board import Board
from search.errors import GameOverError, SettingError, quoted
from search.evaluation.files import load_weights
from search.evaluation.networks import load_network, untrained_network
from search.evaluation.weights import Weights, presets
from search.info import Info
from search.levels import level_settings
from search.runners.base import Runner, Task
from search.runners.best_checkers import BestCheckers
from search.runners.best_connect_four import BestConnectFour
from search.runners.control import Control
from search.runners.deepening import DeepeningRunner
from search.runners.depth_first import MIB
from search.runners.memory import Memory
from search.runners.monte_carlo import MonteCarloRunner
from search.running import Search
from search.settings import Settings

_BEST: dict[str, type[Runner]] = {"connect-four": BestConnectFour, "checkers": BestCheckers}


def _runner(task: Task) -> Runner:
    if task.settings.algorithm == "best":
        return _BEST.get(task.board.game.name, DeepeningRunner)(task)
    return (
        MonteCarloRunner(task)
        if task.settings.algorithm in ("mcts", "puct")
        else DeepeningRunner(task)
    )


class Engine:
    """Searches any game with one set of settings: `Engine(algorithm="alphabeta", depth=8)`."""

    def __init__(self, /, **settings: Any) -> None:
        self.settings = Settings.of(settings)
        self._weights: dict[str, Weights] = {}
        self._networks: dict[str, Network] = {}
        self._memory = Memory()

    def settings_for(self, game: str) -> Settings:
        """The settings with any level spelled out. Those given beside a level take precedence."""
        if not self.settings.level:
            return self.settings
        return Settings.of(
            level_settings(game, self.settings.level) | self.settings.given() | {"level": None}
        )

    def weights(self, game: str) -> Weights:
        """The weights that this engine uses for `game`. A file is read once."""
        if game not in self._weights:
            self._weights[game] = load_weights(self.settings_for(game).weights, game)
        return self._weights[game]

    def network(self, game: str) -> Network | None:
        if self.settings.algorithm == "puct" and game not in self._networks:
            self._networks[game] = load_network(self.settings.network, game)
        return self._networks.get(game)

    def start(self, board: Board, most_mib: int | None = None) -> Search:
        """Begin searching `board` on another thread.

        With `most_mib`, no table is larger than that, and none is kept for the next move.
        """
        task = self.task(board)
        if most_mib:
            task = replace(task, most_bytes=most_mib * MIB, memory=Memory())
        return Search(_runner(task))

    def task(self, board: Board) -> Task:
        """Settle all that a search of `board` needs, and start its clock."""
        if not isinstance(board, Board):
            raise TypeError(f"An engine searches a Board, not {quoted(board)}.")
        if board.outcome:
            raise GameOverError(f"The game is over ({board.outcome.reason}), so there is no move.")
        game = board.game.name
        settings = self.settings_for(game)
        seed = secrets.randbelow(2**32) if settings.seed is None else settings.seed
        weights = self.weights(game)
        network = self.network(game)
        compile_kernels(game, settings.algorithm)
        # A level keeps no table, so that it plays the same after a restart and on a busy server.
        memory = Memory() if self.settings.level else self._memory
        return Task(board, settings, weights, seed, Control(settings.seconds), memory, network)

    def analyze(self, board: Board) -> Generator[Info, None, None]:
        """Yield an Info as the search goes on. Closing the iterator stops the search."""
        search = self.start(board)
        try:
            yield from search
        finally:
            search.stop()

    def choose(self, board: Board) -> Info:
        """Search `board`, and return the last Info."""
        search = self.start(board)
        try:
            return search.result()
        finally:
            search.stop()

    def __repr__(self) -> str:
        given = ", ".join(f"{name}={value!r}" for name, value in self.settings.given().items())
        return f"Engine({given})"


@cache
def compile_kernels(game: str, algorithm: str) -> None:
    """Compile or load an algorithm for a game, so that no search's clock has to run meanwhile."""
    settings = Settings.of(
        {"algorithm": algorithm, "nodes": 100} | ({"book": False} if algorithm == "best" else {})
    )
    network = untrained_network(game, 8, 8, 0) if algorithm == "puct" else None
    _runner(
        Task(Board(game), settings, presets(game)["default"], 0, Control(), network=network)
    ).run()


def perft(board: Board, depth: int) -> int:
    """The number of lines of exactly `depth` plies from `board`, ignoring the draw rules."""
    if isinstance(depth, bool) or not isinstance(depth, Integral) or not 0 <= depth <= MAX_DEPTH:
        raise SettingError(
            f"depth must be a whole number from 0 to {MAX_DEPTH}, not {quoted(depth)}."
        )
    control = Control()
    return control.run(partial(count_leaves, board.state, int(depth), control.new_budget(Path)))
