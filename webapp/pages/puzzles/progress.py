"""A visitor's results against each level, and the puzzles that they have solved."""

from collections import Counter
from typing import Any, NamedTuple

from flask import Blueprint, render_template

from search import Board
from search.coach.puzzles.course import Achievement
from search.coach.puzzles.puzzle import HARDEST
from search.core.catalog import all_games
from search.core.game import Game
from search.engine.settings import TOP_LEVEL
from search.records.record import RESULTS
from webapp.pages.puzzles.sources import attempts_at
from webapp.play.setup import PERSONS
from webapp.play.standing import GIVEN_TAG
from webapp.runtime.threads import off_loop
from webapp.security.visitors import shelf
from webapp.storage.shelf import Shelf

blueprint = Blueprint("progress", __name__)

_LEVELS = {f"Level {it}": it for it in range(1, TOP_LEVEL + 1)}


class GameProgress(NamedTuple):
    levels: dict[int, Counter[str]]
    """For each level that has been played, the games `won`, `drawn` and `lost`."""
    puzzles: Achievement
    mistakes: Achievement


@blueprint.get("/progress")
def index() -> str:
    progress = {game: off_loop(_progress, shelf(), game) for game in all_games().values()}
    return render_template("puzzles/progress.html", progress=progress, hardest=HARDEST)


def _progress(own: Shelf, game: Game[Any]) -> GameProgress:
    puzzles, mistakes = (
        Achievement.of(attempts_at(own, game, it).values()) for it in (False, True)
    )
    return GameProgress(_levels(own, game), puzzles, mistakes)


def _levels(own: Shelf, game: Game[Any]) -> dict[int, Counter[str]]:
    """Only whole games count: any other may have been won or lost before it began.

    A game's tags name all who moved for a side, so one with a change of level has no level.
    """
    levels: dict[int, Counter[str]] = {}
    results = own.progress.results(game.name)
    usual_start = Board(game.name).start if results else ""
    for start, tags, result in results:
        if start != usual_start or GIVEN_TAG in tags:
            continue
        names = [tags.get(it, "") for it in game.players]
        for seat in (0, 1):
            if names[seat] == PERSONS[0] and (level := _LEVELS.get(names[1 - seat])):
                outcome = {RESULTS[seat]: "won", RESULTS[None]: "drawn"}.get(result, "lost")
                levels.setdefault(level, Counter())[outcome] += 1
    return dict(sorted(levels.items()))
