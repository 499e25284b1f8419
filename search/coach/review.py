"""Grades a move by the expected result that it gives up."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from search.algorithms.registry import BEST
from search.core.game import find_game
from search.core.position import MAX_MOVES
from search.engine.board import Board
from search.engine.engine import Engine
from search.engine.info import Candidate, Info
from search.engine.settings import LIMITS, Settings

Label = Literal["inaccuracy", "mistake", "blunder"]
THRESHOLDS: dict[Label, float] = {"blunder": 0.15, "mistake": 0.10, "inaccuracy": 0.05}
REVIEW_NODES = 1_200_000


@dataclass(frozen=True)
class Grade:
    """`loss` is from 0 to 1, as `chance` is. `better` is the line of the best move."""

    move: str
    best: str
    loss: float
    label: Label | None
    better: list[str]
    chance: float
    """The mover's expected result after the move."""


def review_settings(game: str, given: dict[str, Any]) -> dict[str, Any]:
    """`given`, filled in so that every move gets a score of its own."""
    settings = {name: value for name, value in given.items() if value is not None}
    if "level" not in settings:
        settings.setdefault("algorithm", "mcts" if "rollouts" in settings else "best")
        if not any(name in settings for name in LIMITS):
            is_best = Settings.of(settings).traits is BEST
            settings["nodes"] = find_game(game).review_nodes if is_best else REVIEW_NODES
    scores_lines = "lines" in Settings.of(settings).traits.settings
    return settings | ({"lines": MAX_MOVES} if scores_lines else {})


def best_and_played(info: Info, move: str | None) -> tuple[Candidate, Candidate]:
    best = info.candidates[0]
    return best, next((it for it in info.candidates if it.move == move), best)


def grade(info: Info, move: str) -> Grade:
    """`info` is of a search of the position before `move`, with every move scored."""
    best, played = best_and_played(info, move)
    loss = max(0.0, _chance(best) - _chance(played))
    label: Label | None = next((name for name, least in THRESHOLDS.items() if loss >= least), None)
    if best.proven == played.proven == "loss" and played.plies == 2 != best.plies:
        label = "mistake"  # The game was lost, but it need not have ended at once.
    return Grade(move, best.move, loss, label, best.pv, _chance(played))


def _chance(candidate: Candidate) -> float:
    return 0.5 if candidate.chance is None else candidate.chance


def review(end: Board, engine: Engine) -> Iterator[Grade]:
    """A grade for each move that led to `end`. Make `engine` with `review_settings`."""
    return (grade(info, move) for _, info, move in searched_moves(end, engine))


def searched_moves(end: Board, engine: Engine) -> Iterator[tuple[Board, Info, str]]:
    """Each move that led to `end`, with the board that it was played on and a search of that."""
    for board in list(end.lineage())[-2::-1]:
        assert board.previous
        assert board.last_move
        yield board.previous, engine.choose(board.previous.unclaimed()), board.last_move
