"""Counts the nodes spent below each move and each reply, for the picture of the tree's top.

Branch 0 is the root. Each node counts once, for the lowest branch that it lies in.
"""

from typing import Annotated

from search.core.budget import Budget
from search.native import Buffer, Shape, kernel

TALLIED_PLIES = 2
MAX_BRANCHES = 1024


class Tally(Budget):
    last_branch: int
    open_branch: int
    open_root_move: int
    """The branch of the root's move in hand."""
    nodes_tallied: int
    branch_parents: Annotated[Buffer, Shape(MAX_BRANCHES)]
    branch_moves: Annotated[Buffer, Shape(MAX_BRANCHES)]
    branch_nodes: Annotated[Buffer, Shape(MAX_BRANCHES)]

    def turn_to(self, branch: int) -> None:
        """The nodes from now on are this branch's."""
        self.branch_nodes[self.open_branch] += self.nodes - self.nodes_tallied
        self.open_branch, self.nodes_tallied = branch, self.nodes


@kernel
def enter_branch(tally: Tally, move: int, ply: int) -> None:
    """`move` is searched next, from the node at `ply`. With no room, it is the parent's."""
    parent, branch = tally.open_root_move if ply else 0, 1
    while branch <= tally.last_branch and (
        tally.branch_moves[branch] != move or tally.branch_parents[branch] != parent
    ):
        branch += 1
    if branch == MAX_BRANCHES:
        branch = parent
    elif branch > tally.last_branch:
        tally.branch_parents[branch], tally.branch_moves[branch] = parent, move
        tally.last_branch = branch
    if ply == 0:
        tally.open_root_move = branch
    tally.turn_to(branch)
