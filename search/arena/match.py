"""A match between two players."""

import math
from collections.abc import Generator, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

from search.arena import statistics
from search.arena.compiled import can_compile
from search.arena.openings import Opening, OpeningSet, openings
from search.arena.players import Player
from search.arena.referee import Pair, PlayedGame
from search.arena.schedule import Batch, Executor, play_batches
from search.core.errors import SettingError
from search.engine.settings import read_count

MAX_GAMES = 1_000_000
MAX_HYPOTHESIS = 1000
NODES_PER_TASK = 60_000
"""Pairs in a task times nodes a move. It keeps a task to about a second or less."""


@dataclass(frozen=True)
class Score:
    """For the first player. `pairs` counts the pairs in which it made 0, ½, 1, 1½ and 2 points."""

    wins: int = 0
    draws: int = 0
    losses: int = 0
    pairs: tuple[int, ...] = (0, 0, 0, 0, 0)
    forfeits: tuple[int, ...] = (0, 0)
    """How many games each player has forfeited."""
    reasons: tuple[str, ...] = ("", "")
    """Those of each player's first forfeit."""

    def plus(self, pair: Pair) -> "Score":
        results = [game.half_points for game in pair]
        pairs = tuple(n + (points == sum(results)) for points, n in enumerate(self.pairs))
        forfeits, reasons = list(self.forfeits), list(self.reasons)
        for game in pair:
            if game.forfeit:
                forfeits[game.loser] += 1
                reasons[game.loser] = reasons[game.loser] or game.forfeit
        return Score(
            self.wins + results.count(2),
            self.draws + results.count(1),
            self.losses + results.count(0),
            pairs,
            tuple(forfeits),
            tuple(reasons),
        )

    def turned(self) -> "Score":
        """For the second player."""
        lists = self.pairs[::-1], self.forfeits[::-1], self.reasons[::-1]
        return Score(self.losses, self.draws, self.wins, *lists)

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Score":
        lists = {it: tuple(stored[it]) for it in ("pairs", "forfeits", "reasons") if it in stored}
        return cls(stored["wins"], stored["draws"], stored["losses"], **lists)

    @property
    def games(self) -> int:
        return 2 * sum(self.pairs)

    @property
    def share(self) -> float:
        return statistics.mean_score(self.pairs)


@dataclass(frozen=True)
class Match:
    """With `sprt`, it ends as soon as one of the two Elo differences is accepted."""

    game: str
    players: tuple[Player, Player]
    games: int
    seed: int
    sprt: tuple[float, float] | None = None
    pool: OpeningSet = "any"

    def __post_init__(self) -> None:
        read_count("games", self.games, MAX_GAMES)
        if self.sprt and not -MAX_HYPOTHESIS <= self.sprt[0] < self.sprt[1] <= MAX_HYPOTHESIS:
            raise SettingError(
                f"sprt needs two Elo differences within ±{MAX_HYPOTHESIS}, the lower first."
            )

    def play(
        self, workers: Executor, score: Score | None = None, book: Iterable[Opening] | None = None
    ) -> Generator[tuple[Score, Pair], None, None]:
        """Yield the score after each pair. To resume a match, give the score that it had reached.

        Pairs are counted in the order of their openings, so the workers' timing changes nothing.
        """
        score = score or Score()
        if self.verdict(score):
            return
        for _, pair in play_batches(self.batches(score, workers.count, book), workers):
            score = score.plus(pair)
            yield score, pair
            if self.verdict(score):
                return

    def llr(self, score: Score) -> float | None:
        return statistics.log_likelihood_ratio(score.pairs, *self.sprt) if self.sprt else None

    def verdict(self, score: Score) -> str | None:
        return statistics.sprt_verdict(self.llr(score) or 0)

    def conclusion(self, score: Score) -> str:
        """Of a finished match, for the first player."""
        if self.sprt:
            is_better, is_not = (self.verdict(score) == it for it in ("H1", "H0"))
        else:
            found = statistics.estimate(score.pairs)
            is_better = found.elo > (found.error or 0) and found.bound != "upper"
            is_not = found.elo < -(found.error or 0) and found.bound != "lower"
        return "better" if is_better else "no better" if is_not else "too close to tell"

    def summary(self, score: Score) -> dict[str, Any]:
        unknown = dict.fromkeys(["elo", "error", "bound"])
        estimate = vars(statistics.estimate(score.pairs)) if score.games else unknown
        test = {"llr": self.llr(score), "verdict": self.verdict(score)}
        return vars(score) | estimate | test | {"seed": self.seed}

    def names(self, played: PlayedGame) -> list[str]:
        """The players of one of its games, in the order of their colors."""
        return [it.name for it in (self.players[::-1] if played.swapped else self.players)]

    def batches(
        self, score: Score, workers: int, book: Iterable[Opening] | None = None
    ) -> Iterator[Batch]:
        """The pairs that are still to be played."""
        chosen = islice(
            book or openings(self.game, self.seed, self.pool),
            sum(score.pairs),
            math.ceil(self.games / 2),
        )
        size = 1
        if not any(it.command for it in self.players) and can_compile(
            self.game, *(it.engine() for it in self.players)
        ):
            nodes = max(
                it.settings.get("nodes") or 3 ** it.settings["depth"] for it in self.players
            )
            size = max(1, min(NODES_PER_TASK // nodes, 200, self.games // (8 * workers)))
        while batch := list(islice(chosen, size)):
            yield Batch(self.game, self.players, batch, self.seed)
