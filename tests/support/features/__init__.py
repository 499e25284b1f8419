"""Every feature again, on a plain grid, from its description. Nothing here uses a bitboard.

A game's module has the name of its folder. Its `measure(position, side)` gives one side's amounts.
"""

from importlib import import_module


def feature_values(board):
    """The side to move's amounts minus the opponent's."""
    measure = import_module(f"{__name__}.{board.game.folder.name}").measure
    own, other = (measure(board.position, side) for side in (board.turn, 1 - board.turn))
    return {name: own[name] - other[name] for name in own}
