"""The search that is stored with a move, and what it takes to repeat it."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from search import Board, Info, Search
from search.algorithms.registry import Instant
from search.core.catalog import catalog
from search.engine.player import Role, Sources
from search.engine.recipe import SearchRecipe
from search.files.paths import digest
from webapp.engines import settings_from_json, settings_to_json
from webapp.errors import NotFoundError
from webapp.frames import Json
from webapp.play.state import GameState
from webapp.play.views import info_from_json, restore_leads
from webapp.storage.shelf import Shelf
from webapp.storage.thoughts import StoredThought

Absence = Literal["start", "given", "person", "not kept"]


@dataclass(frozen=True)
class StoredSearch:
    game_id: str
    board: Board
    """Before the move."""
    move: str
    absent: Absence | None
    """Why it has none of the following."""
    thought: Json | None = None
    recipe: SearchRecipe | None = None
    info: Info | None = None
    obstacle: str | None = None
    """Why no search now can stand for the one that was made, if users' code is the cause."""


def how_to_repeat(search: Search, files: Mapping[Path, Sources]) -> Json:
    """It names users' files by their stems, with a digest of each source that was run."""
    recipe = SearchRecipe.of(search).to_json()
    digests = {
        file.stem: {
            os.path.relpath(path, file.parent): digest(text) for path, text in sources.items()
        }
        for file, sources in files.items()
    }
    recipe["settings"] = settings_to_json(recipe["settings"])
    return {"recipe": recipe, **({"digests": digests} if digests else {})}


def _obstacle(stored: Json, recipe: SearchRecipe) -> str | None:
    view = stored["thought"]["own"]
    if Role(view.get("role", Role.WEIGHTS)).has_user_search:
        return f"{view['file']} made this move by its own search, which Plyglass cannot repeat."
    if isinstance(recipe.settings.traits, Instant):
        return "This move was drawn at random, so there is no search behind it."
    for stem, digests in stored.get("digests", {}).items():
        if not (path := catalog().file(stem)):
            return f"This search cannot be repeated, since {stem}.py is no longer loaded."
        for name, then in digests.items():
            source = path.parent / name
            if not source.is_file() or digest(source.read_bytes()) != then:
                return f"This search cannot be repeated, since {source.name} has changed."
    return None


def absence(state: GameState, ply: int) -> Absence:
    """Why the move that led to `ply` has no search, given that it has none."""
    if state.is_by_engine(ply):
        return "not kept"
    return "person" if ply > state.given_plies else "given" if ply else "start"


def thought_of(stored: StoredThought) -> Json:
    """The event that the game showed, with the verdict if there has been one."""
    thought = restore_leads(stored.contents["thought"], stored.contents["recipe"]["weights"])
    # Older releases stored no ties, and beside a level a second search, which chose no move.
    thought.pop("full", None)
    if info := thought["own"]["info"]:
        info.setdefault("ties", [])
    return {**thought, "verdict": stored.verdict}


def load_move(shelf: Shelf, game: str, game_id: str, ply: int) -> StoredSearch:
    """The move that led to `ply`, in a game that was played here."""
    if not ((stored := shelf.games.get(game_id, game)) and stored.play):
        raise NotFoundError("You have no such game.")
    state, moves = GameState.from_stored(stored), stored.record.line.moves
    if not 1 <= ply <= len(moves):
        raise NotFoundError("This game has no such move. It may have been taken back.")
    about = game_id, state.board_at(ply - 1), moves[ply - 1]
    if not (kept := shelf.games.thoughts.get(game_id, ply)):
        return StoredSearch(*about, absence(state, ply))
    thought, written = thought_of(kept), kept.contents["recipe"]
    settings = settings_from_json(written["settings"], game)
    recipe = SearchRecipe.from_json(written | {"settings": settings}, game)
    info = info_from_json(thought["own"]["info"])
    return StoredSearch(*about, None, thought, recipe, info, _obstacle(kept.contents, recipe))
