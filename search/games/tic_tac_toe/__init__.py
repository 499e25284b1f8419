"""Tic-tac-toe: small enough to search to the end."""

from pathlib import Path

from search.core.game import Game, NetworkSpec, parts_in
from search.games.tic_tac_toe import notation
from search.games.tic_tac_toe.features import FEATURES

_SYMMETRIES = "630741852 876543210 258147036 210543876 678345012 036147258 852741630"
LADDER = [
    (1, False, 200), (2, False, 2000), (2, True, 250), (3, True, 130), (4, True, 70),
    (5, True, 40), (7, True, 25), (9, True, 14), (12, True, 6),
]  # fmt: skip

GAME = Game(
    name="tic-tac-toe",
    title="Tic-tac-toe",
    folder=Path(__file__).parent,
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
    network_spec=NetworkSpec(9, 9, 4, [list(map(int, cells)) for cells in _SYMMETRIES.split()]),
    presets={"hand-set": {"center": 12, "corners": 6, "threats": 20}},
    scale=60,
    ladder=LADDER,
    parts=parts_in(__name__, coach="coach:COACHING"),
)
