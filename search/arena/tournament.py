"""A round robin: every player meets every other, on the same openings."""

import csv
import io
import math
from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

from search.arena import statistics
from search.arena.match import Match, Score
from search.arena.players import Player
from search.arena.referee import Pair
from search.arena.workers import Workers
from search.core.errors import SettingError

MAX_PLAYERS = 100
RATING_ROUNDS = 500


@dataclass(frozen=True)
class Tournament:
    """`games` is for each pairing. Its state is a list of scores, one for each of `pairings`."""

    game: str
    players: tuple[Player, ...]
    games: int
    seed: int

    def __post_init__(self) -> None:
        if not 2 <= len(self.players) <= MAX_PLAYERS:
            raise SettingError(
                f"A tournament has 2 to {MAX_PLAYERS} players, not {len(self.players)}."
            )
        self.match(0, 1)

    @property
    def pairings(self) -> list[tuple[int, int]]:
        return list(combinations(range(len(self.players)), 2))

    def match(self, first: int, second: int) -> Match:
        return Match(self.game, (self.players[first], self.players[second]), self.games, self.seed)

    def play(
        self, workers: Workers, scores: Sequence[Score] = ()
    ) -> Generator[tuple[list[Score], Match, Pair], None, None]:
        """Yield after each pair of games. To resume, give the scores that it had reached."""
        standing = list(scores) or [Score()] * len(self.pairings)
        for index, pairing in enumerate(self.pairings):
            match = self.match(*pairing)
            for score, pair in match.play(workers, standing[index]):
                standing[index] = score
                yield list(standing), match, pair

    def table(self, scores: Sequence[Score]) -> list[dict[str, Any]]:
        """A row for each player, the most points first. The ratings average 0."""
        results: list[dict[int, tuple[int, ...]]] = [{} for _ in self.players]
        for (first, second), score in zip(self.pairings, scores, strict=False):
            if sum(score.pairs):
                results[first][second], results[second][first] = score.pairs, score.pairs[::-1]
        rows = []
        for player, own, elo in zip(self.players, results, _ratings(results), strict=True):
            pairs = [sum(bins) for bins in zip(*own.values(), strict=True)]
            error = statistics.estimate(pairs).error if pairs else None
            rows.append(
                {
                    "player": player.name,
                    "points": _points(pairs),
                    "games": 2 * sum(pairs),
                    "elo": elo,
                    "error": error,
                }
            )
        return sorted(rows, key=lambda row: -row["points"])


def _points(pairs: Sequence[int]) -> float:
    return sum(half_points * count for half_points, count in enumerate(pairs)) / 2


def _ratings(results: list[dict[int, tuple[int, ...]]]) -> list[float]:
    """The likeliest ratings (Bradley and Terry). One imagined draw in each pairing keeps a clean
    sweep finite."""
    strengths = [1.0] * len(results)
    met = [[(rival, 2 * sum(pairs) + 1) for rival, pairs in own.items()] for own in results]
    won = [sum(_points(pairs) + 0.5 for pairs in own.values()) for own in results]
    for _ in range(RATING_ROUNDS):
        for player, rivals in enumerate(met):
            if rivals:
                strengths[player] = won[player] / sum(
                    games / (strengths[player] + strengths[rival]) for rival, games in rivals
                )
    elos = [400 * math.log10(it) for it in strengths]
    return [it - sum(elos) / len(elos) for it in elos]


def with_distinct_names(players: Sequence[Player]) -> tuple[Player, ...]:
    names = [player.name for player in players]
    return tuple(
        replace(it, name=f"{it.name} ({names[: index + 1].count(it.name)})")
        if names.count(it.name) > 1
        else it
        for index, it in enumerate(players)
    )


def to_csv(rows: list[dict[str, Any]]) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, ["player", "points", "games", "elo", "error"])
    writer.writeheader()
    for row in rows:
        # A spreadsheet would run a name that begins like a formula.
        name = "'" * row["player"].lstrip().startswith(("=", "+", "-", "@")) + row["player"]
        error = None if row["error"] is None else round(row["error"], 1)
        writer.writerow(row | {"player": name, "elo": round(row["elo"], 1), "error": error})
    return text.getvalue()
