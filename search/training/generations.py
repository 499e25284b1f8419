"""The loop that trains a learned feature: play with what is known so far, learn, and repeat."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from search.core.game import Part
from search.evaluation.weights import Weights
from search.files.writing import write_whole
from search.training.arrays import T, joined, packed


@dataclass(frozen=True)
class Generation:
    weights: Weights
    table: bytes
    """The contents of the feature's `.npz` file."""
    positions: int
    held_out_loss: float
    """On this generation's games, before learning from them."""
    training_loss: float


@dataclass(frozen=True)
class TrainingRun:
    generations: int
    games: int
    """In each generation."""
    rng: np.random.Generator
    threads: int
    folder: Path | None = None
    """Where each generation's data is kept, so that a repeat does not play its games again."""

    def play(self, kind: type[T], task: Callable[[int, int], T], most_games: int) -> Iterator[T]:
        """Each generation's data, from calls of `task(seed, games)`.

        A generation is played only once the caller has learned from the one before.
        """
        sizes = batch_sizes(self.games, most_games)
        with ThreadPoolExecutor(self.threads) as pool:
            for generation in range(1, self.generations + 1):
                seeds = self.rng.integers(2**62, size=len(sizes)).tolist()
                file = self.folder and self.folder / f"{generation}.npz"
                if file and file.exists():
                    with np.load(file) as stored:
                        data = kind(**stored)
                else:
                    data = joined(list(pool.map(task, seeds, sizes)))
                    if file:
                        write_whole(file, packed(**vars(data)))
                yield data


Trainer = Callable[[TrainingRun], Iterator[Generation]]
PATTERN_TRAINER = Part[Trainer]("pattern_trainer")
VALUE_NETWORK_TRAINER = Part[Trainer]("value_network_trainer")


def batch_sizes(total: int, most: int) -> list[int]:
    return [min(most, total - first) for first in range(0, total, most)]
