"""A puzzle, and the goal that its moves are judged by. Each game makes its own."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, NamedTuple, Protocol

from search.coach.coaching import Reason
from search.coach.sentences import PuzzleReason, listed
from search.core.catalog import GAMES
from search.core.errors import InputError
from search.core.game import Game, Part
from search.engine.board import Board
from search.engine.engine import Choose
from search.files.paths import digest

HARDEST = 10


@dataclass(frozen=True)
class GamePuzzle:
    position: str
    solution: list[str]
    """The solver's moves and the replies. It begins and ends with the solver's."""
    theme: str
    difficulty: int
    """From 1 to `HARDEST`."""
    idea: str | None = None
    """A second theme, which says how it is won, if one idea is the point of it."""

    @property
    def themes(self) -> list[str]:
        return [self.theme, self.idea] if self.idea else [self.theme]


class Introduction(NamedTuple):
    """What a theme opens with."""

    rule: str
    """One sentence that gives the idea."""
    example: str
    """One sentence about the picture."""
    position: str
    line: Sequence[str]
    """How the game goes on from the picture."""
    played: Sequence[str] = ()
    """The moves that lead from `position` to the picture, which marks the last."""


class Idea(NamedTuple):
    make: Callable[[int], Iterator[GamePuzzle]]
    """Puzzles with this idea, from a seed."""
    point: Callable[[Board, Sequence[str]], Reason | None]
    """How a solution used it, unless that line went another way."""


class Feedback(NamedTuple):
    """A move that is `inferior` gives nothing away for good, so it may be tried again freely."""

    kind: Literal["right", "inferior", "wrong"]
    line: Sequence[str]
    """From the move on: the rest of the solution if it is right, or the refutation if wrong."""
    reason: Reason | None = None


class Goal(Protocol):
    """In both methods, `line` is what remains of a solution from `board`."""

    def task(self, board: Board, line: Sequence[str]) -> Reason: ...

    def judge(self, board: Board, line: Sequence[str], move: str, choose: Choose) -> Feedback:
        """Judge a legal move that is not the first of `line`."""


class PuzzleMaker(Protocol):
    INTRODUCTIONS: Mapping[str, Introduction]
    """By theme, in the order in which to learn them. A theme need not have one."""
    IDEAS: Mapping[str, Idea]

    def make(self, seed: int) -> Iterator[GamePuzzle]: ...

    def goal(self, puzzle: GamePuzzle) -> Goal: ...


PUZZLES = Part[PuzzleMaker]("puzzles")


def refuted(board: Board, line: Sequence[str], result: Reason) -> Feedback:
    """A wrong move that begins `line`. `result` is said after the reply, if there is one."""
    rival = board.play(line[0]).turn
    if len(line) > 1 and rival != board.turn:
        result = PuzzleReason.REFUTED(rival=rival, reply=line[1], result=result)
    return Feedback("wrong", line, result)


def maker_of(game: Game[Any]) -> PuzzleMaker:
    if not (maker := PUZZLES.of(game)):
        others = [it.title for it in GAMES.values() if PUZZLES.name in it.parts]
        offer = f" There are puzzles for {listed(others)}." if others else ""
        raise InputError(f"{game.title} has no puzzles.{offer}")
    return maker


def new_puzzles(game: Game[Any], seed: int, idea: str | None = None) -> Iterator[GamePuzzle]:
    """Puzzles without end, no two with the same pieces on the same cells."""
    maker, seen = maker_of(game), set()
    for puzzle in maker.IDEAS[idea].make(seed) if idea else maker.make(seed):
        if (key := Board(game.name, puzzle.position).key) not in seen:
            seen.add(key)
            yield puzzle


@cache
def stock(game: Game[Any]) -> dict[str, GamePuzzle]:
    """The puzzles that a game comes with, by id. They need no search, so a page opens at once."""
    maker_of(game)
    lines = (game.folder / "puzzles.jsonl").read_bytes().splitlines()
    return {short_id(it.position): it for it in (GamePuzzle(**json.loads(line)) for line in lines)}


def short_id(text: str) -> str:
    return digest(text.encode())[:10]
