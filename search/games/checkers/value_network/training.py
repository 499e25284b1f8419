"""Trains the network in generations. Each plays with the network so far, and learns from all games.

The other features keep the weights that they have in `default`, and the network learns to correct
their sum. The four-piece endgame tables anchor the ends of the games.
"""

import io
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from search.common.arrays import joined
from search.common.writing import write_whole
from search.evaluation.weights import presets
from search.games.checkers.endgames import store
from search.games.checkers.value_network.examples import Examples, play_examples
from search.games.checkers.value_network.fitting import fit, layers_in, loss, untrained

GAMES_PER_TASK = 250
PASSES = 8


@dataclass(frozen=True)
class Generation:
    network: bytes
    """The contents of `value_network.npz`."""
    positions: int
    held_out_loss: float
    """On this generation's games, before learning from them."""
    training_loss: float


def train(
    generations: int, games: int, seed: int, threads: int, folder: Path
) -> Iterator[Generation]:
    """Each generation's examples are kept in `folder`, and a repeat does not play them again."""
    store.ensure(store.USUAL_PIECES)
    tables, rng = store.load(store.USUAL_PIECES), np.random.default_rng(seed)
    assert tables
    weights, with_network = (presets("checkers")[it] for it in ("default", "with-network"))
    numbers, everything = untrained(rng), []
    sizes = [min(GAMES_PER_TASK, games - done) for done in range(0, games, GAMES_PER_TASK)]
    with ThreadPoolExecutor(threads) as pool:
        for generation in range(1, generations + 1):
            seeds = rng.integers(2**62, size=len(sizes)).tolist()
            file = folder / f"{generation}.npz"
            if not file.exists():
                played = pool.map(partial(play_examples, weights, tables), seeds, sizes)
                write_whole(file, _packed(**vars(joined(list(played)))))
            with np.load(file) as stored:
                everything.append(latest := Examples(**stored))
            held_out = loss(numbers, latest)
            fit(numbers, joined(everything), PASSES, rng)
            table = layers_in(numbers).table(weights.scale)
            weights = replace(with_network, tables={"value_network": table})
            count = len(latest.targets)
            yield Generation(_packed(table=table), count, held_out, loss(numbers, latest))


def _packed(**arrays: np.ndarray) -> bytes:
    file = io.BytesIO()
    np.savez(file, allow_pickle=False, **arrays)
    return file.getvalue()
