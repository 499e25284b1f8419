"""`search.match`: a match in this process, so that players may be a notebook's functions."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Literal

from search.arena.book import read_book
from search.arena.match import MAX_GAMES, Match, read_margin
from search.arena.played import PlayedGame
from search.arena.players import QUICK_SECONDS, Player, read_player
from search.arena.referee import USUAL_MARGIN
from search.arena.score import Score
from search.arena.statistics import Estimate
from search.core.catalog import find_game
from search.core.errors import SettingError, described
from search.engine.board import Board
from search.engine.engine import Engine
from search.engine.settings import Settings, read_count
from search.process.errors import name_of

Entrant = Engine | str | Path | Callable[[Board, float], Any]


@dataclass(frozen=True, repr=False)
class MatchResult:
    """For the first player. After a long sweep, `elo` is a `bound` and `error` is None."""

    wins: int
    draws: int
    losses: int
    elo: float | None
    """None if neither player could move in any game."""
    error: float | None
    bound: Literal["lower", "upper"] | None
    seed: int
    forfeits: list[str]
    """Who forfeited and why, for each game that ended so."""
    games: list[list[str]]
    """The moves of each game. The first player has the first color in every other one."""
    starts: list[str]
    """The position that each game's moves are played from."""
    openings: str
    """Where the games began, in words."""
    double_forfeits: int
    repeats: int
    seconds: list[dict[str, float | None]] = field(compare=False)
    """Each player's `mean` and `most` for a move."""

    def __repr__(self) -> str:
        found = "no Elo" if self.elo is None else Estimate(self.elo, self.error, self.bound)
        result = f"{self.wins} wins, {self.draws} draws, {self.losses} losses: {found}"
        result += f"\nGames began from {self.openings}."
        if self.forfeits:
            forfeited = len(self.forfeits) - self.double_forfeits
            result += f"\n{self.forfeits[0]}. In all, {forfeited} games were forfeited."
        return result


def match(
    game: str,
    first: Entrant,
    second: Entrant,
    games: int = 100,
    seed: int | None = None,
    *,
    openings: str | Path = "random",
    margin: float = USUAL_MARGIN,
) -> MatchResult:
    """Play `games`, rounded up to whole pairs.

    A player is an Engine, a description such as "level=3", or a function `choose(board, seconds)`.
    `openings` is "random", "start", "ballots" or a file of games. A player forfeits once it has run
    more than `margin` seconds past its time, summed over a game.
    """
    game = find_game(game).name
    seed = secrets.randbelow(2**32) if seed is None else Settings.of({"seed": seed}).seed or 0
    players = _player(first, game), _player(second, game)
    games, book = read_count("games", games, MAX_GAMES), read_book(game, openings)
    contest = Match(game, players, games, seed, book=book, margin=read_margin(margin))
    score, played = Score(), list[PlayedGame]()
    for score, pair in contest.play(workers=None):  # noqa: B007
        played += pair
    summary: dict[str, Any] = contest.summary(score) | {
        "forfeits": [
            f"{players[place].name} forfeits: {reason}"
            for it in played
            for place, reason in it.forfeits.items()
        ],
        "games": [it.moves(game) for it in played],
        "starts": [it.start for it in played],
        "openings": book.title,
    }
    return MatchResult(**{it.name: summary[it.name] for it in fields(MatchResult)})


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
