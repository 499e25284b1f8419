"""Says how a level is held back, and makes the full search that is shown beside it."""

from dataclasses import replace
from functools import cache

from search import Board, Engine, Info
from search.coach.sentences import listed, spelled
from search.core.catalog import find_game
from search.engine.levels import level_settings
from search.engine.runners.base import Task
from search.engine.settings import TOP_LEVEL, Settings

FULL_SECONDS = 0.6
LEAST_FULL_DEPTH = 10
FEWEST_ROOMY_NODES = 250_000


class _FullSearch(Engine):
    """Searches for a while even where a book or a solver will answer."""

    def task(self, board: Board) -> Task:
        task = super().task(board)
        return replace(task, glance_nodes=task.settings.nodes and task.settings.nodes // 2)


def full_engine(engine: Engine, game: str, spare_nodes: int) -> Engine | None:
    """A busy server can only afford to look a little further than the level does."""
    if not engine.settings.level or engine.settings.level == TOP_LEVEL:
        return None
    rules = find_game(game)
    if spare_nodes >= FEWEST_ROOMY_NODES or not rules.is_builtin:
        return _engine(algorithm="best", nodes=rules.affordable(2 * spare_nodes), time=FULL_SECONDS)
    depth = level_settings(game, engine.settings.level)["depth"] + 2
    return _engine(algorithm="pvs", depth=max(depth, LEAST_FULL_DEPTH))


@cache
def _engine(**settings: object) -> Engine:
    return _FullSearch(**settings, seed=0)


def how_held_back(engine: Engine, game: str) -> str | None:
    """From the settings in force, which those given beside a level may have changed."""
    if not (level := engine.settings.level):
        return None
    settings, usual = engine.settings_for(game), level_settings(game, level)
    is_altered = any(
        getattr(settings, name) != usual.get(name, Settings.model_fields[name].default)
        for name in engine.settings.given().keys() - {"level", "seed", "algorithm"}
    )
    name = f"Level {level}{', as altered here,' * is_altered}"
    if level == TOP_LEVEL:
        limits = [
            f"{settings.nodes:,} positions",
            settings.depth and _plies(settings.depth),
            settings.time and f"{settings.time:g} s",
        ]
        sight = f"runs the strongest search for up to {listed([it for it in limits if it])}"
        if 0 < settings.noise <= usual.get("noise", 0):
            return f"{name} {sight}, with a little noise so that its games vary."
        return f"{name} {sight}{', and misjudges on purpose' * bool(settings.noise)}."
    if not settings.depth:
        return f"{name} plays random games through {settings.nodes:,} positions."
    may_stop = settings.time or settings.stable or settings.nodes != usual["nodes"]
    sight = f"looks {'up to ' * bool(may_stop)}{_plies(settings.depth)} ahead"
    if settings.quiescence:
        sight += f", plus any forcing moves{',' * bool(settings.noise)}"
    return f"{name} {sight}{' and misjudges on purpose' * bool(settings.noise)}."


def what_it_played(engine: Engine, board: Board, played: Info, full: Info | None) -> str:
    sentences = []
    settings = engine.settings_for(board.game.name)
    if engine.settings.level != TOP_LEVEL and played.depth < (settings.depth or 0):
        sentences.append(f"This time it stopped at depth {played.depth}.")
    if len(board.legal_moves()) == 1:
        sentences.append(f"It played {played.move}, the only move.")
    elif not (full and full.candidates):
        sentences.append(f"It played {played.move}.")
    elif full.move == played.move:
        sentences.append(f"It played {played.move}, and the full search agrees.")
    else:
        sentences.append(f"It played {played.move}; the full search prefers {full.move}.")
    return " ".join(sentences)


def _plies(count: int) -> str:
    return f"{spelled(count)} {'ply' if count == 1 else 'plies'}"
