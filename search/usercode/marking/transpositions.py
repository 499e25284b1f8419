"""Finds transpositions in a game: pairs of lines that meet in one position."""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from search.usercode.marking.table_bugs import Meeting
from search.usercode.marking.trial import GameNode

USUAL_MEETING, LATEST_MEETING = 7, 12
"""In plies. Lines are followed the longer way only in a game with too few pairs that meet."""
PAIRS_FOR_A_NODE = 3
MOST_NODES_FROM_A_ROOT = 300
WIDTHS = (3, 2, 3, 4, 3)
"""How many moves are followed from each position, in looking for lines that meet."""

_Choice = Callable[[GameNode], list[str]]
"""Which moves are followed from a position."""
Chooser = Callable[[GameNode, random.Random], _Choice]


class Transposition(NamedTuple):
    first: GameNode
    second: GameNode
    meeting: Meeting
    is_identical: bool
    """Whether even a key of `board.state` takes the two for one, but for the turn."""

    @property
    def is_in_order(self) -> bool:
        """Whether a search comes to the shorter line first, and so has the deeper value at hand."""
        return self.first.ply == self.second.ply or _order(self.first) < _order(self.second)

    @property
    def side(self) -> bool:
        """Whether the root's opponent is to move."""
        root = self.second
        while root.parent:
            root = root.parent
        return self.second.turn != root.turn

    @property
    def kind(self) -> tuple[Meeting, bool]:
        """Pairs of one kind can show the same bugs."""
        return self.meeting, self.side if self.meeting is Meeting.ALIKE else self.is_in_order


def possible_meetings(games: list[list[GameNode]]) -> set[Meeting]:
    steps = [step for nodes in games for step in pairwise(nodes)]
    meetings = set(Meeting)
    if all(one.turn != other.turn for one, other in steps):
        meetings.remove(Meeting.OTHER_TURN)
    # Where each move fills one cell, say, a picture tells its depth.
    for mark in set(games[0][0].picture + games[0][-1].picture):
        changes = {other.picture.count(mark) - one.picture.count(mark) for one, other in steps}
        if len(changes) == 1 and 0 not in changes:
            return meetings - {Meeting.OTHER_DEPTH, Meeting.OTHER_DEPTH_AND_TURN}
    return meetings


@cache
def _words(move: str) -> frozenset[str]:
    """Its cells, as a rule."""
    return frozenset(re.findall(r"[^\W\d]?\d+|[^\W\d]+", move))


def few_moves(root: GameNode, rng: random.Random) -> _Choice:
    """The same moves are preferred everywhere, each with its reverse, so that lines may meet."""
    noise: dict[str, float] = defaultdict(rng.random)
    rank = cache(lambda move: sum(noise[it] for it in sorted(_words(move))))
    width = rng.choice(WIDTHS)
    return lambda node: sorted(node.moves, key=rank)[:width] if node.ply < USUAL_MEETING else []


def moves_of_one_line(root: GameNode, rng: random.Random) -> _Choice:
    """A piece that leaves a trail meets itself only by visiting the same cells in another order."""
    end, words = root, set[str]()
    while end.moves and end.ply < LATEST_MEETING:
        words |= _words(move := rng.choice(end.moves))
        end = end.child(move)
    return lambda node: [it for it in node.moves if node.ply < end.ply and _words(it) <= words]


def nodes_below(root: GameNode, followed: _Choice, rng: random.Random) -> list[GameNode]:
    """Level by level. Of the lines that come to one position, one at random goes on."""
    found: list[GameNode] = []
    level = [root]
    while level:
        distinct: dict[Hashable, GameNode] = {}
        for node in level:
            for child in map(node.child, followed(node)):
                found.append(child)
                distinct.setdefault(_state(child), child)
            if len(found) > MOST_NODES_FROM_A_ROOT:
                return found
        level = rng.sample(list(distinct.values()), len(distinct))
    return found


def _state(node: GameNode) -> Hashable:
    return node.board.inner if node.board.game.is_builtin else node.board.key


def transpositions_among(nodes: list[GameNode], rng: random.Random) -> Iterator[Transposition]:
    """One pair of each kind, for either side to move, and with either line searched first."""
    alike: dict[str, list[GameNode]] = defaultdict(list)
    kinds: dict[Hashable, list[Transposition]] = defaultdict(list)
    for node in (it for it in nodes if not it.is_over):
        others = alike[node.picture]
        for earlier in rng.sample(others, min(len(others), PAIRS_FOR_A_NODE)):
            if node.line[: earlier.ply] != earlier.line:
                pair = _pair(earlier, node)
                kinds[pair.meeting, pair.is_identical, node.turn, pair.is_in_order].append(pair)
        others.append(node)
    for pairs in kinds.values():
        soonest = pairs[0].second.ply
        yield rng.choice([it for it in pairs if it.second.ply <= soonest + 1])


def _order(node: GameNode) -> list[int]:
    return [*_order(node.parent), node.parent.moves.index(node.line[-1])] if node.parent else []


def _pair(first: GameNode, second: GameNode) -> Transposition:
    is_as_deep = first.ply == second.ply
    if first.turn != second.turn:
        meeting = Meeting.OTHER_TURN if is_as_deep else Meeting.OTHER_DEPTH_AND_TURN
        return Transposition(first, second, meeting, True)
    meeting = Meeting.ALIKE if is_as_deep else Meeting.OTHER_DEPTH
    return Transposition(first, second, meeting, _state(first) == _state(second))
