"""Fits the network to examples by backpropagation, with Adam for the steps.

A position's expected result is logistic(the other features' score + the network's output). The
loss is the cross-entropy, whose gradient for the output is just expected − target.
"""

import math
from typing import Any

import numpy as np

from search.games.checkers.value_network.examples import Examples
from search.games.checkers.value_network.inputs import FACTS, INPUTS
from search.games.checkers.value_network.layers import (
    LOWER_LIMIT,
    LOWER_UNITS,
    PRODUCTS,
    UPPER_LIMIT,
    UPPER_UNITS,
    Layers,
)
from search.native import compiled, inline
from search.training.tuning.samples import logistic

BATCH, SLICE = 8192, 256
"""Examples for each step, and how many of them at a time fit the processor's cache."""
RATE, DECAY, WARM_UP_STEPS = 0.008, 0.05, 100
EPSILON = 0.003

_SHAPES = (INPUTS, LOWER_UNITS), (PRODUCTS, UPPER_UNITS), (UPPER_UNITS,), (UPPER_UNITS,)
_ENDS = np.cumsum([math.prod(shape) for shape in _SHAPES])
_LIMITS = LOWER_LIMIT, UPPER_LIMIT, 16, 16
_ZERO, _ONE = np.float32(0), np.float32(1)


def layers_in(parameters: Any) -> Layers:
    """Views of one flat array."""
    parts = np.split(parameters, _ENDS[:-1])
    return Layers(*(part.reshape(shape) for part, shape in zip(parts, _SHAPES, strict=True)))


def untrained(rng: Any) -> Any:
    """Most units begin a little above 0, where they can learn."""
    parameters = rng.normal(0, 0.2, _ENDS[-1]).astype(np.float32)
    layers = layers_in(parameters)
    layers.lower[:], layers.biases[:] = 0.025 + layers.lower / 16, 0.2
    return parameters


def forward(layers: Layers, inputs: Any) -> tuple[Any, Any, Any, Any]:
    """For each position: the lower units, their products, the upper units and the output."""
    lower = np.empty((len(inputs), LOWER_UNITS), np.float32)
    products = np.empty((len(inputs), PRODUCTS), np.float32)
    _add_rows(inputs, layers.lower, lower, products)
    upper = np.maximum(products @ layers.upper + layers.biases, 0)
    return lower, products, upper, upper @ layers.output


def loss(parameters: Any, examples: Examples) -> float:
    """The mean squared error of the expected results."""
    layers, starts = layers_in(parameters), range(0, len(examples.targets), SLICE)
    outputs = [forward(layers, examples.inputs[it : it + SLICE])[-1] for it in starts]
    expected = logistic(np.concatenate(outputs) + examples.known)
    return float(np.mean((expected - examples.targets) ** 2))


def fit(parameters: Any, examples: Examples, passes: int, rng: Any) -> None:
    """Improve `parameters` in place. The steps shrink toward the end, so that it settles."""
    layers = layers_in(parameters)
    gradients, means, squares = (layers_in(np.zeros_like(parameters)) for _ in range(3))
    count = len(examples.targets)
    step, steps = 0, passes * math.ceil(count / BATCH)
    for _ in range(passes):
        order = rng.permutation(count)
        for start in range(0, count, BATCH):
            batch = [it.take(order[start : start + BATCH], 0) for it in vars(examples).values()]
            for first in range(0, len(batch[0]), SLICE):
                _add_gradients(
                    layers, gradients, Examples(*(it[first : first + SLICE] for it in batch))
                )
            rate = RATE * min((step + 1) / WARM_UP_STEPS, 1 - step / steps)
            for limit, *arrays in zip(_LIMITS, layers, gradients, means, squares, strict=True):
                weights, gradient, mean, square = (it.ravel() for it in arrays)
                _adam(weights, gradient, mean, square, np.float32(rate), np.float32(limit))
            step += 1


def _add_gradients(layers: Layers, gradients: Layers, examples: Examples) -> None:
    """Backpropagate each position's error. A unit's delta is the loss's gradient for its sum."""
    lower, products, upper, output = forward(layers, examples.inputs)
    errors = logistic(output + examples.known) - examples.targets
    delta = np.outer(errors, layers.output) * (upper > 0)
    gradients.output[:] += errors @ upper
    gradients.biases[:] += delta.sum(0)
    gradients.upper[:] += products.T @ delta
    _backpropagate_rows(examples.inputs, lower, delta @ layers.upper.T, gradients.lower)


@inline
def _is_unclipped(unit: float) -> Any:
    return np.float32((unit > _ZERO) & (unit < _ONE))


@compiled
def _add_rows(inputs: Any, weights: Any, lower: Any, products: Any) -> None:
    """Few of the inputs are on, so this is much quicker than a product of matrices."""
    for position in range(len(inputs)):
        units, on = lower[position], inputs[position]
        for unit in range(LOWER_UNITS):
            units[unit] = 0
        for fact in range(0, FACTS, 2):
            one, another = weights[on[fact]], weights[on[fact + 1]]
            for unit in range(LOWER_UNITS):
                units[unit] += one[unit] + another[unit]
        for unit in range(LOWER_UNITS):
            units[unit] = min(max(units[unit], _ZERO), _ONE)
        for unit in range(PRODUCTS):
            products[position, unit] = units[unit] * units[PRODUCTS + unit]


@compiled
def _backpropagate_rows(inputs: Any, lower: Any, deltas: Any, gradients: Any) -> None:
    """Each factor of a product gets its delta times the other factor. Overwrites `lower`."""
    for position in range(len(inputs)):
        units, delta = lower[position], deltas[position]
        for unit in range(PRODUCTS):
            left, right = units[unit], units[PRODUCTS + unit]
            units[unit] = delta[unit] * right * _is_unclipped(left)
            units[PRODUCTS + unit] = delta[unit] * left * _is_unclipped(right)
        for fact in range(FACTS):
            gradient = gradients[inputs[position, fact]]
            for unit in range(LOWER_UNITS):
                gradient[unit] += units[unit]


@compiled
def _adam(parameters: Any, gradients: Any, means: Any, squares: Any, rate: Any, limit: Any) -> None:
    """Step by each gradient's recent mean over its recent size, and clear the gradients."""
    kept, floor = np.float32(1 - rate * DECAY), np.float32(EPSILON**2)
    for i in range(len(parameters)):
        means[i] += np.float32(0.1) * (gradients[i] - means[i])
        squares[i] += np.float32(0.01) * (gradients[i] * gradients[i] - squares[i])
        moved = kept * parameters[i] - rate * means[i] / np.sqrt(squares[i] + floor)
        parameters[i], gradients[i] = min(max(moved, -limit), limit), 0
