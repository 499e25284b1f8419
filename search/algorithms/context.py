"""All that a depth-first search keeps while it runs, as one record that travels as a pointer."""

from typing import Annotated

from search.algorithms.recorder import Recorder
from search.algorithms.scores import MAX_PLY
from search.games.features import WEIGHT_WORDS
from search.games.protocol import P, Position
from search.native import Array, Buffer, Shape, scramble


class Context(Recorder):
    weights: Annotated[Buffer, Shape(WEIGHT_WORDS)]
    quiescence: bool
    noise: int
    noise_seed: int
    exact_lines: int
    has_met_draw: bool
    # Only `pvs` uses these.
    scale: int
    """The weights' scale in hundredths, which margins are measured against."""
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
        self.spend(1)
        self.record_visit(move, ply)
        return child

    def is_over(self, position: Position, ply: int) -> bool:
        """Whether the game has ended.

        Once the budget is spent, every game looks over. The search then unwinds by itself, and
        its caller throws the result away.
        """
        if self.is_finished(position, ply):
            self.has_met_draw |= not position.is_lost()
            return True
        return self.interrupted

    def evaluation(self, position: Position) -> int:
        score = position.evaluate(self.weights)
        if self.noise:
            # A position keeps its error for the whole search, as a real misjudgment would.
            bits = scramble(position.key() ^ self.noise_seed)
            score += self.noise * ((bits & 0xFFFF) - (bits >> 16 & 0xFFFF)) >> 16
        return score

    def extend_variation(self, ply: int, move: int) -> None:
        """Make `move`, followed by its child's best line, the best line at `ply`."""
        self.variations[ply][ply] = move
        self.line_ends[ply] = self.line_ends[ply + 1]
        for later in range(ply + 1, self.line_ends[ply]):
            self.variations[ply][later] = self.variations[ply + 1][later]
