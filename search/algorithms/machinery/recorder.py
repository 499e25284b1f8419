"""Records the tree that a search visits, for the lab. When off, it costs two tests a node."""

from typing import Annotated

from search.algorithms.machinery.tally import Tally, enter_branch
from search.core.scores import INFINITY, MAX_PLY
from search.native import Buffer, Shape, inline, kernel, store_at

# A row is one node, in the order of their visits. The score and the window are its parent's.
PLY, MOVE, NODES_BEFORE, NODES_AFTER, SCORE, ALPHA, BETA = range(7)
ROW_WORDS = 7

TOP_PLIES = 2
TOP_ROWS = 3000
"""The last rows are kept for the top of the tree, so that every root move is always there."""


class Recorder(Tally):
    tallied_plies: int
    watched_plies: int
    """Moves from nearer the root than this are tallied or recorded, so one test serves both."""
    is_recording: bool
    rows_address: int
    row_capacity: int
    row_count: int
    open_rows: Annotated[Buffer, Shape(MAX_PLY + 2)]
    """The address of the row of the node in hand at each ply, or 0 if it has none."""

    def begin_recording(self) -> None:
        """Each iteration writes over the one before."""
        self.is_recording, self.row_count = self.row_capacity > 0, 0
        self.watched_plies = MAX_PLY if self.is_recording else self.tallied_plies
        self.open_rows[0] = self.rows_address

    def end_recording(self) -> None:
        self.is_recording, self.watched_plies = False, self.tallied_plies

    def record_visit(self, move: int, ply: int) -> None:
        """Call this just before the child is counted."""
        if ply < self.watched_plies:
            _watch(self, move, ply)

    def record_value(self, ply: int, score: int) -> None:
        """The node at `ply` has got `score` from a child, with nothing pruned."""
        self.record_score(ply, score, -INFINITY, INFINITY)

    def record_score(self, ply: int, score: int, alpha: int, beta: int) -> None:
        """The node at `ply` has got `score` from the child that it searched in this window."""
        if self.is_recording:
            _close_row(self, ply + 1, score, alpha, beta)


@kernel
def _watch(recorder: Recorder, move: int, ply: int) -> None:
    if ply < recorder.tallied_plies:
        enter_branch(recorder, move, ply)
    if recorder.is_recording:
        _open_row(recorder, move, ply + 1)


@inline
def _open_row(recorder: Recorder, move: int, ply: int) -> None:
    limit = recorder.row_capacity - (0 if ply <= TOP_PLIES else TOP_ROWS)
    recorder.open_rows[ply] = 0
    if recorder.open_rows[ply - 1] and recorder.row_count < limit:
        row = recorder.open_rows[ply] = recorder.rows_address + 8 * ROW_WORDS * recorder.row_count
        recorder.row_count += 1
        for column, word in ((PLY, ply), (MOVE, move), (NODES_BEFORE, recorder.nodes + 1)):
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
