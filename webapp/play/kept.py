"""Reads back the search that was stored with a move."""

from dataclasses import dataclass
from typing import Literal

from search import Board, Info
from search.engine.recipe import SearchRecipe
from webapp.errors import NotFoundError
from webapp.frames import Json
from webapp.play.standing import Standing
from webapp.play.views import info_from_json
from webapp.storage.shelf import Shelf
from webapp.storage.thoughts import StoredThought

Absence = Literal["start", "given", "person", "not kept"]


@dataclass(frozen=True)
class KeptMove:
    board: Board
    """Before the move."""
    move: str
    next_move: str | None
    absent: Absence | None
    """Why it has none of the following."""
    thought: Json | None = None
    recipe: SearchRecipe | None = None
    info: Info | None = None


def absence(standing: Standing, ply: int) -> Absence:
    """Why the move that led to `ply` has no search, given that it has none."""
    if standing.is_by_engine(ply):
        return "not kept"
    return "person" if ply > standing.given_plies else "given" if ply else "start"


def thought_of(stored: StoredThought) -> Json:
    """The event that the game showed, with the verdict if there has been one."""
    return {**stored.contents["thought"], "verdict": stored.verdict}


def load_move(shelf: Shelf, game: str, game_id: str, ply: int) -> KeptMove:
    """The move that led to `ply`, in a game that was played here."""
    stored = shelf.games.get(game_id)
    if not (stored and stored.play and stored.record.game == game):
        raise NotFoundError("You have no such game.")
    standing, moves = Standing.from_stored(stored), stored.record.line.moves
    if not 1 <= ply <= len(moves):
        raise NotFoundError("This game has no such move. It may have been taken back.")
    about = standing.board_at(ply - 1), moves[ply - 1], next(iter(moves[ply:]), None)
    if not (kept := shelf.games.thoughts.get(game_id, ply)):
        return KeptMove(*about, absence(standing, ply))
    thought, recipe = thought_of(kept), SearchRecipe.from_json(kept.contents["recipe"], game)
    return KeptMove(*about, None, thought, recipe, info_from_json(thought["own"]["info"]))
