"""Positions as the browser gets them. It knows no rules, and only draws what it is sent."""

from typing import Any

from search import Board

Json = dict[str, Any]


def frame(board: Board) -> Json:
    """The picture of a position, with the move that led to it."""
    outcome, notation = board.outcome, board.game.notation
    return {
        "pieces": notation.pieces(board.inner),
        "position": board.position,
        "turn": board.turn,
        "idle": board.inner.reversible_plies(),
        "last": _last_move(board),
        "opening": board.game.words.opening(board),
        "outcome": outcome and vars(outcome),
    }


def legal_frames(board: Board) -> list[Json]:
    """The frame after each legal move, so that a player's move can be shown at once."""
    return [frame(board.play(move)) for move in board.legal_moves()]


def line_frames(board: Board, moves: list[str]) -> list[Json]:
    """The frame after each move of a line."""
    return [frame(board := board.unclaimed().play(move)) for move in moves]


def _last_move(board: Board) -> Json | None:
    if board.previous is None or board.last_move is None:
        return None
    notation, before = board.game.notation, board.previous.inner
    route = notation.route(before, notation.read_move(before, board.last_move))
    return {"move": board.last_move, "path": route.path, "captured": route.captured}
