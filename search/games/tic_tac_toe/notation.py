"""Tic-tac-toe as text: a move is a cell from 1 to 9, and a position is the moves so far."""

from collections.abc import Sequence
from functools import partial, reduce
from operator import or_

from search.core.errors import IllegalMoveError, InvalidTextError, quoted
from search.core.game import Route
from search.games.tic_tac_toe.features import LINES
from search.games.tic_tac_toe.position import TicTacToePosition
from search.notation import placing
from search.notation.diagrams import require_size

_BITS = {str(cell + 1): 1 << cell for cell in range(9)}


def read_move(position: TicTacToePosition, text: str) -> int:
    move = _BITS.get(text.strip())
    if move is None:
        raise InvalidTextError(f"{quoted(text)} is not a cell; use 1 to 9.")
    if move & (position.own | position.other):
        raise IllegalMoveError(f"Cell {text.strip()} is taken.")
    return move


def write_move(position: TicTacToePosition, move: int) -> str:
    return str(move.bit_length())


read_position = partial(placing.replay_text, TicTacToePosition(0, 0), read_move, write_move)
write_position = placing.write_position


def read_grid(rows: Sequence[str], turn: int | None) -> str:
    require_size(rows, 3, 3)
    marks = (it.strip(".") for it in "".join(rows).lower())
    return placing.order_of_moves(dict(zip(_BITS, marks, strict=True)), turn, read_position)


def diagram(position: TicTacToePosition) -> list[str]:
    return [" ".join(row) for row in position.grid()]


def route(position: TicTacToePosition, move: int) -> Route:
    return Route((move.bit_length(),))


def pieces(position: TicTacToePosition) -> str:
    return "".join(position.grid())


def cells(position: TicTacToePosition, bitboard: int) -> list[int]:
    return [int(cell) for cell, bit in _BITS.items() if bit & bitboard]


def ending(position: TicTacToePosition) -> tuple[str, list[int]]:
    threes = reduce(or_, (line for line in LINES if (position.other & line) == line), 0)
    return ("three in a row" if threes else "the board is full"), cells(position, threes)
