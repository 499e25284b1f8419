"""English checkers, also called American checkers or draughts, on the 8×8 board."""

from search.games.checkers import notation
from search.games.checkers.bitboard import turned
from search.games.checkers.features import FEATURES
from search.games.checkers.fen import arranged_fen
from search.games.protocol import Game, Senses, shipped_weights

MATERIAL = {"men": 100, "kings": 130}
HAND_SET = MATERIAL | {
    "trade_down": 2,
    "back_row": 8,
    "bridge": 6,
    "triangle": 5,
    "center_men": 3,
    "center_kings": 8,
    "edge_men": -2,
    "edge_kings": -5,
    "early_advance": -1,
    "late_advance": 1,
    "mobility": 1,
    "safe_mobility": 3,
    "trapped_kings": -15,
    "runaways": 20,
    "cramp": 6,
    "dog_hole": -8,
    "holes": -2,
    "imbalance": -2,
    "opposition": 2,
}


GAME = Game(
    name="checkers",
    title="Checkers",
    players=("Black", "White"),
    rules=(
        "Black moves first. A man steps one square diagonally forward.",
        "Capture by jumping an opposing piece. Captures are compulsory, and a jump that can go on"
        " must go on. With several on offer, choose any.",
        "A man that reaches the far row is crowned, which ends the move. A king also steps and"
        " jumps backward.",
        "You lose when you have no move. It is a draw when a position occurs for the third time,"
        " or after 40 moves each with no capture and no man moved.",
    ),
    example="B:W17,19,21,22,25,26,27,28,30,32:B1,2,3,6,7,9,10,11,12,14",
    opening_plies=6,
    notation=notation,
    features=FEATURES,
    arrange=arranged_fen,
    turn_round=turned,
    senses=Senses(35, 227, 14),
    piece_kinds=("any", "man", "king"),
    presets={"default": shipped_weights(__file__), "hand-set": HAND_SET, "material": MATERIAL},
    scale=60,
)
