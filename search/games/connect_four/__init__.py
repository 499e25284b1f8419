"""Connect Four on the standard board of seven columns and six rows."""

from pathlib import Path

from search.core.game import Game, NetworkSpec, parts_in, shipped_weights
from search.games.connect_four import notation
from search.games.connect_four.features import FEATURES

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
LADDER = [
    (1, False, 200), (2, False, 2000), (2, True, 250), (3, True, 130), (4, True, 70),
    (5, True, 40), (7, True, 25), (9, True, 14), (12, True, 6),
]  # fmt: skip

GAME = Game(
    name="connect-four",
    title="Connect Four",
    folder=Path(__file__).parent,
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
    network_spec=NetworkSpec(49, 49, 24, [[7 * (6 - bit // 7) + bit % 7 for bit in range(49)]]),
    presets={"default": shipped_weights(Path(__file__).parent), "hand-set": HAND_SET},
    scale=60,
    ladder=LADDER,
    parts=parts_in(
        __name__,
        best="best:BestConnectFour",
        solver="solver.solving",
        coach="coach:COACHING",
        puzzles="coach.puzzles",
    ),
)
