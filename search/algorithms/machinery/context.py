"""All that a depth-first search keeps while it runs, as one record that travels as a pointer."""

from typing import Annotated

from search.algorithms.machinery.ordering import Ordering
from search.algorithms.machinery.recorder import Recorder
from search.core.position import DRAWN, P, Position
from search.core.scores import MAX_PLY
from search.native import Array, Buffer, Shape


class Context(Ordering, Recorder):
    """It orders moves, counts and records nodes, and collects the best lines."""

    quiescence: bool
    exact_lines: int
    has_met_draw: bool
    # Only `pvs` uses these.
    repeated_win: int
    """What `may_repeat` needs to know of the game so far."""
    aspiration: bool
    reductions: bool
    extensions: bool
    pruning: bool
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
        self.record_visit(move, ply)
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
