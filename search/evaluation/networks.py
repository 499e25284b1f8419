"""Network files. One holds three arrays of numbers and nothing else, so it can never run code."""

import functools
import io
import zipfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np

from search.algorithms.machinery.network import MAX_UNITS, Network
from search.core.catalog import find_game
from search.core.errors import SettingError, quoted
from search.core.game import NetworkSpec
from search.core.position import PLANES

MAX_BYTES = 20_000_000


def network_spec_of(game: str) -> NetworkSpec:
    if not (spec := find_game(game).network_spec):
        raise SettingError(f"No network can play {find_game(game).title}.")
    return spec


def layer_shapes(game: str, lower: int, upper: int) -> list[tuple[int, int]]:
    spec = network_spec_of(game)
    return [(PLANES * spec.width + 1, lower), (lower + 1, upper), (1 + spec.policy_size, upper + 1)]


def checked(game: str, arrays: list[Any]) -> Network:
    """Kernels check no bounds, so every size has to be right."""
    if any(it.ndim != 2 or it.dtype.kind != "f" for it in arrays):
        raise ValueError("its arrays are not tables of real numbers")
    lower, upper = arrays[0].shape[1], arrays[1].shape[1]
    shapes = [it.shape for it in arrays]
    if shapes != layer_shapes(game, lower, upper) or max(lower, upper) > MAX_UNITS:
        raise ValueError(f"its sizes do not fit {find_game(game).title}")
    if not all((np.abs(it) < 1e4).all() for it in arrays):
        raise ValueError("some of its numbers are far too large, or are not numbers")
    return Network(*(np.array(it, np.float32, order="C") for it in arrays))


def load_network(source: Network | str | Path, game: str) -> Network:
    """`default` is the network that comes with the game."""
    if source == "default":
        return _shipped(game)
    try:
        if isinstance(source, Network):
            return checked(game, list(source))
        with zipfile.ZipFile(Path(source).expanduser()) as file:
            if sum(it.file_size for it in file.infolist()) > MAX_BYTES:
                raise ValueError(f"it unpacks to more than {MAX_BYTES // 10**6} MB")
            arrays = [np.load(io.BytesIO(file.read(f"{it}.npy"))) for it in Network._fields]
            return checked(game, arrays)
    except OSError as error:
        cause = error.strerror or error
        raise SettingError(f"Cannot read the network {quoted(source)}: {cause}.") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, MemoryError):
        raise SettingError(f"{quoted(source)} is damaged, or is not a network file.") from None
    except ValueError as error:
        raise SettingError(f"{quoted(source)} is not a usable network: {error}.") from None


@functools.cache
def _shipped(game: str) -> Network:
    network_spec_of(game)  # Training is no advice for a game that no network can play.
    rules = find_game(game)
    if not (path := rules.folder / "network.npz").exists():
        raise SettingError(f"No network comes with {rules.title}; make one with plyglass train.")
    return load_network(path, game)


def network_bytes(network: Network) -> bytes:
    file = io.BytesIO()
    np.savez(file, **network._asdict())
    return file.getvalue()


def untrained_network(game: str, lower: int, upper: int, seed: int) -> Network:
    rng = np.random.default_rng(seed)
    spreads = 0.2, (2 / lower) ** 0.5, 0.01
    layers = zip(spreads, layer_shapes(game, lower, upper), strict=True)
    return checked(game, [rng.normal(0, spread, shape) for spread, shape in layers])
