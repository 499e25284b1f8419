"""Fits a network to self-play, with JAX and optax. It is the same network as in `algorithms`."""

from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax

from search.algorithms.machinery.network import Network
from search.evaluation.networks import network_spec_of
from search.training.self_play.games import ILLEGAL, TrainingData

BATCH = 256
VALUE_WEIGHT = 2.0
WEIGHT_DECAY = 0.02


def forward(network: Network, inputs: Any) -> tuple[Any, Any]:
    """The value's logit and the policy's, for rows of zeros and ones."""
    lower = jax.nn.relu(inputs @ network.first[:-1] + network.first[-1])
    upper = jax.nn.relu(lower @ network.second[:-1] + network.second[-1])
    outputs = upper @ network.heads[:, :-1].T + network.heads[:, -1]
    return outputs[:, 0], outputs[:, 1:]


def _loss(network: Network, inputs: Any, policies: Any, values: Any) -> tuple[Any, Any]:
    value_logits, logits = forward(network, inputs)
    is_legal = policies != ILLEGAL
    log_priors = jax.nn.log_softmax(jnp.where(is_legal, logits, -1e9))
    policy_loss = -jnp.where(is_legal, policies * log_priors, 0).sum(1).mean()
    value_loss = optax.sigmoid_binary_cross_entropy(value_logits, values).mean()
    return policy_loss + VALUE_WEIGHT * value_loss, jnp.array([policy_loss, value_loss])


@jax.jit  # type: ignore[untyped-decorator]
def _step(network: Network, state: Any, rate: float, *batch: Any) -> tuple[Network, Any, Any]:
    gradients, losses = jax.grad(_loss, has_aux=True)(network, *batch)
    updates, state = optax.adamw(rate, weight_decay=WEIGHT_DECAY).update(gradients, state, network)
    return optax.apply_updates(network, updates), state, losses


def inputs_of(planes: Any, width: int) -> Any:
    """A row of bits for each plane of each position."""
    as_bytes = np.ascontiguousarray(planes, "<i8").view(np.uint8).reshape(*planes.shape, 8)
    return np.unpackbits(as_bytes, axis=2, count=width, bitorder="little")


def fit(
    game: str, network: Network, data: TrainingData, steps: int, rate: float, seed: int
) -> tuple[Network, float, float]:
    """The network after `steps` batches, with its mean policy loss and value loss on the way."""
    spec, rng = network_spec_of(game), np.random.default_rng(seed)
    state, totals = optax.adamw(rate).init(network), np.zeros(2)
    for step in range(steps):
        rows = rng.integers(len(data.values), size=BATCH)
        inputs, policies = inputs_of(data.planes[rows], spec.width), data.policies[rows]
        # A mirrored or turned board is as good an example, with its moves mirrored or turned too.
        if turn := int(rng.integers(len(spec.symmetries) + 1)):
            cells = spec.symmetries[turn - 1]
            inputs, policies = inputs[:, :, cells], policies[:, cells]
        step_rate = rate * min((step + 1) / 20, 1.0, 2 * (1 - step / steps))
        batch = inputs.reshape(BATCH, -1).astype(np.float32), policies.astype(np.float32)
        network, state, losses = _step(network, state, step_rate, *batch, data.values[rows])
        totals += np.asarray(losses)
    policy_loss, value_loss = (totals / steps).tolist()
    return Network(*map(np.array, network)), policy_loss, value_loss
