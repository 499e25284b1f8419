"""What a line of play comes to: in features beside another line, and in pieces captured."""

from collections.abc import Iterator, Sequence
from operator import sub
from typing import NamedTuple

from search.coach.coaching import coaching
from search.core.features import Feature
from search.core.position import Position
from search.engine.board import Board
from search.evaluation.weights import Weights

MINOR_SHARE = 0.4
"""A feature that gave less than this much of what the first did is not worth a mention."""


class LineEnd(NamedTuple):
    moves: list[int]
    position: Position
    sign: int
    """1 if the side that began the line is to move again, and otherwise −1."""

    def amounts(self, feature: Feature) -> tuple[int, int]:
        """What the side that began the line has of a feature, and what its opponent has."""
        view = self.position.own_view()
        mover, waiter = (feature.reading(it).amount for it in (view, view.opposite()))
        return (mover, waiter) if self.sign > 0 else (waiter, mover)


class Difference(NamedTuple):
    """How much more of a feature each side has at the end of one line than of another."""

    feature: Feature
    weight: int
    own: int
    other: int

    @property
    def gain(self) -> int:
        return self.weight * (self.own - self.other)


class Advantage(NamedTuple):
    """The mover gains because one side has more of a feature, or less."""

    feature: Feature
    is_more: bool
    rival: int | None
    """The opponent's seat, if that side is the opponent."""


def line_end(board: Board, line: Sequence[str]) -> LineEnd:
    end, moves = board, []
    for text in line:
        moves.append(board.game.notation.read_move(end.inner, text))
        end = end.unclaimed().play(text)
    return LineEnd(moves, end.inner, 1 if end.turn == board.turn else -1)


def advantages(
    board: Board, end: LineEnd, other: LineEnd, weights: Weights, must_lead: bool = False
) -> list[list[Advantage]]:
    """What `end` has most over `other`: two features, and then only the first. There may be none.

    With `must_lead` there are none unless all the features together favor `end`.
    """
    differences = _differences(board, end, other, weights)
    best = sorted((it for it in differences if it.gain > 0), key=lambda it: -it.gain)[:2]
    if not best or (must_lead and sum(it.gain for it in differences) <= 0):
        return []
    is_pair = len(best) == 2 and best[1].gain >= MINOR_SHARE * best[0].gain
    found = [
        Advantage(it.feature, it.own > 0, None)
        if abs(it.own) >= abs(it.other)
        else Advantage(it.feature, it.other > 0, 1 - board.turn)
        for it in best
    ]
    return [found] * is_pair + [found[:1]]


def _differences(board: Board, end: LineEnd, other: LineEnd, weights: Weights) -> list[Difference]:
    found, upgrades = {}, coaching(board.game).upgrades
    for feature, weight in zip(weights.features(), weights.hundredths(), strict=True):
        if weight or feature.name in (*upgrades, *upgrades.values()):
            more = map(sub, end.amounts(feature), other.amounts(feature))
            found[feature.name] = Difference(feature, weight, *more)
    # A promotion is no loss of a piece. This keeps the sum of the gains as it is.
    for high, low in ((found[one], found[two]) for one, two in upgrades.items()):
        found[low.feature.name] = low._replace(own=low.own + high.own, other=low.other + high.other)
        found[high.feature.name] = high._replace(weight=high.weight - low.weight)
    return list(found.values())


def lead(position: Position, seat: int) -> int:
    pieces = "".join(position.grid()).lower()
    return pieces.count("xo"[seat]) - pieces.count("ox"[seat])


def last_gain(board: Board, line: Sequence[int]) -> tuple[int, int]:
    """The pieces that the side to move gains by a line, and the ply from which that stays so."""
    gain, since = 0, 0
    for now, ply in gains(board, line):
        if now != gain:
            gain, since = now, ply
    return gain, since


def first_gain(board: Board, line: Sequence[int]) -> tuple[int, int]:
    """The pieces that the side to move is the first to win and keep, and at which ply."""
    found = list(gains(board, line))
    for at, (gain, ply) in enumerate(found):
        if all(later > 0 for later, _ in found[at:]):
            return min(gain, found[-1][0]), ply
    return 0, 0


def gains(board: Board, line: Sequence[int]) -> Iterator[tuple[int, int]]:
    """The mover's gain so far, and the ply, at each position that is not in mid-exchange."""
    position, start = board.inner, lead(board.inner, board.turn)
    for ply, move in enumerate(line, 1):
        if (position := position.play(move)).is_quiet():
            yield lead(position, board.turn) - start, ply
