"""All that a depth-first search keeps while it runs, as one record that travels as a pointer.

`Context` joins four parts that know nothing of each other. Each builds on `Path` or on `Budget`.

    Path      the line from the root    MoveOrdering      killer moves and the history heuristic
                                        EvaluationCache   recent evaluations
    Budget    node count and limits     BranchCounter     nodes by move, for the thinking panel
                                        Recorder          every node, for the lab
"""

from typing import Annotated

from search.algorithms.machinery.branch_counter import BranchCounter, enter_branch
from search.algorithms.machinery.evaluation_cache import EvaluationCache
from search.algorithms.machinery.ordering import MoveOrdering
from search.algorithms.machinery.recorder import Recorder, open_row
from search.core.position import DRAWN, P, Position
from search.core.scores import MAX_PLY
from search.native import Array, Buffer, Shape, kernel


class Context(MoveOrdering, EvaluationCache, BranchCounter, Recorder):
    """To those parts it adds the search's switches and its best lines."""

    quiescence: bool
    exact_lines: int
    has_met_draw: bool
    watched_plies: int
    """Moves from nearer the root than this are counted or recorded, so one test serves both."""
    # Only `pvs` uses these.
    repeated_win: int
    """What `may_repeat` needs to know of the game so far."""
    aspiration: bool
    reductions: bool
    extensions: bool
    pruning: bool
    matches_minimax: bool
    """Take no score from a deeper search, and no second occurrence for a draw. With the three
    switches above it off, that leaves minimax's value."""
    table_hits: int
    table_cuts: int

    variations: Annotated[Array[Buffer], Shape(MAX_PLY + 1, MAX_PLY)]
    """Row n holds the best line found from the node at ply n, in columns n to `line_ends[n]`."""
    line_ends: Annotated[Buffer, Shape(MAX_PLY + 1)]

    def descend(self, position: P, move: int, ply: int) -> P:
        """The child that `move` leads to from the node at `ply`. It counts as one node."""
        child = position.play(move)
        self.arrive(child, ply + 1)
        self.line_ends[ply + 1] = ply + 1
        if ply < self.watched_plies:
            _watch(self, move, ply)
        self.spend(1)
        return child

    def is_game_over(self, position: Position, ply: int) -> bool:
        if self.is_finished(position, ply):
            self.has_met_draw |= position.result() == DRAWN
            return True
        return False

    def extend_variation(self, ply: int, move: int) -> None:
        """Make `move`, followed by its child's best line, the best line at `ply`."""
        self.variations[ply][ply] = move
        self.line_ends[ply] = self.line_ends[ply + 1]
        for later in range(ply + 1, self.line_ends[ply]):
            self.variations[ply][later] = self.variations[ply + 1][later]


@kernel
def _watch(context: Context, move: int, ply: int) -> None:
    if ply < context.counted_plies:
        enter_branch(context, move, ply)
    if context.is_recording:
        open_row(context, move, ply + 1, context.nodes + 1)
