"""Connect Four on the standard board of seven columns and six rows."""

from search.games.connect_four import notation
from search.games.connect_four.features import FEATURES
from search.games.protocol import Game, Senses, shipped_weights

HAND_SET = {
    "center": 6,
    "near_center": 2,
    "open_lines": 2,
    "twos": 4,
    "threats": 12,
    "parity_threats": 24,
    "stacked_threats": 40,
    "undercut_threats": -14,
}


GAME = Game(
    name="connect-four",
    title="Connect Four",
    players=("Red", "Yellow"),
    rules=(
        "Red moves first. Take turns dropping a stone into a column.",
        "Four of your stones in a row win: across, up or diagonally.",
        "A full board with no four is a draw.",
    ),
    example="4443355322",
    opening_plies=6,
    notation=notation,
    features=FEATURES,
    senses=Senses(49, 49, 24, [[7 * (6 - bit // 7) + bit % 7 for bit in range(49)]]),
    piece_kinds=("any",),
    presets={"default": shipped_weights(__file__), "hand-set": HAND_SET},
    scale=60,
)
