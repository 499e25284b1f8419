"""A round robin: every player meets every other, on the same openings."""

import math
from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, combinations
from typing import Any

from search.arena import statistics
from search.arena.match import Match, Score
from search.arena.players import Player
from search.arena.referee import Pair
from search.arena.schedule import play_batches
from search.arena.workers import Workers
from search.common.spreadsheet import csv_text
from search.core.errors import SettingError

MAX_PLAYERS = 100
RATING_ROUNDS = 500
COLUMNS = ("player", "points", "games", "elo", "error", "forfeits", "reason")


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
        matches = [self.match(*it) for it in self.pairings]
        places = {id(it.players): index for index, it in enumerate(matches)}
        # In rounds, so that standings are fair midway, and no slow player holds every worker.
        rounds = [sum(it) % len(self.players) for it in self.pairings]
        batches = chain.from_iterable(
            matches[index].batches(standing[index], workers.count)
            for index in sorted(range(len(matches)), key=rounds.__getitem__)
        )
        for batch, pair in play_batches(batches, workers):
            index = places[id(batch.players)]
            standing[index] = standing[index].plus(pair)
            yield list(standing), matches[index], pair

    def table(self, scores: Sequence[Score]) -> list[dict[str, Any]]:
        """A row for each player, the most points first. The ratings average 0."""
        results: list[dict[int, Score]] = [{} for _ in self.players]
        for (first, second), score in zip(self.pairings, scores, strict=False):
            if score.games:
                results[first][second], results[second][first] = score, score.turned()
        ratings = _ratings([{rival: it.pairs for rival, it in own.items()} for own in results])
        rows = []
        for player, own, elo in zip(self.players, results, ratings, strict=True):
            pairs = [sum(bins) for bins in zip(*(it.pairs for it in own.values()), strict=True)]
            rows.append(
                {
                    "player": player.name,
                    "points": _points(pairs),
                    "games": 2 * sum(pairs),
                    "elo": elo,
                    "error": statistics.estimate(pairs).error if pairs else None,
                    "forfeits": sum(it.forfeits[0] for it in own.values()),
                    "reason": next((it.reasons[0] for it in own.values() if it.reasons[0]), ""),
                    "against": {
                        self.players[rival].name: [it.wins, it.draws, it.losses]
                        for rival, it in own.items()
                    },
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
    def rounded(row: dict[str, Any]) -> dict[str, Any]:
        return row | {it: round(row[it], 1) for it in ("elo", "error") if row[it] is not None}

    return csv_text(COLUMNS, map(rounded, rows))
