"""Move ordering. Alpha-beta cuts soonest when it tries the best move first."""

from typing import Annotated

from search.algorithms.machinery.path import Path
from search.core.position import MAX_MOVES, MOVE_SLOTS, Position
from search.core.scores import MAX_PLY
from search.native import Buffer, Shape

NO_HINT = MOVE_SLOTS - 1

# Each kind of evidence outranks any amount of the kinds below it.
HINT_RANK = 1 << 40
GAME_RANK = 1 << 32
KILLER_RANK = 1 << 31
HISTORY_LIMIT = 1 << 14


class MoveOrdering(Path):
    uses_killers: bool
    uses_history: bool
    killers: Annotated[Buffer, Shape(MAX_PLY + 1)]
    """For each ply, the move that last caused a cut there. It often refutes siblings too."""
    history: Annotated[Buffer, Shape(MOVE_SLOTS)]
    """For each kind of move, how well it has done anywhere in the tree."""
    ranks: Annotated[Buffer, Shape(MAX_MOVES)]

    def ordered_moves(self, position: Position, ply: int, hint: int) -> Buffer:
        """The legal moves, likeliest first. `hint` is the slot of a move that was best before.

        A hint only ranks moves that were generated here, so a wrong one is never played.
        """
        moves = self.moves(position, ply)
        for count in range(len(moves)):
            move = moves[count]
            rank = self.rank(position, move, ply, hint)
            place = count
            while place > 0 and self.ranks[place - 1] < rank:
                moves[place], self.ranks[place] = moves[place - 1], self.ranks[place - 1]
                place -= 1
            moves[place], self.ranks[place] = move, rank
        return moves

    def rank(self, position: Position, move: int, ply: int, hint: int) -> int:
        slot = position.move_slot(move)
        return (
            HINT_RANK * (slot == hint)
            + GAME_RANK * position.move_order_score(move)
            + KILLER_RANK * (move == self.killers[ply])
            + self.history[slot]
        )

    def reward_cut(self, position: Position, move: int, depth: int, ply: int) -> None:
        """Learn from a cut by `move`: it goes up, and the moves tried before it go down."""
        self.killers[ply] = move * self.uses_killers
        if not self.uses_history:
            return
        self.adjust_history(position.move_slot(move), depth * depth)
        tried = 0
        while self.move_lists[ply][tried] != move:
            self.adjust_history(position.move_slot(self.move_lists[ply][tried]), -depth * depth)
            tried += 1

    def clear_ordering(self) -> None:
        for ply in range(len(self.killers)):
            self.killers[ply] = 0
        for slot in range(MOVE_SLOTS):
            self.history[slot] = 0

    def adjust_history(self, slot: int, change: int) -> None:
        # Each change also shrinks the old value, which keeps it recent and within the limit.
        self.history[slot] += change - self.history[slot] * abs(change) // HISTORY_LIMIT
