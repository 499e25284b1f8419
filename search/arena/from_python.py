"""`search.match`: a match in this process, so that players may be a notebook's functions."""

import secrets
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, TypeVar

from search.arena.match import MAX_GAMES, Match, Score
from search.arena.players import QUICK_SECONDS, Player, read_player
from search.arena.statistics import Estimate, estimate
from search.core.errors import SettingError, described
from search.core.game import find_game
from search.engine.board import Board
from search.engine.engine import Engine
from search.engine.settings import Settings, read_count
from search.own.errors import name_of

T = TypeVar("T")

Entrant = Engine | str | Path | Callable[[Board, float], Any]


@dataclass(frozen=True, repr=False)
class MatchResult:
    """For the first player. After a clean sweep, `elo` is a `bound` and `error` is None."""

    wins: int
    draws: int
    losses: int
    elo: float
    error: float | None
    bound: Literal["lower", "upper"] | None
    seed: int
    forfeits: list[str]
    """Who forfeited and why, for each game that ended so."""
    games: list[list[str]]
    """The moves of each game. The first player has the first color in every other one."""

    def __repr__(self) -> str:
        found = Estimate(self.elo, self.error, self.bound)
        result = f"{self.wins} wins, {self.draws} draws, {self.losses} losses: {found}"
        if self.forfeits:
            result += f"\n{self.forfeits[0]}. In all, {len(self.forfeits)} games were forfeited."
        return result


class _Here:
    count = 1

    def run(self, tasks: Iterable[Callable[[], T]]) -> Iterator[T]:
        return (task() for task in tasks)


def match(
    game: str, first: Entrant, second: Entrant, games: int = 100, seed: int | None = None
) -> MatchResult:
    """Play `games`, rounded up to whole pairs.

    A player is an Engine, a description such as "level=3", or a function `choose(board, seconds)`.
    """
    game = find_game(game).name
    seed = secrets.randbelow(2**32) if seed is None else Settings.of({"seed": seed}).seed or 0
    players = _player(first, game), _player(second, game)
    contest = Match(game, players, read_count("games", games, MAX_GAMES), seed)
    score, forfeits, moves = Score(), [], []
    for score, pair in contest.play(_Here()):  # noqa: B007
        moves += [it.moves(game) for it in pair]
        forfeits += [
            f"{players[it.loser].name} forfeits: {it.forfeit}" for it in pair if it.forfeit
        ]
    found = estimate(score.pairs)
    counts = score.wins, score.draws, score.losses
    return MatchResult(*counts, found.elo, found.error, found.bound, seed, forfeits, moves)


def _player(entrant: object, game: str) -> Player:
    if isinstance(entrant, Engine):
        return Player.of(repr(entrant), entrant, game)
    if isinstance(entrant, str | Path):
        return read_player(str(entrant), game)
    if callable(entrant):
        return Player.of(name_of(entrant), Engine(choose=entrant, time=QUICK_SECONDS), game)
    raise SettingError(
        f"A player is an Engine, a description or a function, not {described(entrant)}."
    )
