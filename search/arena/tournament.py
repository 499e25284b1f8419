"""A round robin: every player meets every other, on the same openings."""

import math
from collections import Counter
from collections.abc import Generator, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import chain, combinations
from pathlib import Path
from typing import Any

from search.arena import statistics
from search.arena.book import Book
from search.arena.match import Match
from search.arena.played import Pair, TimeUsed
from search.arena.players import Player
from search.arena.referee import USUAL_MARGIN
from search.arena.schedule import play_batches
from search.arena.score import Repeats, Score
from search.core.errors import SettingError
from search.files.spreadsheet import csv_text
from search.process.errors import legible
from search.process.workers import Workers

MAX_PLAYERS = 100
RATING_ROUNDS = 500
COLUMNS = ("player", "points", "games", "elo", "error", "forfeits", "reason")
TIME_COLUMNS = {"mean_seconds": "mean", "most_seconds": "most"}


@dataclass(frozen=True)
class Tournament:
    """`games` is for each pairing. Its state is a list of scores, one for each of `pairings`."""

    game: str
    players: tuple[Player, ...]
    games: int
    seed: int
    book: Book = field(default_factory=Book)
    margin: float = USUAL_MARGIN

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
        players = self.players[first], self.players[second]
        return Match(self.game, players, self.games, self.seed, book=self.book, margin=self.margin)

    def play(
        self, workers: Workers, scores: Sequence[Score] = ()
    ) -> Generator[tuple[list[Score], Match, Pair], None, None]:
        """Yield after each pair of games. To resume, give the scores that it had reached."""
        standing = list(scores) or [Score()] * len(self.pairings)
        matches = [self.match(*it) for it in self.pairings]
        places = {id(it.players): index for index, it in enumerate(matches)}
        repeats = [Repeats() for _ in matches]
        # In rounds, so that standings are fair midway, and no slow player holds every worker.
        rounds = [sum(it) % len(self.players) for it in self.pairings]
        batches = chain.from_iterable(
            matches[index].batches(standing[index], workers)
            for index in sorted(range(len(matches)), key=rounds.__getitem__)
        )
        for batch, pair in play_batches(batches, workers):
            index = places[id(batch.players)]
            standing[index] = standing[index].plus(pair, repeats[index].note(pair))
            yield list(standing), matches[index], pair

    def table(self, scores: Sequence[Score]) -> list[dict[str, Any]]:
        """A row for each player, the most points first. The ratings average 0."""
        results: list[dict[int, Score]] = [{} for _ in self.players]
        for (first, second), score in zip(self.pairings, scores, strict=False):
            if score.games:
                results[first][second], results[second][first] = score, score.turned()
        rated = [{rival: it for rival, it in row.items() if any(it.pairs)} for row in results]
        rows = map(self._row, self.players, results, _ratings(rated))
        return sorted(rows, key=lambda row: -row["points"])

    def _row(self, player: Player, results: dict[int, Score], elo: float | None) -> dict[str, Any]:
        scores = results.values()
        pairs = [sum(bins) for bins in zip(*(it.evidence for it in scores), strict=True)]
        is_mixed = any(pairs[1:]) and any(pairs[:-1])
        against = {self.players[rival].name: it for rival, it in results.items()}
        return {
            "player": player.name,
            "points": sum((it.points for it in scores), 0.0),
            "games": sum(it.games for it in scores),
            "elo": elo,
            "error": statistics.estimate(pairs).error if is_mixed else None,
            "forfeits": sum(it.forfeits[0] for it in scores),
            "reason": next((it.reasons[0] for it in scores if it.reasons[0]), ""),
            "seconds": reduce(TimeUsed.plus, (it.times[0] for it in scores), TimeUsed()).summary(),
            "openings": self.book.name,
            "against": {name: [it.wins, it.draws, it.losses] for name, it in against.items()},
        }


def _ratings(results: list[dict[int, Score]]) -> list[float | None]:
    """The likeliest ratings (Bradley and Terry). One imagined draw in each pairing keeps a clean
    sweep finite. A player with no results has none."""
    strengths = [1.0] * len(results)
    met = [[(rival, 2 * sum(it.pairs) + 1) for rival, it in row.items()] for row in results]
    won = [sum(it.points + 0.5 for it in row.values()) for row in results]
    for _ in range(RATING_ROUNDS):
        for player, rivals in enumerate(met):
            if rivals:
                strengths[player] = won[player] / sum(
                    games / (strengths[player] + strengths[rival]) for rival, games in rivals
                )
    elos = {player: 400 * math.log10(it) for player, it in enumerate(strengths) if met[player]}
    mean = sum(elos.values()) / max(len(elos), 1)
    return [elos[it] - mean if it in elos else None for it in range(len(results))]


def _by_folder(player: Player) -> Player:
    """Each student's folder may have a file of the same name."""
    file = Path(player.settings.get("code") or "")
    if player.name != legible(file.stem):
        return player
    return replace(player, name=legible(f"{file.parent.name}/{file.stem}"))


def with_distinct_names(players: Sequence[Player]) -> tuple[Player, ...]:
    files = Counter(name for name, _ in {(it.name, it.settings.get("code")) for it in players})
    players = [_by_folder(it) if files[it.name] > 1 else it for it in players]
    names = [player.name for player in players]
    return tuple(
        replace(it, name=f"{it.name} ({names[: index + 1].count(it.name)})")
        if names.count(it.name) > 1
        else it
        for index, it in enumerate(players)
    )


def to_csv(rows: list[dict[str, Any]]) -> str:
    def rounded(row: dict[str, Any]) -> dict[str, Any]:
        times = {column: row["seconds"][it] for column, it in TIME_COLUMNS.items()}
        ratings = {it: row[it] and round(row[it], 1) for it in ("elo", "error")}
        return row | ratings | {column: it and round(it, 6) for column, it in times.items()}

    return csv_text([*COLUMNS, *TIME_COLUMNS], map(rounded, rows))
