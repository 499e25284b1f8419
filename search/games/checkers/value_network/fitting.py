"""Fits the network to examples by backpropagation, with Adam for the steps.

A position's expected result is logistic(the other features' score + the network's output).
"""

import math
from typing import Any

import numpy as np

from search.games.checkers.value_network.examples import Examples
from search.games.checkers.value_network.layers import (
    INPUTS,
    LOWER_LIMIT,
    LOWER_UNITS,
    UPPER_LIMIT,
    UPPER_UNITS,
    Layers,
    input_of,
)
from search.native import compiled, lowest_bit

BATCH = 1024
RATE, DECAY = 0.003, 0.02
WARM_UP_STEPS = 200
_LEAST, _MOST = np.float32(-1 / 128), np.float32(127 / 128)
"""Where the integer network clips its lower units."""
_SHAPES = (INPUTS, LOWER_UNITS), (LOWER_UNITS,), (LOWER_UNITS, UPPER_UNITS), *[(UPPER_UNITS,)] * 2
_ENDS = np.cumsum([math.prod(shape) for shape in _SHAPES])


def layers_in(numbers: Any) -> Layers:
    """Views of one flat array, which Adam can then step through at once."""
    parts = np.split(numbers, _ENDS[:-1])
    return Layers(*(part.reshape(shape) for part, shape in zip(parts, _SHAPES, strict=True)))


def untrained(rng: Any) -> Any:
    numbers = rng.normal(0, 0.1, _ENDS[-1]).astype(np.float32)
    layers = layers_in(numbers)
    layers.lower_biases[:], layers.upper_biases[:], layers.output[:] = 0.2, 0.2, layers.output / 4
    return numbers


def forward(layers: Layers, boards: Any) -> tuple[Any, Any, Any]:
    """For each board, the lower units, the upper ones and the output."""
    lower = np.empty((len(boards), LOWER_UNITS), np.float32)
    _add_rows(boards, layers.lower, layers.lower_biases, lower)
    upper = np.maximum(lower @ layers.upper + layers.upper_biases, 0)
    return lower, upper, upper @ layers.output


def loss(numbers: Any, examples: Examples) -> float:
    """The mean squared error of the expected results."""
    layers, starts = layers_in(numbers), range(0, len(examples.targets), BATCH)
    outputs = np.concatenate([forward(layers, examples.boards[i : i + BATCH])[2] for i in starts])
    return float(np.mean((_logistic(outputs + examples.known) - examples.targets) ** 2))


def fit(numbers: Any, examples: Examples, passes: int, rng: Any) -> None:
    """Improve `numbers` in place. The steps shrink toward the end, so that it settles."""
    order = rng.permutation(len(examples.targets))
    boards, known, targets = (it.take(order, 0) for it in vars(examples).values())
    slopes, means, squares = np.zeros((3, len(numbers)), np.float32)
    layers, slope = layers_in(numbers), layers_in(slopes)
    starts = np.concatenate([rng.permutation(range(0, len(order), BATCH)) for _ in range(passes)])
    for step, start in enumerate(starts):
        rows = slice(start, start + BATCH)
        lower, upper, output = forward(layers, boards[rows])
        errors = _logistic(output + known[rows]) - targets[rows]
        blame = np.outer(errors, layers.output) * (upper > 0)
        slope.output[:], slope.upper[:] = errors @ upper, lower.T @ blame
        slope.upper_biases[:] = blame.sum(0)
        _blame_rows(boards[rows], lower, blame @ layers.upper.T, slope.lower, slope.lower_biases)
        rate = RATE * min((step + 1) / WARM_UP_STEPS, 1, 1.5 * (1 - step / len(starts)))
        _adam(numbers, slopes, means, squares, np.float32(rate))
        for part, limit in zip(layers, (LOWER_LIMIT, LOWER_LIMIT, UPPER_LIMIT, 3), strict=False):
            part.clip(-limit, limit, out=part)


def _logistic(x: Any) -> Any:
    return (1 + np.tanh(x / 2)) / 2


@compiled
def _add_rows(boards: Any, weights: Any, biases: Any, lower: Any) -> None:
    """Few of the inputs are on, so this is much quicker than a product of matrices."""
    for row in range(len(boards)):
        units, pieces = lower[row], boards[row, 0] | boards[row, 1]
        for unit in range(LOWER_UNITS):
            units[unit] = biases[unit]
        while pieces:
            added = weights[input_of(lowest_bit(pieces), boards[row, 1], boards[row, 2])]
            for unit in range(LOWER_UNITS):
                units[unit] += added[unit]
            pieces &= pieces - 1
        for unit in range(LOWER_UNITS):
            units[unit] = min(max(units[unit], _LEAST), _MOST)


@compiled
def _blame_rows(boards: Any, lower: Any, blames: Any, slopes: Any, bias_slopes: Any) -> None:
    """Pass the blame of each unit that was not clipped on to the weights that fed it."""
    for row in range(len(boards)):
        units, blame, pieces = lower[row], blames[row], boards[row, 0] | boards[row, 1]
        for unit in range(LOWER_UNITS):
            blame[unit] *= np.float32((units[unit] > _LEAST) & (units[unit] < _MOST))
            bias_slopes[unit] += blame[unit]
        while pieces:
            blamed = slopes[input_of(lowest_bit(pieces), boards[row, 1], boards[row, 2])]
            for unit in range(LOWER_UNITS):
                blamed[unit] += blame[unit]
            pieces &= pieces - 1


@compiled
def _adam(numbers: Any, slopes: Any, means: Any, squares: Any, rate: Any) -> None:
    """Step along each slope's recent mean, divided by its recent size. Clears the slopes."""
    kept = np.float32(1 - rate * DECAY)
    for i in range(len(numbers)):
        means[i] += np.float32(0.1) * (slopes[i] - means[i])
        squares[i] += np.float32(0.005) * (slopes[i] * slopes[i] - squares[i])
        numbers[i] = kept * numbers[i] - rate * means[i] / np.sqrt(squares[i] + np.float32(1e-10))
        slopes[i] = 0
