"""The puzzles of checkers: shots, and endings to win against the tables."""

import random
from collections.abc import Iterator
from itertools import islice

from search.coach.puzzles.puzzle import GamePuzzle, Goal, Idea
from search.games.checkers.coach import introductions
from search.games.checkers.coach.endings import ENDING_THEMES, WIN, endings
from search.games.checkers.coach.shots import WinPiece, shots

SHOTS_PER_ENDING = 2
INTRODUCTIONS = introductions.INTRODUCTIONS
IDEAS: dict[str, Idea] = {}


def goal(puzzle: GamePuzzle) -> Goal:
    return WIN if puzzle.theme in ENDING_THEMES else WinPiece()


def make(seed: int) -> Iterator[GamePuzzle]:
    all_shots = shots(random.Random(seed))
    for ending in endings(random.Random(seed)):
        yield from islice(all_shots, SHOTS_PER_ENDING)
        yield ending
