"""What the engine can tell a player in the middle of a game."""

from typing import Any

from search.coach.mirror import Image
from search.core.game import Game
from search.engine.board import Board
from search.engine.engine import Choose, Engine
from search.engine.info import Info

HINT_SETTINGS: dict[str, Any] = {"algorithm": "best", "nodes": 10_000_000, "lines": 2}
DRAW_SETTINGS: dict[str, Any] = {"algorithm": "best", "nodes": 2_000_000}
PLIES_BEFORE_AN_EVEN_DRAW = 30


def hint(board: Board, choose: Choose = Engine.choose) -> Info:
    """A search at full strength. It scores the next best move too, to say how that compares."""
    image = Image.of(board)
    return image.info(choose(_affordable(board.game, HINT_SETTINGS), image.board))


def _affordable(game: Game[Any], settings: dict[str, Any]) -> Engine:
    nodes = settings.get("nodes")
    return Engine(**settings | {"nodes": nodes and game.affordable(nodes)})


def accepts_draw(board: Board, seat: int, choose: Choose = Engine.choose) -> bool:
    """The engine in `seat` agrees when it stands worse, or level in a game that is well along."""
    info = choose(_affordable(board.game, DRAW_SETTINGS), board)
    chance = info.chance if board.turn == seat else 1 - info.chance
    return chance <= (0.55 if len(board.moves) >= PLIES_BEFORE_AN_EVEN_DRAW else 0.35)
