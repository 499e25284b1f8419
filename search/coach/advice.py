"""What the engine can tell a player in the middle of a game."""

import secrets
from typing import Any

from search.arena.openings import openings
from search.core.errors import InputError
from search.core.game import Game
from search.engine.board import Board
from search.engine.engine import Choose, Engine

HINT_SETTINGS: dict[str, Any] = {"algorithm": "best", "nodes": 10_000_000}
DRAW_SETTINGS: dict[str, Any] = {"algorithm": "best", "nodes": 2_000_000}
PLIES_BEFORE_AN_EVEN_DRAW = 30
BALLOT_PLIES = 3
LEVEL_MARGIN = 0.08


def hint_engine(game: Game[Any]) -> Engine:
    return _affordable(game, HINT_SETTINGS)


def _affordable(game: Game[Any], settings: dict[str, Any]) -> Engine:
    nodes = settings.get("nodes")
    return Engine(**settings | {"nodes": nodes and game.affordable(nodes)})


def accepts_draw(board: Board, seat: int, choose: Choose = Engine.choose) -> bool:
    """The engine in `seat` agrees when it stands worse, or level in a game that is well along."""
    info = choose(_affordable(board.game, DRAW_SETTINGS), board)
    chance = info.chance if board.turn == seat else 1 - info.chance
    return chance <= (0.55 if len(board.moves) >= PLIES_BEFORE_AN_EVEN_DRAW else 0.35)


def is_level(game: str, moves: list[str], choose: Choose = Engine.choose) -> bool:
    """Whether a deep search finds neither side clearly ahead."""
    info = choose(Engine(algorithm="pvs", nodes=300_000), Board.replay(game, "", moves))
    return abs(info.chance - 0.5) < LEVEL_MARGIN


def random_opening(game: str, choose: Choose = Engine.choose) -> list[str]:
    start = Board(game)
    if start.game.is_own:
        raise InputError(f"{start.game.title} has no openings to draw by lot.")
    found = openings(
        game, secrets.randbits(60), lead=1.0, longer=BALLOT_PLIES - start.game.opening_plies
    )
    return next(moves for moves in map(start.line, found) if is_level(game, moves, choose))
