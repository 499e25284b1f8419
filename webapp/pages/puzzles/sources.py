"""Where the puzzle page gets its puzzles: a game's stock, and the visitor's own mistakes."""

from typing import Any, NamedTuple

from search import Board
from search.coach.puzzles.attempt import PuzzleAttempt
from search.coach.puzzles.mistake import MistakeGoal
from search.coach.puzzles.puzzle import Goal, maker_of, short_id, stock
from search.core.game import Game
from webapp.errors import NotFoundError
from webapp.play.state import GameState
from webapp.storage.reviews import Flagged
from webapp.storage.shelf import Shelf


class Exercise(NamedTuple):
    """A puzzle that is set up to be tried."""

    start: Board
    solution: list[str]
    goal: Goal
    theme: str
    difficulty: int | None = None
    source: Flagged | None = None
    idea: str | None = None


def is_mistake(puzzle_id: str) -> bool:
    """A mistake's id is its game's, a hyphen, and a name for the move."""
    return "-" in puzzle_id


def attempts_at(shelf: Shelf, game: Game[Any], mistakes: bool) -> dict[str, PuzzleAttempt]:
    stored = shelf.progress.attempts(game.name)
    return {
        name: PuzzleAttempt(**it) for name, it in stored.items() if is_mistake(name) == mistakes
    }


def find_exercise(shelf: Shelf, game: Game[Any], puzzle_id: str) -> Exercise:
    if is_mistake(puzzle_id):
        if found := mistakes_of(shelf, game, puzzle_id.partition("-")[0]).get(puzzle_id):
            return found
        raise NotFoundError("That mistake is in none of your reviewed games.")
    if not (it := stock(game).get(puzzle_id)):
        raise NotFoundError("There is no such puzzle.")
    start, goal = Board(game.name, it.position), maker_of(game).goal(it)
    return Exercise(start, it.solution, goal, it.theme, it.difficulty, idea=it.idea)


def themes_of(game: Game[Any]) -> list[str]:
    """Those that have an introduction come first, in their own order."""
    stocked = {theme for it in stock(game).values() for theme in it.themes}
    introduced = [it for it in maker_of(game).INTRODUCTIONS if it in stocked]
    return [*introduced, *sorted(stocked.difference(introduced), key=str.lower)]


def of_theme(game: Game[Any], theme: str) -> dict[str, int]:
    """Each puzzle's difficulty, by id. Among equals, an idea's shortest come first."""
    found = [(key, it) for key, it in stock(game).items() if not theme or theme in it.themes]
    if theme in maker_of(game).IDEAS:
        found.sort(key=lambda pair: len(pair[1].solution))
    return {key: it.difficulty for key, it in found}


def mistakes_of(shelf: Shelf, game: Game[Any], game_id: str | None) -> dict[str, Exercise]:
    """Those of one game, or else of the latest games."""
    flagged = shelf.reviews.flagged(game.name, game_id)
    played = {it.stored.id: it.stored for it in flagged if it.stored.play}
    plies = {name: GameState.from_stored(it).owners_plies() for name, it in played.items()}
    return {
        _id_of(it): Exercise(
            it.board, [it.grade.best], MistakeGoal(it.grade), str(it.grade.label), None, it
        )
        for it in flagged
        # An imported game does not say which side was the visitor's, so both count.
        if not it.stored.play or it.ply in plies[it.stored.id]
    }


def _id_of(it: Flagged) -> str:
    return f"{it.stored.id}-{short_id(f'{it.board.position} {it.grade.move}')}"
