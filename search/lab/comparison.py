"""Searches side by side on one position."""

from search.core.position import legal_moves
from search.engine.board import Board
from search.engine.engine import Choose, Engine
from search.evaluation.weights import Weights
from search.lab.recording import RecordingEngine
from search.lab.textbook import Conventions, NestedTree, search_tree
from search.lab.trace import Trace
from search.process.pacing import paced

MAX_FULL_TREE = 150_000


def effort_by_depth(
    board: Board, weights: Weights, depth: int, choose: Choose = Engine.choose
) -> list[dict[str, float]]:
    """The nodes that one search to each depth visits, without quiescence.

    The best and worst orders need every value in advance. They are found by recording minimax's
    whole tree and sorting it, so this stops at the depth where that gets too large.
    """
    rows: list[dict[str, float]] = []
    settings = {"weights": weights, "quiescence": False, "nodes": 2 * MAX_FULL_TREE}
    for plies in range(1, depth + 1):
        full, real = (
            RecordingEngine(MAX_FULL_TREE, algorithm=it, depth=plies, **settings)
            for it in ("minimax", "alphabeta")
        )
        info = choose(full, board)
        if info.depth < plies or info.nodes > MAX_FULL_TREE * 1.25:
            break
        trace, moves = full.trace(info)
        if any(it.unrecorded for it in trace.visits):
            break
        row: dict[str, float] = {
            "depth": plies,
            "minimax": len(trace.visits),
            "engine": len(real.trace(choose(real, board))[0].visits),
        }
        root_order = {move: place for place, move in enumerate(legal_moves(board.inner))}
        into = zip(moves, trace.visits[1:], strict=True)
        places = [root_order[move] for move, visit in into if visit.ply == 1]
        for name, tree in _orders(trace, places).items():
            row[name] = sum(not it.is_pruned for it in search_tree(tree, Conventions()).visits)
        rows.append(row | {"leaves": sum(it.ply == plies for it in trace.visits)})
    branching = rows[-1]["leaves"] ** (1 / rows[-1]["depth"])
    return [
        it | {"full": branching ** it["depth"], "root": branching ** (it["depth"] / 2)}
        for it in rows
    ]


def _orders(trace: Trace, root_places: list[int]) -> dict[str, NestedTree]:
    """The tree in three move orders. Deepening has shuffled the root, so that is put back."""
    waiting: list[list[tuple[float, NestedTree, NestedTree, NestedTree]]] = [
        [] for _ in range(2 + max(it.ply for it in trace.visits))
    ]
    for visit in paced(reversed(trace.visits)):
        below, waiting[visit.ply + 1] = waiting[visit.ply + 1][::-1], []
        if visit.ply == 0:
            below = [it for _, it in sorted(zip(root_places, below, strict=True))]
        ranked = sorted(below, key=lambda it: it[0], reverse=visit.ply % 2 == 0)
        orders = [it[1] for it in ranked], [it[2] for it in below], [it[3] for it in ranked[::-1]]
        waiting[visit.ply].append((visit.value, *orders) if below else (visit.value,) * 4)
    return dict(zip(("best", "natural", "worst"), waiting[0][0][1:], strict=True))
