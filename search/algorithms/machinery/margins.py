"""How far outside the window an evaluation must be before `pvs` trusts it, and stops searching.

Margins are percentages of the weights' scale: a lead that promises 73% of the points.
"""

from typing import NamedTuple

from search.native import methods


@methods
class Margins(NamedTuple):
    futility: int
    futility_per_ply: int
    razoring_per_ply: int
    """0 if a position is searched however bad it looks."""
    probcut_from_depth: int
    """Below this depth the evaluation alone decides. From it on, a shallow search does."""
    probcut_from_lead: int
    """With less of a lead than this, a shallow search would only be wasted."""
    probcut: int
    probcut_per_ply: int
    probcut_reduction: int
    """The shallow search has two fifths of the depth, less this many plies."""

    def futility_margin(self, depth: int, scale: int) -> int:
        return scale * (self.futility + self.futility_per_ply * depth) // 100

    def razoring_margin(self, depth: int, scale: int) -> int:
        return scale * self.razoring_per_ply * depth // 100

    def probcut_margin(self, depth: int, scale: int) -> int:
        return scale * (self.probcut + self.probcut_per_ply * depth) // 100

    def probcut_depth(self, depth: int) -> int:
        return max(2 * depth // 5 - self.probcut_reduction, 0)


WIDE = Margins(
    futility=0, futility_per_ply=42, razoring_per_ply=0,
    probcut_from_depth=3, probcut_from_lead=-25, probcut=0, probcut_per_ply=10, probcut_reduction=0,
)  # fmt: skip
"""For an evaluation that only counts things, and so is blind to tactics."""

NARROW = Margins(
    futility=22, futility_per_ply=13, razoring_per_ply=33,
    probcut_from_depth=8, probcut_from_lead=30, probcut=36, probcut_per_ply=4, probcut_reduction=4,
)  # fmt: skip
"""For one that `sees_tactics`. Found by SPSA, and confirmed by a match."""
