"""Records the tree that a search visits, for the lab. When off, it costs two tests a node."""

from typing import Annotated

from search.core.budget import Budget
from search.core.scores import INFINITY, MAX_PLY
from search.native import Buffer, Shape, kernel, store_at

# A row is one node, in the order of their visits. The score and the window are its parent's.
PLY, MOVE, NODES_BEFORE, NODES_AFTER, SCORE, ALPHA, BETA = range(7)
ROW_WORDS = 7

TOP_PLIES = 2
TOP_ROWS = 3000
"""The last rows are kept for the top of the tree, so that every root move is always there."""


class Recorder(Budget):
    is_recording: bool
    rows_address: int
    row_capacity: int
    row_count: int
    open_rows: Annotated[Buffer, Shape(MAX_PLY + 2)]
    """The address of the row of the node in hand at each ply, or 0 if it has none."""

    def begin_recording(self) -> None:
        """Each iteration writes over the one before."""
        self.is_recording, self.row_count = self.row_capacity > 0, 0
        self.open_rows[0] = self.rows_address

    def record_visit(self, move: int, ply: int) -> None:
        if self.is_recording:
            _open_row(self, move, ply + 1)

    def record_value(self, ply: int, score: int) -> None:
        """The node at `ply` has got `score` from a child, with nothing pruned."""
        self.record_score(ply, score, -INFINITY, INFINITY)

    def record_score(self, ply: int, score: int, alpha: int, beta: int) -> None:
        """The node at `ply` has got `score` from the child that it searched in this window."""
        if self.is_recording:
            _close_row(self, ply + 1, score, alpha, beta)


@kernel
def _open_row(recorder: Recorder, move: int, ply: int) -> None:
    limit = recorder.row_capacity - (0 if ply <= TOP_PLIES else TOP_ROWS)
    recorder.open_rows[ply] = 0
    if recorder.open_rows[ply - 1] and recorder.row_count < limit:
        row = recorder.open_rows[ply] = recorder.rows_address + 8 * ROW_WORDS * recorder.row_count
        recorder.row_count += 1
        for column, word in ((PLY, ply), (MOVE, move), (NODES_BEFORE, recorder.nodes)):
            store_at(row + 8 * column, word)


@kernel
def _close_row(recorder: Recorder, ply: int, score: int, alpha: int, beta: int) -> None:
    row = recorder.open_rows[ply]
    if row:
        for column, word in (
            (NODES_AFTER, recorder.nodes),
            (SCORE, score),
            (ALPHA, alpha),
            (BETA, beta),
        ):
            store_at(row + 8 * column, word)
