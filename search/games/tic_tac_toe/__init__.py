"""Tic-tac-toe: small enough to search to the end."""

from search.games.protocol import Game
from search.games.tic_tac_toe import notation
from search.games.tic_tac_toe.features import FEATURES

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
    piece_kinds=("any",),
    presets={"hand-set": {"center": 12, "corners": 6, "threats": 20}},
    scale=60,
)
