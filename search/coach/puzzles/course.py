"""Which puzzle comes next: harder ones as a person solves them, and the missed ones again."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from search.coach.puzzles.attempt import PuzzleAttempt
from search.coach.puzzles.puzzle import HARDEST

SOLVED_PER_STEP = 2
"""So many solved raise the difficulty by one, and a miss lowers it by one."""
PUZZLES_BEFORE_A_RETURN = 3


class Achievement(NamedTuple):
    solved: int
    missed: int
    """Those that are waiting to come back."""
    difficulty: int

    @classmethod
    def of(cls, attempts: Iterable[PuzzleAttempt]) -> "Achievement":
        """Only a puzzle's first round moves the difficulty, since later its answer is known."""
        in_order, points = sorted(attempts, key=lambda it: it.began), 0
        for it in in_order:
            change = -SOLVED_PER_STEP if it.was_ever_missed else int(it.is_solved)
            points = min(max(points + change, 0), HARDEST * SOLVED_PER_STEP - 1)
        solved = sum(it.is_solved for it in in_order)
        missed = sum(it.is_owed for it in in_order)
        return cls(solved, missed, 1 + points // SOLVED_PER_STEP)


def next_puzzle(
    difficulties: Mapping[str, int],
    attempts: Mapping[str, PuzzleAttempt],
    from_easiest: bool = False,
) -> str | None:
    """The id of one of `difficulties`, or None once they have all been solved.

    It is one that was left unfinished, or else one that was missed a while ago, or else a new one.
    A new one follows each that came back, so missed ones cannot shut the others out. One that was
    only skipped waits until there are no new ones. A new one is the nearest to the person's
    difficulty, or else the easiest.
    """
    oldest_first = sorted(attempts, key=lambda it: attempts[it].updated)
    tried = [it for it in oldest_first if it in difficulties]
    unfinished = [it for it in tried if not attempts[it].is_left]
    waiting = [it for it in tried if not attempts[it].is_solved]
    recent = oldest_first[-PUZZLES_BEFORE_A_RETURN:]
    has_just_returned = bool(recent) and attempts[recent[-1]].round > 1
    due = [] if has_just_returned else [it for it in waiting if attempts[it].is_owed]
    wanted = 1 if from_easiest else Achievement.of(attempts.values()).difficulty
    new = [it for it in difficulties if it not in attempts]
    new.sort(key=lambda it: abs(difficulties[it] - wanted))
    order = [*reversed(unfinished), *(it for it in due if it not in recent), *new, *waiting]
    return next(iter(order), None)
