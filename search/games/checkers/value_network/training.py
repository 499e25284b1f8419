"""Trains the network in generations. Each plays with the network so far, and learns from all games.

First a plain regression finds weights for the features that count things. The network then learns
to correct their sum. Endgame tables anchor the ends of the games.
"""

import io
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from search.engine.engine import Engine
from search.evaluation.weights import Weights, presets
from search.files.writing import write_whole
from search.games.checkers.endgames import store
from search.games.checkers.value_network import examples
from search.games.checkers.value_network.examples import Examples, play_examples
from search.games.checkers.value_network.fitting import fit, layers_in, loss, untrained
from search.training.arrays import joined
from search.training.tuning.regression import NoExtra, descend
from search.training.tuning.samples import self_play

GAMES_PER_TASK = 1000
PASSES = 2
REGRESSION_GAMES, REGRESSION_RATE = 5000, 0.02


@dataclass(frozen=True)
class NetworkGeneration:
    weights: Weights
    network: bytes
    """The contents of `value_network.npz`."""
    positions: int
    held_out_loss: float
    """On this generation's games, before learning from them."""
    training_loss: float


def train(
    generations: int, games: int, seed: int, threads: int, folder: Path
) -> Iterator[NetworkGeneration]:
    """Each generation's examples are kept in `folder`, and a repeat does not play them again."""
    tables, rng = store.best_available().result(), np.random.default_rng(seed)
    player = presets("checkers")["patterns"]
    counted = _counted_weights(player, min(games, REGRESSION_GAMES), rng)
    numbers, everything = untrained(rng), []
    sizes = [min(GAMES_PER_TASK, games - done) for done in range(0, games, GAMES_PER_TASK)]
    with ThreadPoolExecutor(threads) as pool:
        for generation in range(1, generations + 1):
            seeds = rng.integers(2**62, size=len(sizes)).tolist()
            file = folder / f"{generation}.npz"
            if not file.exists():
                played = pool.map(partial(play_examples, player, counted, tables), seeds, sizes)
                write_whole(file, _packed(**vars(joined(list(played)))))
            with np.load(file) as stored:
                everything.append(latest := Examples(**stored))
            held_out = loss(numbers, latest)
            fit(numbers, joined(everything), PASSES, rng)
            table = layers_in(numbers).table(counted.scale)
            player = replace(counted.changed({"value_network": 1}), tables={"value_network": table})
            figures = len(latest.targets), held_out, loss(numbers, latest)
            yield NetworkGeneration(player, _packed(table=table), *figures)


def _counted_weights(player: Weights, games: int, rng: Any) -> Weights:
    """Those that best predict `player`'s games with no learned table."""
    engine = Engine(algorithm="pvs", nodes=examples.NODES_PER_MOVE, weights=player)
    samples = self_play("checkers", engine, int(rng.integers(2**62)), games, examples.FORESIGHT)
    rates = REGRESSION_RATE * np.array([it.table is None for it in player.features()])
    fitted, slopes = np.zeros((2, len(rates)))
    for _ in range(PASSES):
        rows = rng.permutation(len(samples.targets))
        descend(samples.features, samples.targets, rows, fitted, rates, slopes, NoExtra(), True)
    values = zip(player.values, (fitted * player.scale).tolist(), strict=True)
    return player.changed(dict(values), "default")


def _packed(**arrays: Any) -> bytes:
    file = io.BytesIO()
    np.savez_compressed(file, **arrays)
    return file.getvalue()
