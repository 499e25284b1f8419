"""One person's latest attempt at one puzzle."""

from dataclasses import dataclass, replace
from typing import Self

from search.coach.puzzles.puzzle import Feedback


@dataclass(frozen=True)
class PuzzleAttempt:
    line: list[str]
    """A whole solution, which begins with the moves played. It changes with a move as good."""
    plies: int = 0
    """How much of it has been played."""
    round: int = 1
    """How often the puzzle has been set. Only one that was missed is set again."""
    is_missed: bool = False
    """Whether this round has had a wrong try or any help."""
    is_shown: bool = False
    is_skipped: bool = False
    """Whether it was put aside unfinished, and has had no step since."""
    began: float = 0.0
    updated: float = 0.0

    @property
    def played(self) -> list[str]:
        return self.line[: self.plies]

    @property
    def rest(self) -> list[str]:
        return self.line[self.plies :]

    @property
    def is_over(self) -> bool:
        return not self.rest

    @property
    def is_solved(self) -> bool:
        return self.is_over and not self.is_missed

    @property
    def was_ever_missed(self) -> bool:
        return self.is_missed or self.round > 1

    @property
    def is_left(self) -> bool:
        return self.is_over or self.is_skipped

    @property
    def is_owed(self) -> bool:
        """Whether it is waiting to come back."""
        return self.was_ever_missed and not self.is_solved

    def after(self, feedback: Feedback) -> Self:
        """A right move is answered at once, so the solver is always the one to move."""
        if feedback.kind != "right":
            return self.missed() if feedback.kind == "wrong" else self
        line = [*self.played, *feedback.line]
        return replace(self, line=line, plies=min(self.plies + 2, len(line)))

    def missed(self) -> Self:
        return replace(self, is_missed=True)

    def shown(self) -> Self:
        return replace(self.missed(), plies=len(self.line), is_shown=True)

    def in_round(self, number: int, solution: list[str]) -> "PuzzleAttempt":
        """A fresh attempt if a later round is asked for and is owed, and otherwise this one."""
        if number > self.round and self.is_left and self.is_missed:
            return PuzzleAttempt(solution, round=self.round + 1, began=self.began)
        return self
