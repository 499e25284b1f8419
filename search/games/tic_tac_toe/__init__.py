"""Tic-tac-toe: small enough to search to the end."""

from search.games.protocol import Game, Senses
from search.games.tic_tac_toe import notation
from search.games.tic_tac_toe.features import FEATURES

_SYMMETRIES = "630741852 876543210 258147036 210543876 678345012 036147258 852741630"

GAME = Game(
    name="tic-tac-toe",
    title="Tic-tac-toe",
    players=("X", "O"),
    rules=(
        "X moves first. Take turns marking an empty cell.",
        "Three of your marks in a row win: across, down or diagonally.",
        "A full board with no three is a draw.",
    ),
    example="519",
    opening_plies=2,
    notation=notation,
    features=FEATURES,
    senses=Senses(9, 9, 4, [list(map(int, cells)) for cells in _SYMMETRIES.split()]),
    piece_kinds=("any",),
    presets={"hand-set": {"center": 12, "corners": 6, "threats": 20}},
    scale=60,
)
