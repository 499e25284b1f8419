"""The puzzle page. The server keeps each attempt, and the browser learns no move ahead of time."""

import time
from collections.abc import Mapping
from dataclasses import asdict, replace
from functools import reduce
from typing import Annotated, Any, Literal

from flask import Blueprint, render_template, request
from pydantic import Field

from search import Board
from search.coach.puzzles.attempt import PuzzleAttempt
from search.coach.puzzles.course import Achievement, next_puzzle
from search.coach.puzzles.puzzle import HARDEST, Feedback, maker_of
from search.coach.sentences import words
from search.core.errors import require_known
from search.core.game import Game
from search.engine.board import MAX_GAME_PLIES
from webapp.errors import NotFoundError, Payload
from webapp.frames import Json, frame, legal_frames, line_frames
from webapp.pages.common import body, choose_from_thread, game_or_404, game_page, slowly
from webapp.pages.puzzles.introduction import introduction_page
from webapp.pages.puzzles.sources import (
    Exercise,
    attempts_at,
    find_exercise,
    is_mistake,
    mistakes_of,
    of_theme,
    themes_of,
)
from webapp.runtime.threads import off_loop
from webapp.security.visitors import shelf
from webapp.storage.shelf import Shelf

blueprint = Blueprint("puzzles", __name__)


class PuzzleStep(Payload):
    """It names the point that it was taken at, and does nothing elsewhere, so it can be resent."""

    id: Annotated[str, Field(max_length=40)]
    round: int
    played: Annotated[list[str], Field(max_length=MAX_GAME_PLIES)]
    action: Literal["move", "hint", "solution", "skip"]
    move: str = ""


@blueprint.get("/puzzles/<name>")
def index(name: str) -> str:
    game, theme = game_or_404(name), request.args.get("theme", "")
    if "puzzles" not in game.parts:
        return render_template("puzzles/none.html", game=game, why="no puzzles")
    themes = off_loop(themes_of, game)
    if theme:
        require_known("theme called", theme, themes)
    offered, maker = of_theme(game, theme), maker_of(game)
    attempts = off_loop(attempts_at, shelf(), game, False)
    if theme in maker.IDEAS and "id" not in request.args and not offered.keys() & attempts:
        return introduction_page(game, theme, attempts)
    shown = {"themes": themes, "theme": theme, "introductions": maker.INTRODUCTIONS}
    first = next_puzzle(offered, attempts, from_easiest=theme in maker.INTRODUCTIONS)
    return _page(game, offered, attempts, first, False, **shown)


@blueprint.get("/puzzles/<name>/introduction")
def introduction(name: str) -> str:
    game = game_or_404(name)
    introduced = off_loop(maker_of, game).INTRODUCTIONS if "puzzles" in game.parts else {}
    if not introduced:
        return render_template("puzzles/none.html", game=game, why="no puzzles")
    theme = request.args.get("theme") or next(iter(introduced))
    require_known("introduction to", theme, introduced)
    return introduction_page(game, theme, off_loop(attempts_at, shelf(), game, False))


@blueprint.get("/puzzles/<name>/mistakes")
def mistakes(name: str) -> str:
    game, game_id = game_or_404(name), request.args.get("from") or None
    if game_id:
        off_loop(shelf().games.require, game_id, game.name)
    if not (found := slowly(mistakes_of, shelf(), game, game_id)):
        return render_template("puzzles/none.html", game=game, why="no mistakes", game_id=game_id)
    offered, attempts = dict.fromkeys(found, 1), off_loop(attempts_at, shelf(), game, True)
    return _page(game, offered, attempts, next_puzzle(offered, attempts), True, game_id=game_id)


def _page(
    game: Game[Any],
    offered: Mapping[str, int],
    attempts: Mapping[str, PuzzleAttempt],
    next_id: str | None,
    from_reviews: bool,
    **more: Any,
) -> str:
    """The puzzle that the address names, or else the next of those that are offered."""
    puzzle_id = request.args.get("id") or next_id
    if not puzzle_id:
        return render_template(
            "puzzles/none.html", game=game, why="all done", from_reviews=from_reviews, **more
        )
    if puzzle_id not in offered:
        raise NotFoundError("There is no such puzzle. Its game may have been deleted or changed.")
    run = slowly if from_reviews else off_loop
    exercise, stored = run(find_exercise, shelf(), game, puzzle_id), attempts.get(puzzle_id)
    number = request.args.get("round", 1 + (stored.round if stored else 0), int)
    state = off_loop(_state, shelf(), puzzle_id, exercise, _current(stored, number, exercise))
    solved = {key for key, it in attempts.items() if it.is_solved}
    return game_page(
        "puzzles/puzzle.html",
        game,
        {"state": state},
        exercise=exercise,
        place=(list(offered).index(puzzle_id) + 1, len(offered)),
        hardest=HARDEST,
        has_others=bool(offered.keys() - solved - {puzzle_id}),
        **more,
    )


@blueprint.post("/api/puzzles/<name>")
def step(name: str) -> Json:
    game, message, mine = game_or_404(name), body(PuzzleStep), shelf()
    exercise = slowly(find_exercise, mine, game, message.id)
    stored = off_loop(attempts_at, mine, game, is_mistake(message.id)).get(message.id)
    before = after = _current(stored, message.round, exercise)
    answer: Json = {}
    if (before.round, before.played) == (message.round, message.played) and not before.is_over:
        after, answer = slowly(_take, exercise, before, message)
        after = off_loop(_store, mine, message, exercise, before, after)
    return answer | {"state": off_loop(_state, mine, message.id, exercise, after)}


def _current(stored: PuzzleAttempt | None, number: int, exercise: Exercise) -> PuzzleAttempt:
    solution = exercise.solution
    return stored.in_round(number, solution) if stored else PuzzleAttempt(solution)


def _take(
    exercise: Exercise, attempt: PuzzleAttempt, message: PuzzleStep
) -> tuple[PuzzleAttempt, Json]:
    """What a step makes of the attempt, and what is said of it."""
    attempt = replace(attempt, is_skipped=message.action == "skip")
    if message.action == "skip":
        return attempt, {}
    if message.action == "solution":
        return attempt.shown(), {}
    if message.action == "hint":
        return attempt.missed(), {"hint": attempt.rest[0]}
    board = reduce(Board.play, attempt.played, exercise.start)
    move = str(board.play(message.move).last_move)
    # The solution's own move needs no search, so it works while the engine is being compiled.
    feedback = Feedback("right", attempt.rest)
    if move != attempt.rest[0]:
        feedback = exercise.goal.judge(board, attempt.rest, move, choose_from_thread)
    aside = [] if feedback.kind == "right" else line_frames(board, list(feedback.line))
    said = f"{words(feedback.reason, board.game)}." if feedback.reason else ""
    return attempt.after(feedback), {"kind": feedback.kind, "words": said, "aside": aside}


def _store(
    mine: Shelf,
    message: PuzzleStep,
    exercise: Exercise,
    before: PuzzleAttempt,
    after: PuzzleAttempt,
) -> PuzzleAttempt:
    """The attempt as it now is. If another tab got in first, its change stands."""

    def changed(document: Json | None) -> Json:
        current = _current(PuzzleAttempt(**document) if document else None, message.round, exercise)
        now = time.time()
        stamped = replace(after, began=after.began or now, updated=now)
        return asdict(stamped if current == before else current)

    return PuzzleAttempt(**mine.progress.change(exercise.start.game.name, message.id, changed))


def _point(exercise: Exercise, attempt: PuzzleAttempt) -> str:
    """How the idea won. It would give the answer away until the puzzle is over."""
    if not (exercise.idea and attempt.is_over):
        return ""
    game = exercise.start.game
    reason = maker_of(game).IDEAS[exercise.idea].point(exercise.start, attempt.line)
    return f"{words(reason, game)}." if reason else ""


def _state(mine: Shelf, puzzle_id: str, exercise: Exercise, attempt: PuzzleAttempt) -> Json:
    board, start = reduce(Board.play, attempt.played, exercise.start), exercise.start
    attempts = attempts_at(mine, start.game, is_mistake(puzzle_id))
    task = None if attempt.is_over else exercise.goal.task(board, attempt.rest)
    return {
        "id": puzzle_id,
        "round": attempt.round,
        "frames": [frame(start), *line_frames(start, attempt.played)],
        "legal": [] if attempt.is_over else legal_frames(board),
        "task": words(task, board.game) if task else "",
        "point": _point(exercise, attempt),
        "is_missed": attempt.is_missed,
        "is_shown": attempt.is_shown,
        "achievement": Achievement.of(attempts.values())._asdict(),
    }
