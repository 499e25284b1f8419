"""Hands pairs of games to workers, and keeps a broken file from holding them up."""

from collections import Counter, deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import nullcontext
from dataclasses import replace
from functools import partial

from search.arena.openings import Opening
from search.arena.played import Forfeit, Pair, PlayedGame, paired
from search.arena.players import Player
from search.arena.referee import Batch, failure, play_pairs
from search.core.catalog import catalog, find_game, isolating_games
from search.process.errors import CodeError
from search.process.workers import Workers

MOST_HANGS = 4
"""In a row. A file is then withdrawn, since each costs seconds."""


def _play(batch: Batch, is_isolated: bool, withdrawn: list[str | None]) -> list[Pair]:
    with isolating_games() if is_isolated else nullcontext():
        return play_pairs(batch, withdrawn)


class _Withdrawals:
    """The players that forfeit their games unplayed, by identity."""

    def __init__(self) -> None:
        self._reasons: dict[int, str | None] = {}
        self._hangs: Counter[int] = Counter()

    def reason(self, game: str, player: Player) -> str | None:
        if id(player) not in self._reasons:
            self._reasons[id(player)] = None
            try:
                if "code" in player.settings:
                    player.engine().kind(game).check()
            except CodeError as error:
                self._reasons[id(player)] = failure(error)
        return self._reasons[id(player)]

    def note(self, batch: Batch, played: PlayedGame) -> None:
        for place, player in enumerate(batch.players):
            if played.forfeit and played.forfeit.is_hang and played.loser == place:
                self._hangs[id(player)] += 1
                if self._hangs[id(player)] >= MOST_HANGS:
                    self._reasons[id(player)] = played.forfeit.cause
            elif played.times[place].moves:
                self._hangs[id(player)] = 0

    def forfeited(self, batch: Batch, opening: Opening, pair: Pair) -> Pair:
        """What `pair` comes to if a player is withdrawn. Only its rival's first move counts."""
        board, colors = batch.opened(opening), find_game(batch.game).players

        def unplayed(played: PlayedGame) -> PlayedGame:
            color = board.turn
            if not self.reason(batch.game, batch.players[color ^ played.swapped]):
                if not played.has_begun:
                    return replace(played, rival_forfeit=None)
                color = 1 - color
            cause = self.reason(batch.game, batch.players[color ^ played.swapped])
            forfeit = Forfeit(colors[color], cause or "")
            game = PlayedGame(played.swapped, opening, 1 - color, forfeit, start=board.start)
            return replace(game, texts=tuple(board.moves), has_begun=color != board.turn)

        return paired(unplayed(pair[0]), unplayed(pair[1]), colors)


def play_batches(
    batches: Iterable[Batch], workers: Workers | None
) -> Generator[tuple[Batch, Pair], None, None]:
    """Each pair, in order. Withdrawals are decided in that order too, whatever ran ahead.

    With no `workers`, this process plays them.
    """
    withdrawals = _Withdrawals()
    handed_out: deque[Batch] = deque()

    def tasks() -> Iterator[Callable[[], list[Pair]]]:
        for batch in batches:
            handed_out.append(batch)
            withdrawn = [withdrawals.reason(batch.game, it) for it in batch.players]
            yield partial(_play, batch, catalog().wait is not None, withdrawn)

    for pairs in workers.run(tasks()) if workers else (task() for task in tasks()):
        batch = handed_out.popleft()
        for opening, pair in zip(batch.openings, pairs, strict=True):
            if any(withdrawals.reason(batch.game, it) for it in batch.players):
                pair = withdrawals.forfeited(batch, opening, pair)
            for played in pair:
                withdrawals.note(batch, played)
            yield batch, pair
