"""Turns settings into what `deepen` takes."""

from typing import Any

from search.algorithms.deepening import Deepening
from search.algorithms.machinery.context import Context
from search.algorithms.registry import DepthFirst
from search.core.game import Game, Part
from search.core.oracle import NoOracle, Oracle
from search.core.scores import MAX_DEPTH
from search.engine.settings import Settings

MIB = 1 << 20
TABLE_BYTES_PER_NODE = 16
NODES_PER_SECOND = 10_000_000


def depth_first_traits(settings: Settings) -> DepthFirst:
    assert isinstance(settings.traits, DepthFirst)
    return settings.traits


def table_bytes(settings: Settings, most: int | None = None) -> int:
    """The size asked for, or else no more than the search could fill: a small table is faster."""
    if settings.table_size is not None:
        return settings.table_size * MIB
    sizes = [most or depth_first_traits(settings).table_mib * MIB]
    if settings.nodes:
        sizes.append(settings.nodes * TABLE_BYTES_PER_NODE)
    if settings.depth:
        sizes.append(1024 * 2**settings.depth)
    if settings.seconds:
        sizes.append(round(2 * settings.seconds * NODES_PER_SECOND * TABLE_BYTES_PER_NODE))
    return min(sizes)


def new_plan(settings: Settings) -> Deepening:
    plan = Deepening.new()
    plan.first_depth, plan.max_depth = 1, settings.depth or MAX_DEPTH
    plan.stable, plan.is_selective = settings.stable or 0, depth_first_traits(settings).is_selective
    return plan


def configure(context: Context, settings: Settings) -> Context:
    context.quiescence, context.exact_lines = settings.quiescence, settings.exact_lines
    context.uses_killers, context.uses_history = settings.killers, settings.history
    context.aspiration, context.pruning = settings.aspiration, settings.pruning
    context.reductions, context.extensions = settings.reductions, settings.extensions
    return context


def empty_oracle(game: Game[Any]) -> Oracle:
    """It has the type of the oracle that `best` uses, so `pvs` is compiled once for both."""
    return Part[Oracle]("oracle").of(game) or NoOracle()
