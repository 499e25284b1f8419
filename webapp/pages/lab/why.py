"""Why? The search behind one move of a visitor's game: what was kept of it, and its replay."""

from dataclasses import asdict
from typing import Any
from urllib.parse import urlencode

from flask import Blueprint, url_for

from search import Engine, Info, InputError
from search.algorithms.registry import MCTS, PVS, MonteCarlo
from search.coach.why_not import about_averages, has_averages
from search.core.position import MAX_MOVES
from search.engine.recipe import SearchRecipe
from search.engine.settings import read_count
from search.lab.proofs import prove_every_move
from search.lab.repeating import check_repeat, repeat_recorded, settings_for_every_move
from search.lab.rollouts import most_rollouts, replay_rollout
from webapp.errors import NotFoundError, Payload
from webapp.frames import Json, frame
from webapp.pages.common import body, choose, choose_from_thread, game_or_404, game_page, slowly
from webapp.pages.lab import answers
from webapp.pages.lab.other_moves import Searched, has_scores, other_moves_json
from webapp.play.stored_search import StoredSearch, load_move
from webapp.runtime.threads import off_loop
from webapp.security.visitors import shelf
from webapp.services import services

blueprint = Blueprint("why", __name__)

PAGE = "/lab/<name>/why/<game_id>/<int:number>"
"""The number counts the game's moves, up to and including this one."""
LONGEST_REPLAY = 10
"""Seconds. A search that took longer, and had more nodes than the lab allows, is not repeated."""
NEW_SEARCH_DEPTH, PLAIN_DEPTH = 6, 3

_ABSENCES = {
    "not kept": "This move's search was not kept: the game is from before searches were stored.",
    "person": "A person played this move, so there is no search behind it.",
    "given": "The game was set up with this move, so there is no search behind it.",
}


class PathsQuestion(Payload):
    paths: answers.Paths


class RolloutQuestion(Payload):
    rollouts: str
    check: bool = False
    """Whether to repeat the whole search first, as a page asks once."""


@blueprint.get(PAGE)
def answer(name: str, game_id: str, number: int) -> str:
    kept = _load(name, game_id, number)
    shares: dict[str, str] = {}
    about_figures = ""
    if kept.recipe and kept.info and has_averages(kept.recipe.settings.traits):
        scores, about_figures = about_averages(kept.board, kept.recipe.settings, kept.info)
        shares = {move: str(it) for move, it in scores.items()}
    data = {"thought": kept.thought, "after": frame(kept.board.play(kept.move))}
    return _page(
        "lab/why.html",
        kept,
        data | {"moves": kept.board.legal_moves(), "shares": shares},
        absence=_ABSENCES.get(kept.absent or ""),
        no_steps=kept.info and kept.info.source == "search" and _obstacle(kept),
        about_figures=about_figures,
        settings=kept.thought and kept.recipe and _shown_settings(kept.thought, kept.recipe),
    )


@blueprint.get(f"{PAGE}/steps")
def steps(name: str, game_id: str, number: int) -> str:
    kept = _load(name, game_id, number)
    if _obstacle(kept) or not kept.info:
        return answer(name, game_id, number)
    view, data = "mcts" if kept.info.rollouts else "tree", {"rollouts": kept.info.rollouts}
    return _page(f"lab/{view}.html", kept, data, most_rollouts=most_rollouts(kept.board))


@blueprint.post(f"/api{PAGE}/tree")
def tree(name: str, game_id: str, number: int) -> Json:
    body(Payload)
    kept, recipe, info = _searched(name, game_id, number, is_replay=True)
    if not has_scores(info):
        raise InputError("This search has rollouts, and no tree of depths.")
    recorder, again = repeat_recorded(kept.board, recipe, info, _depth_nodes(kept), choose)
    return slowly(answers.tree_json, kept.board, recorder, again)


@blueprint.post(f"/api{PAGE}/branches")
def branches(name: str, game_id: str, number: int) -> Json:
    kept, recipe, _ = _searched(name, game_id, number)
    if kept.obstacle:  # The branches must have the kept search's evaluation.
        raise InputError(kept.obstacle)
    engine = Engine(**settings_for_every_move(recipe))
    return slowly(answers.branches_json, kept.board, engine, body(PathsQuestion).paths)


@blueprint.post(f"/api{PAGE}/mcts")
def rollout(name: str, game_id: str, number: int) -> Json:
    kept, recipe, info = _searched(name, game_id, number, is_replay=True)
    question, engine = body(RolloutQuestion), recipe.engine()
    if not (last := min(info.rollouts, most_rollouts(kept.board))):
        raise InputError("This search made no rollouts.")
    wanted = min(read_count("rollouts", question.rollouts, answers.MAX_NODES), last)
    services().kernels.wait(engine, kept.board)
    if question.check:
        check_repeat(kept.board, recipe, info, choose)
    return answers.rollout_json(slowly(replay_rollout, kept.board, engine, wanted, last))


@blueprint.post(f"/api{PAGE}/moves")
def every_move(name: str, game_id: str, number: int) -> Json:
    body(Payload)
    kept, recipe, info = _searched(name, game_id, number)
    searched = None
    if not kept.obstacle:
        engine = Engine(**recipe.settings.given())
        if has_scores(info):
            nodes = min(answers.most_nodes(engine, kept.board), MAX_MOVES * info.nodes)
            engine = Engine(**settings_for_every_move(recipe), nodes=nodes)
        searched = Searched(info, recipe.settings.traits, engine)
    return slowly(other_moves_json, kept.board, kept.move, searched)


@blueprint.post(f"/api{PAGE}/outcomes")
def outcomes(name: str, game_id: str, number: int) -> Json:
    """The exact result of every move, which a proof of the best one has no need of."""
    body(Payload)
    kept, _, _ = _searched(name, game_id, number)
    proofs = slowly(prove_every_move, kept.board, answers.MAX_NODES, choose_from_thread)
    return {"candidates": list(map(asdict, proofs.values()))}


def _load(name: str, game_id: str, number: int) -> StoredSearch:
    return off_loop(load_move, shelf(), game_or_404(name).name, game_id, number)


def _searched(
    name: str, game_id: str, number: int, is_replay: bool = False
) -> tuple[StoredSearch, SearchRecipe, Info]:
    kept = _load(name, game_id, number)
    if not (kept.recipe and kept.info):
        raise NotFoundError("No search is kept for this move.")
    if is_replay and (obstacle := _obstacle(kept)):
        raise InputError(obstacle)
    return kept, kept.recipe, kept.info


def _obstacle(kept: StoredSearch) -> str | None:
    """Why a kept search cannot be stepped through."""
    if not (kept.recipe and kept.info):
        return None
    if kept.obstacle:
        return kept.obstacle
    if has_averages(kept.recipe.settings.traits):
        return "Only the top of this search is kept. The lab has no steps for averages."
    if kept.info.source != "search":
        return "An exact result has no tree of guesses to step through."
    if not kept.info.candidates:
        return "This search was stopped before it had judged any move."
    if not kept.recipe.is_repeatable:
        return "Only the top of this search is kept. With several threads, no replay is the same."
    is_large = kept.info.nodes > answers.most_nodes(kept.recipe.engine(), kept.board)
    if is_large and kept.info.seconds > LONGEST_REPLAY:
        return "Only the top of this search is kept. It is too large to repeat step by step."
    return None


def _depth_nodes(kept: StoredSearch) -> list[int]:
    """The nodes that had been searched when each depth was done."""
    rows = kept.thought["own"]["depths"] if kept.thought else []
    return [it["nodes"] for it in rows if not it["solver_range"]]


def _shown_settings(thought: Json, recipe: SearchRecipe) -> dict[str, str]:
    settings: dict[str, str] = thought["own"]["settings"]
    weights = {"weights": recipe.weights.name or "its own"} if "weights" in settings else {}
    return settings | weights | {"seed": str(recipe.seed)}


def _new_search(kept: StoredSearch) -> str:
    """The lab's form at this position, filled in as far as it can be."""
    board, view = kept.board, "tree"
    fields: Json = {"position": board.start, "moves": " ".join(board.moves), "played": kept.move}
    if kept.thought and kept.recipe and (info := kept.info):
        given, traits = kept.thought["own"]["settings"], kept.recipe.settings.traits
        fields |= {
            it: given.get(it, "") for it in ("exploration", "quiescence", "weights", "noise")
        }
        fields["seed"] = info.seed
        if kept.thought["own"].get("role") == "evaluate" and "code" in given:
            fields["code"] = given["code"]
        if not info.rollouts:
            fields["algorithm"] = (traits if traits.is_textbook else PVS).name
            depth = NEW_SEARCH_DEPTH if board.game.is_builtin else PLAIN_DEPTH
            fields["depth"] = info.depth if has_scores(info) else depth
        else:
            fields["algorithm"] = (traits if isinstance(traits, MonteCarlo) else MCTS).name
            view, fields["rollouts"] = "mcts", min(info.rollouts, most_rollouts(board))
    query = urlencode({name: it for name, it in fields.items() if it != ""})
    return f"{url_for('lab.view', name=board.game.name, view=view)}#{query}"


def _page(template: str, kept: StoredSearch, data: Json, **parts: Any) -> str:
    game, game_id, number = kept.board.game, kept.game_id, len(kept.board.moves) + 1
    here = url_for(".answer", name=game.name, game_id=game_id, number=number)
    addresses = {
        "answer": here,
        "steps": f"{here}/steps" if kept.info and not _obstacle(kept) else None,
        "game": url_for("play.show", name=game.name, game_id=game_id),
        "new_search": _new_search(kept),
    }
    data |= {"kept_search": f"/api{here}"}
    return game_page(template, game, data, kept=kept, addresses=addresses, **parts)
