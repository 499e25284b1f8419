"""Turns settings into what `deepen` takes."""

from typing import Any

from search.algorithms.alphabeta import AlphaBeta
from search.algorithms.context import Context
from search.algorithms.deepening import Deepening
from search.algorithms.minimax import Minimax
from search.algorithms.oracle import NoOracle, Oracle
from search.algorithms.pvs import Pvs
from search.algorithms.root import Searcher
from search.algorithms.scores import MAX_DEPTH
from search.algorithms.table import Table
from search.evaluation.weights import Weights
from search.games.checkers.endgames.store import NO_TABLES
from search.settings import Settings

MIB = 1 << 20
ORDERING_TABLE_BYTES = 4 * MIB
SELECTIVE_TABLE_BYTES = 32 * MIB
TABLE_BYTES_PER_NODE = 16
NODES_PER_SECOND = 10_000_000

# Tables that know nothing have the type of real ones, so `pvs` is compiled once for both.
_EMPTY_ORACLES: dict[str, Any] = {"checkers": NO_TABLES}


def is_selective(settings: Settings) -> bool:
    return settings.algorithm in ("pvs", "best")


def table_bytes(settings: Settings, most: int = SELECTIVE_TABLE_BYTES) -> int:
    """The size asked for, or else no more than the search could fill: a small table is faster."""
    if settings.algorithm == "minimax" or settings.table_size is not None:
        return (settings.table_size or 0) * MIB
    sizes = [most if is_selective(settings) else ORDERING_TABLE_BYTES]
    if settings.nodes:
        sizes.append(settings.nodes * TABLE_BYTES_PER_NODE)
    if settings.depth:
        sizes.append(1024 * 2**settings.depth)
    if settings.seconds:
        sizes.append(round(2 * settings.seconds * NODES_PER_SECOND * TABLE_BYTES_PER_NODE))
    return min(sizes)


def new_searcher(
    settings: Settings, game: str, table: Table, oracle: Oracle | None = None
) -> Searcher:
    if is_selective(settings):
        return Pvs(table, oracle or _EMPTY_ORACLES.get(game) or NoOracle())
    return Minimax() if settings.algorithm == "minimax" else AlphaBeta(table)


def new_plan(settings: Settings) -> Deepening:
    plan = Deepening.new()
    plan.first_depth, plan.max_depth = 1, settings.depth or MAX_DEPTH
    plan.stable, plan.is_selective = settings.stable or 0, is_selective(settings)
    return plan


def configure(context: Context, settings: Settings, weights: Weights, seed: int = 0) -> Context:
    for index, weight in enumerate(weights.kernel_words()):
        context.weights[index] = weight
    context.noise, context.noise_seed = round(100 * settings.noise), seed
    context.scale = round(100 * weights.scale)
    context.quiescence, context.exact_lines = settings.quiescence, settings.lines
    context.uses_killers, context.uses_history = settings.killers, settings.history
    context.aspiration, context.pruning = settings.aspiration, settings.pruning
    context.reductions, context.extensions = settings.reductions, settings.extensions
    return context
