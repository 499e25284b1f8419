"""A game that can never end."""

from typing import NamedTuple


class Position(NamedTuple):
    place: int = 0
    turn: int = 0

    def moves(self):
        return ["left", "right"]

    def play(self, move):
        return Position((self.place + (1 if move == "right" else -1)) % 3, 1 - self.turn)

    def winner(self):
        raise AssertionError("the game is not over")


def evaluate(board):
    return board.state.place - board.turn
