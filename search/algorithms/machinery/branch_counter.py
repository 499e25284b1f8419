"""Counts the nodes spent below each move and each reply, for the picture of the tree's top.

Branch 0 is the root. Each node counts once, for the lowest branch that it lies in.
"""

from typing import Annotated

from search.core.budget import Budget
from search.native import Buffer, Shape, inline

COUNTED_PLIES = 2
MAX_BRANCHES = 1024


class BranchCounter(Budget):
    counted_plies: int
    """Moves from nearer the root than this get a branch. With 0, none does."""
    last_branch: int
    open_branch: int
    open_root_move: int
    """The branch of the root's move in hand."""
    nodes_counted: int
    branch_parents: Annotated[Buffer, Shape(MAX_BRANCHES)]
    branch_moves: Annotated[Buffer, Shape(MAX_BRANCHES)]
    branch_nodes: Annotated[Buffer, Shape(MAX_BRANCHES)]

    def count_for(self, branch: int) -> None:
        """The nodes from now on are this branch's."""
        self.branch_nodes[self.open_branch] += self.nodes - self.nodes_counted
        self.open_branch, self.nodes_counted = branch, self.nodes


@inline
def enter_branch(counter: BranchCounter, move: int, ply: int) -> None:
    """`move` is searched next, from the node at `ply`. With no room, it is the parent's."""
    parent, branch = counter.open_root_move if ply else 0, 1
    while branch <= counter.last_branch and (
        counter.branch_moves[branch] != move or counter.branch_parents[branch] != parent
    ):
        branch += 1
    if branch == MAX_BRANCHES:
        branch = parent
    elif branch > counter.last_branch:
        counter.branch_parents[branch], counter.branch_moves[branch] = parent, move
        counter.last_branch = branch
    if ply == 0:
        counter.open_root_move = branch
    counter.count_for(branch)
