"""Positions as the browser gets them. It knows no rules, and only draws what it is sent."""

from typing import Any

from search import Board
from search.coach.coaching import coaching
from search.coach.marks import MARKS
from search.core.game import Route
from search.process.errors import CodeError

Json = dict[str, Any]


def frame(board: Board) -> Json:
    """The picture of a position, with the move that led to it."""
    outcome, notation, marks = board.outcome, board.game.notation, MARKS.of(board.game)
    return {
        "pieces": notation.pieces(board.inner),
        "position": board.position,
        "turn": board.turn,
        "idle": board.inner.reversible_plies(),
        "last": _last_move(board),
        "opening": coaching(board.game).opening(board),
        "outcome": outcome and vars(outcome),
        **({"threats": marks.threats(board)} if marks else {}),
    }


def unmarked(frames: list[Json]) -> list[Json]:
    """For someone who may have no help."""
    return [{name: value for name, value in it.items() if name != "threats"} for it in frames]


def legal_frames(board: Board) -> list[Json]:
    """The frame after each legal move, so that a player's move can be shown at once."""
    return [_frame_after(board, move) for move in board.legal_moves()]


def _frame_after(board: Board, move: str) -> Json:
    try:
        return frame(board.play(move))
    except CodeError:  # It stays on offer, so that whoever tries it is told of the fault.
        last = {"move": move, **Route(())._asdict()}
        return frame(board) | {"position": f"{board.position} {move}", "last": last}


def line_frames(board: Board, moves: list[str]) -> list[Json]:
    """The frame after each move of a line."""
    return [frame(board := board.unclaimed().play(move)) for move in moves]


def _last_move(board: Board) -> Json | None:
    if board.previous is None or board.last_move is None:
        return None
    notation, before = board.game.notation, board.previous.inner
    try:
        route = notation.route(before, notation.read_move(before, board.last_move))
    except CodeError:  # A user's file may have broken since the move was made.
        route = Route(())
    return {"move": board.last_move, **route._asdict()}
