"""Notation shared by the games whose position is the moves so far, one character each."""

import re
from collections.abc import Callable, Iterable, Sequence

from search.errors import IllegalMoveError, InvalidTextError, quoted
from search.games.protocol import P, Position


def replay_text(start: P, read_move: Callable[[P, str], int], text: str) -> tuple[P, str]:
    moves = re.sub(r"[\s,;-]", "", text)
    position = start
    for number, move in enumerate(moves, 1):
        try:
            if position.is_lost():
                raise IllegalMoveError("The game is already over.")
            position = position.play(read_move(position, move))
        except (InvalidTextError, IllegalMoveError) as error:
            raise type(error)(f"Position {quoted(text)}, move {number}: {error}") from None
    return position, moves


def write_position(position: Position, start: str, moves_backward: Iterable[str]) -> str:
    return start + "".join(moves_backward)[::-1]


def letters(turn: int, own: int, other: int, cell_bits: Sequence[int]) -> str:
    mine, theirs = "ox" if turn else "xo"
    return "".join(mine if bit & own else theirs if bit & other else "." for bit in cell_bits)
