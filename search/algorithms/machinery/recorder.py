"""Records the tree that a search visits, for the lab. When off, it costs a few tests a node."""

from typing import Annotated

from search.algorithms.machinery.exits import UNNAMED
from search.core.budget import Budget
from search.core.scores import INFINITY, MAX_PLY
from search.native import Buffer, Shape, inline, kernel, store_at

# A row is one search of a node, in the order in which they began. The score and the window are
# its parent's. Only `pvs` searches a node more than once, and fills in the last three columns.
PLY, MOVE, NODES_BEFORE, NODES_AFTER, SCORE, ALPHA, BETA, DEPTH, EXIT, ROLE = range(10)
ROW_WORDS = 10

# The parent takes the score of a node's last search. An earlier one was a trial by the parent,
# or the node's own shallow look ahead.
LAST, TRIAL, PROBE = range(3)

TOP_PLIES = 2
TOP_ROWS = 3000
"""The last rows are kept for the top of the tree, so that every root move is always there."""


class Recorder(Budget):
    is_recording: bool
    rows_address: int
    row_capacity: int
    row_count: int
    recorded_plies: int
    """No node further from the root than this gets a row. 0 sets no limit."""
    open_rows: Annotated[Buffer, Shape(MAX_PLY + 2)]
    """The address of the row of the node in hand at each ply, or 0 if it has none."""
    row_moves: Annotated[Buffer, Shape(MAX_PLY + 2)]
    has_left: Annotated[Buffer, Shape(MAX_PLY + 2)]
    """Whether the node in hand at each ply has given its own score."""

    def begin_recording(self) -> None:
        """Each iteration writes over the one before."""
        self.is_recording, self.row_count = self.row_capacity > 0, 0
        self.open_rows[0] = self.rows_address

    def record_value(self, ply: int, score: int) -> None:
        """The node at `ply` has got `score` from a child, with nothing pruned."""
        self.record_score(ply, score, -INFINITY, INFINITY)

    def record_score(self, ply: int, score: int, alpha: int, beta: int) -> None:
        """The node at `ply` has got `score` from the child that it searched in this window."""
        if self.is_recording:
            _close_row(self, ply + 1, score, alpha, beta)

    def record_search(self, ply: int, depth: int, alpha: int, beta: int) -> None:
        """A search of the node at `ply` begins, perhaps not its first. It ends with `leave`."""
        if self.is_recording:
            _begin_search(self, ply, depth, alpha, beta, TRIAL)

    def record_probe(self, ply: int, depth: int, alpha: int, beta: int) -> None:
        """The search that just left `ply` was a look ahead, and the one that made it goes on."""
        if self.is_recording:
            _begin_search(self, ply, depth, alpha, beta, PROBE)

    def leave(self, ply: int, way: int, score: int) -> int:
        """`score`, which the node at `ply` came by in one of the ways in `exits`."""
        if self.is_recording:
            _end_search(self, ply, way, score)
        return score


@kernel
def _close_row(recorder: Recorder, ply: int, score: int, alpha: int, beta: int) -> None:
    if not recorder.has_left[ply]:
        _write(recorder, ply, NODES_AFTER, recorder.nodes)
        _write(recorder, ply, SCORE, score)
        _write(recorder, ply, ALPHA, alpha)
        _write(recorder, ply, BETA, beta)


@kernel
def _begin_search(
    recorder: Recorder, ply: int, depth: int, alpha: int, beta: int, earlier_role: int
) -> None:
    if recorder.has_left[ply]:
        _write(recorder, ply, ROLE, earlier_role)
        open_row(recorder, recorder.row_moves[ply], ply, recorder.nodes)
    _write(recorder, ply, DEPTH, depth)
    _write(recorder, ply, ALPHA, -beta)
    _write(recorder, ply, BETA, -alpha)


@kernel
def _end_search(recorder: Recorder, ply: int, way: int, score: int) -> None:
    recorder.has_left[ply] = 1
    _write(recorder, ply, NODES_AFTER, recorder.nodes)
    _write(recorder, ply, SCORE, -score)
    _write(recorder, ply, EXIT, way)


@inline
def open_row(recorder: Recorder, move: int, ply: int, nodes_before: int) -> None:
    limit = recorder.row_capacity - (0 if ply <= TOP_PLIES else TOP_ROWS)
    is_wanted = recorder.recorded_plies == 0 or ply <= recorder.recorded_plies
    recorder.open_rows[ply], recorder.row_moves[ply], recorder.has_left[ply] = 0, move, 0
    if is_wanted and recorder.open_rows[ply - 1] and recorder.row_count < limit:
        row = recorder.open_rows[ply] = recorder.rows_address + 8 * ROW_WORDS * recorder.row_count
        recorder.row_count += 1
        for column, word in ((PLY, ply), (MOVE, move), (NODES_BEFORE, nodes_before)):
            store_at(row + 8 * column, word)
        for column, word in ((DEPTH, 0), (EXIT, UNNAMED), (ROLE, LAST)):
            store_at(row + 8 * column, word)


@inline
def _write(recorder: Recorder, ply: int, column: int, word: int) -> None:
    if recorder.open_rows[ply]:
        store_at(recorder.open_rows[ply] + 8 * column, word)
