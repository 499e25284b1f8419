"""A visitor's results against each level, and the puzzles that they have solved."""

from collections import Counter
from typing import Any, NamedTuple

from flask import Blueprint, render_template

from search import Board
from search.coach.puzzles.course import Achievement
from search.coach.puzzles.puzzle import HARDEST
from search.core.catalog import all_games
from search.core.game import Game
from search.records.record import RESULTS
from webapp.pages.puzzles.sources import attempts_at
from webapp.runtime.threads import off_loop
from webapp.security.visitors import shelf
from webapp.storage.shelf import Shelf

blueprint = Blueprint("progress", __name__)


class GameProgress(NamedTuple):
    levels: dict[int, Counter[str]]
    """For each level that has been played, the games `won`, `drawn` and `lost`."""
    puzzles: Achievement
    mistakes: Achievement


@blueprint.get("/progress")
def index() -> str:
    progress = {game: off_loop(_progress, shelf(), game) for game in all_games().values()}
    return render_template("puzzles/progress.html", progress=progress, hardest=HARDEST)


def _progress(mine: Shelf, game: Game[Any]) -> GameProgress:
    puzzles, mistakes = (
        Achievement.of(attempts_at(mine, game, it).values()) for it in (False, True)
    )
    return GameProgress(_levels(mine, game), puzzles, mistakes)


def _levels(mine: Shelf, game: Game[Any]) -> dict[int, Counter[str]]:
    """Only whole games count: any other may have been won or lost before it began."""
    levels: dict[int, Counter[str]] = {}
    for level, seat, start, result in mine.progress.results(game.name):
        if start == Board(game.name).start:
            outcome = {RESULTS[seat]: "won", RESULTS[None]: "drawn"}.get(result, "lost")
            levels.setdefault(level, Counter())[outcome] += 1
    return dict(sorted(levels.items()))
