"""Finds moves that lead to a picture, in a game where stones are placed and then stay."""

import contextlib
from collections.abc import Callable, Mapping

from search.core.errors import IllegalMoveError, InvalidTextError


def order_of_moves(
    stacks: Mapping[str, str], turn: int | None, replay: Callable[[str], object]
) -> str:
    """For each move, `stacks` has the stones that it placed, the earliest first.

    `replay` refuses moves that go on after the game is over.
    """
    stones = "".join(stacks.values())
    first, second = stones.count("x"), stones.count("o")
    if not 0 <= first - second <= 1:
        raise InvalidTextError(
            f"No order of moves leads to {first} x and {second} o: x begins, and they take turns."
        )
    if turn not in (None, first - second):
        raise InvalidTextError(
            f"With {first} x and {second} o, it is {'xo'[first - second]} to move."
        )
    if not stones:
        return ""
    # A line once made stays, so whether the game ended too soon depends on the last move alone.
    dead_ends: set[tuple[str, ...]] = set()
    reason = "the stones cannot have been placed in turns"
    for last, rest in _taken_back(dict(stacks), len(stones)):
        earlier = _any_order(rest, len(stones) - 1, dead_ends)
        if earlier is not None:
            with contextlib.suppress(IllegalMoveError):
                replay(earlier + last)
                return earlier + last
            reason = "the game would have ended sooner"
    raise InvalidTextError(f"No order of moves leads to this board: {reason}.")


def _taken_back(stacks: dict[str, str], count: int) -> list[tuple[str, dict[str, str]]]:
    """Each move that could be the last of `count`, with the stacks before it. Tall ones first."""
    moves = [move for move, stack in stacks.items() if stack[-1:] == "ox"[count % 2]]
    moves.sort(key=lambda move: -len(stacks[move]))
    return [(move, stacks | {move: stacks[move][:-1]}) for move in moves]


def _any_order(stacks: dict[str, str], count: int, dead_ends: set[tuple[str, ...]]) -> str | None:
    shape = tuple(sorted(stacks.values()))  # Which stack stands where makes no difference.
    if shape in dead_ends:
        return None
    if count == 0:
        return ""
    for move, rest in _taken_back(stacks, count):
        earlier = _any_order(rest, count - 1, dead_ends)
        if earlier is not None:
            return earlier + move
    dead_ends.add(shape)
    return None
