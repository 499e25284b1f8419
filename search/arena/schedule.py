"""Hands pairs of games to workers, and keeps a broken file from holding them up."""

from collections import Counter, deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import nullcontext
from functools import partial
from typing import NamedTuple, Protocol, TypeVar

from search.arena.openings import Opening
from search.arena.players import Player
from search.arena.referee import Pair, PlayedGame, failure, opened, play_pairs
from search.core.game import find_game
from search.own.apart import games_apart
from search.own.errors import CodeError
from search.own.loading import contents

T = TypeVar("T")

MOST_HANGS = 4
"""In a row. A file is then withdrawn, since each costs seconds."""


class Executor(Protocol):
    @property
    def count(self) -> int: ...

    def run(self, tasks: Iterable[Callable[[], T]]) -> Iterator[T]: ...


class Batch(NamedTuple):
    """The arguments of `play_pairs`."""

    game: str
    players: tuple[Player, Player]
    openings: list[Opening]
    seed: int


def _play(batch: Batch, is_apart: bool) -> list[Pair]:
    with games_apart() if is_apart else nullcontext():
        return play_pairs(*batch)


def _no_pairs() -> list[Pair]:
    """Holds the place of a batch that is not played."""
    return []


class _Withdrawals:
    """The players that forfeit their games unplayed, by identity."""

    def __init__(self) -> None:
        self._reasons: dict[int, str | None] = {}
        self._hangs: Counter[int] = Counter()

    def reason(self, player: Player) -> str | None:
        if id(player) not in self._reasons:
            self._reasons[id(player)] = None
            try:
                if file := player.settings.get("code"):
                    contents(file)
            except CodeError as error:
                self._reasons[id(player)] = failure(error)
        return self._reasons[id(player)]

    def note(self, batch: Batch, played: PlayedGame) -> None:
        for place, player in enumerate(batch.players):
            has_hung = played.is_hang and played.loser == place
            self._hangs[id(player)] = self._hangs[id(player)] + 1 if has_hung else 0
            if self._hangs[id(player)] >= MOST_HANGS:
                color = find_game(batch.game).players[place ^ played.swapped]
                self._reasons[id(player)] = (played.forfeit or "").removeprefix(f"{color} ")

    def forfeited(self, batch: Batch, opening: Opening, swapped: bool) -> PlayedGame:
        """Of two that are withdrawn, the one that would move first loses."""
        reasons = [self.reason(it) for it in (batch.players[::-1] if swapped else batch.players)]
        color = 0 if reasons[0] else 1
        name = find_game(batch.game).players[color]
        moves = tuple(opened(batch.game, opening).moves)
        return PlayedGame(swapped, opening, 1 - color, f"{name} {reasons[color]}", texts=moves)


def play_batches(
    batches: Iterable[Batch], workers: Executor
) -> Generator[tuple[Batch, Pair], None, None]:
    """Each pair, in order. Withdrawals are decided in that order too, whatever ran ahead."""
    withdrawals = _Withdrawals()
    handed_out: deque[Batch] = deque()

    def is_off(batch: Batch) -> bool:
        return any(map(withdrawals.reason, batch.players))

    def tasks() -> Iterator[Callable[[], list[Pair]]]:
        for batch in batches:
            handed_out.append(batch)
            is_apart = find_game(batch.game).is_remote
            yield _no_pairs if is_off(batch) else partial(_play, batch, is_apart)

    for pairs in workers.run(tasks()):
        batch = handed_out.popleft()
        if is_off(batch):
            for opening in batch.openings:
                forfeited = partial(withdrawals.forfeited, batch, opening)
                yield batch, (forfeited(False), forfeited(True))
            continue
        for pair in pairs:
            for played in pair:
                withdrawals.note(batch, played)
            yield batch, pair
