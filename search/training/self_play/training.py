"""The loop: play, learn from the visits and results, and keep the new network if it wins."""

import json
import time
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from random import Random
from typing import Any
from zipfile import BadZipFile

import numpy as np

from search.arena.statistics import elo_of
from search.core.errors import InputError
from search.evaluation.networks import load_network, network_bytes, untrained_network
from search.files.writing import write_whole
from search.process.workers import Workers
from search.training.arrays import joined, packed
from search.training.generations import batch_sizes
from search.training.self_play.games import TrainingData, contest, gather_data

GAMES_PER_TASK = 100
PAIRS_PER_TASK = 25
GENERATIONS_REMEMBERED = 5
PASSES = 5
"""How often a position is learned from, on average."""
RATE = 0.002
FIGURES = "generation", "positions", "policy_loss", "value_loss", "score", "kept", "elo", "seconds"


@dataclass(frozen=True)
class Recipe:
    game: str
    seed: int
    games: int
    """Of self-play, in each generation. The match that follows has a tenth as many."""
    rollouts: int
    lower: int = 192
    upper: int = 96


def train(
    recipe: Recipe, generations: int, folder: Path, workers: Workers
) -> Iterator[dict[str, Any]]:
    """Yield each generation's figures, going on from whatever `folder` has of this recipe.

    The best network so far is always in `network.npz`. A generation counts only once it is in
    `history.json`, so one that is interrupted is just done again.
    """
    if not (find_spec("jax") and find_spec("optax")):
        raise InputError(
            "Training needs JAX. In the project's folder: uv sync --extra train, "
            "or pip install '.[train]'."
        )
    from search.training.self_play.fitting import BATCH, fit

    game, history = recipe.game, history_so_far(folder, recipe)
    done, kept = len(history), max((it["generation"] for it in history if it["kept"]), default=0)
    fresh = untrained_network(game, recipe.lower, recipe.upper, recipe.seed)
    learner, best = (
        load_network(folder / f"learner-{it}.npz", game) if it else fresh for it in (done, kept)
    )
    recent = [_load_data(folder, it) for it in range(1, done + 1)[-GENERATIONS_REMEMBERED:]]

    for generation in range(done + 1, generations + 1):
        began, rng = time.monotonic(), Random(f"{recipe.seed} {generation}")
        tasks = [
            partial(gather_data, game, best, recipe.rollouts, it, rng.getrandbits(60))
            for it in batch_sizes(recipe.games, GAMES_PER_TASK)
        ]
        recent = [*recent, joined(list(workers.run(tasks)))][-GENERATIONS_REMEMBERED:]
        steps = 1 + PASSES * len(recent[-1].values) // BATCH
        rate, seed = RATE / (1 + generation / 15), rng.getrandbits(60)
        learner, policy_loss, value_loss = fit(game, learner, joined(recent), steps, rate, seed)

        pairs = max(recipe.games // 20, 10)
        matches = [
            partial(contest, game, learner, best, recipe.rollouts, it, rng.getrandbits(60))
            for it in batch_sizes(pairs, PAIRS_PER_TASK)
        ]
        results = [it for match in workers.run(matches) for it in match]
        score = sum(results) / (2 * pairs)
        # If every pair is even, search has hidden the difference, and the newer has learned more.
        best = learner if score > 0.5 or set(results) == {1} else best
        gain = max(0.0, elo_of(min(max(score, 0.01), 0.99)))
        history.append(
            {
                "generation": generation,
                "positions": len(recent[-1].values),
                "policy_loss": policy_loss,
                "value_loss": value_loss,
                "score": score,
                "kept": best is learner,
                "elo": gain + (history[-1]["elo"] if history else 0),
                "seconds": time.monotonic() - began,
            }
        )

        folder.mkdir(parents=True, exist_ok=True)
        write_whole(folder / f"lessons-{generation}.npz", packed(**vars(recent[-1])))
        write_whole(folder / f"learner-{generation}.npz", network_bytes(learner))
        write_whole(folder / "network.npz", network_bytes(best))
        stored = {"recipe": asdict(recipe), "generations": history}
        write_whole(folder / "history.json", json.dumps(stored, indent=1).encode())
        (folder / f"lessons-{generation - GENERATIONS_REMEMBERED}.npz").unlink(missing_ok=True)
        yield history[-1]


def history_so_far(folder: Path, recipe: Recipe) -> list[dict[str, Any]]:
    if not (folder / "history.json").exists():
        learners = [it.name for it in folder.glob("learner-*.npz")]
        was_cut_short = learners == ["learner-1.npz"]
        if not was_cut_short and (learners or (folder / "network.npz").exists()):
            raise InputError(
                f"{folder} holds a network but no history.json; give this run its own --out."
            )
        return []
    stored = read_history(folder / "history.json")
    if stored["recipe"] != (given := asdict(recipe)):
        others = (f"{name} {it}" for name, it in stored["recipe"].items() if given.get(name) != it)
        other = f"another run, with {' and '.join(others)}"
        raise InputError(f"{folder} holds {other}; give this one its own --out.")
    return list(stored["generations"])


def read_history(path: Path) -> dict[str, Any]:
    try:
        stored = json.loads(path.read_bytes())
        return {
            "recipe": dict(stored["recipe"]),
            "generations": [{name: it[name] for name in FIGURES} for it in stored["generations"]],
        }
    except (ValueError, KeyError, TypeError):
        raise InputError(f"{path} is damaged.") from None


def _load_data(folder: Path, generation: int) -> TrainingData:
    path = folder / f"lessons-{generation}.npz"
    try:
        with path.open("rb") as file, np.load(file) as arrays:
            return TrainingData(**arrays)
    except (BadZipFile, EOFError, TypeError, ValueError):
        raise InputError(f"{path} is damaged.") from None
