"""How far outside the window an evaluation must be before `pvs` trusts it, and stops searching.

Margins are percentages of the weights' scale: a lead that promises 73% of the points.
"""

from typing import NamedTuple

from search.native import methods


@methods
class Margins(NamedTuple):
    probing_depth: int
    """Below this depth the evaluation alone decides. From it on, a shallow search does."""
    lead: int
    lead_per_ply: int
    deficit_per_ply: int
    """0 if a position is searched however bad it looks."""
    worth_probing: int
    """With less of a lead than this, a shallow search would only be wasted."""
    probe_lead: int
    probe_lead_per_ply: int
    shallower: int
    """The shallow search has two fifths of the depth, less this many plies."""

    def static_margin(self, depth: int, scale: int) -> int:
        return scale * (self.lead + self.lead_per_ply * depth) // 100

    def is_hopeless(self, lead: int, depth: int, scale: int) -> bool:
        return 0 < scale * self.deficit_per_ply * depth // 100 < -lead

    def probing_margin(self, depth: int, scale: int) -> int:
        return scale * (self.probe_lead + self.probe_lead_per_ply * depth) // 100

    def probed_depth(self, depth: int) -> int:
        return max(2 * depth // 5 - self.shallower, 0)


WIDE = Margins(
    probing_depth=3, lead=0, lead_per_ply=42, deficit_per_ply=0,
    worth_probing=-25, probe_lead=0, probe_lead_per_ply=10, shallower=0,
)  # fmt: skip
"""For an evaluation that only counts things, and so is blind to tactics."""

NARROW = Margins(
    probing_depth=8, lead=22, lead_per_ply=13, deficit_per_ply=33,
    worth_probing=30, probe_lead=36, probe_lead_per_ply=4, shallower=4,
)  # fmt: skip
"""For one that `sees_tactics`. Found by SPSA, and confirmed by a match."""
