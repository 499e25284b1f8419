"""Game-tree search for Connect Four and checkers, in Python that Numba compiles."""

from search.board import Board, Outcome
from search.engine import Engine, perft
from search.errors import (
    AmbiguousMoveError,
    GameOverError,
    IllegalMoveError,
    InputError,
    InvalidTextError,
    SettingError,
    WeightError,
)
from search.evaluation.explanation import explain
from search.evaluation.files import load_weights
from search.evaluation.weights import Weights
from search.info import Candidate, Info
from search.running import Search
from search.solving import solve

__all__ = [
    "AmbiguousMoveError",
    "Board",
    "Candidate",
    "Engine",
    "GameOverError",
    "IllegalMoveError",
    "Info",
    "InputError",
    "InvalidTextError",
    "Outcome",
    "Search",
    "SettingError",
    "WeightError",
    "Weights",
    "explain",
    "load_weights",
    "perft",
    "solve",
]
