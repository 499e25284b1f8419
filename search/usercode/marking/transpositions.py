"""Builds trials in which each slip of a table is known to give a wrong value.

Two lines must meet in one position, and that can take more plies than a whole tree could hold. So
a trial offers only the moves of two such lines and a few others. Side branches and values are then
drawn until a search with the slip does go wrong.
"""

import random
import re
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from functools import cache, lru_cache
from itertools import count, cycle, islice, pairwise, product
from typing import Any, NamedTuple

from search.core.game import Game
from search.engine.board import Board
from search.usercode.marking.positions import (
    count_within,
    random_games,
    repetition,
    size_of,
    uprooted,
)
from search.usercode.marking.tables import (
    DEEP,
    DEEP_SLIPS,
    TABLE_SLIPS,
    TIE_SLIPS,
    Meeting,
    TableSlip,
    slips_shown,
)
from search.usercode.marking.trial import SPREADS, GameNode, MadeUp, Offer, Trial

TRIALS_FOR_A_SLIP = 3
NODES_EXPLORED, NODES_FOR_A_RARE_MEETING, MOST_NODES_FROM_A_ROOT = 10_000, 30_000, 300
MOST_SECONDS = 30.0
"""Of the processor's time. Only a game with very slow rules runs out of it."""
USUAL_MEETING, LATEST_MEETING = 7, 12
"""In plies. Lines are followed the longer way only in a game with too few pairs that meet."""
ENOUGH_PAIRS, PAIRS_FOR_A_NODE = 8, 3
WIDTHS = (3, 2, 3, 4, 3)
"""How many moves are followed from each position, in looking for lines that meet."""
LAST_PLIES = 12
"""A third of the roots are this near the end of their game, where there are fewer moves to miss."""
TREES_FOR_A_PAIR, VALUES_FOR_A_TREE = 4, 16
LARGEST_TREE = 120
WIDE_VALUES, TIED_VALUES = SPREADS.index(max(SPREADS)), SPREADS.index(min(SPREADS))

_Choice = Callable[[GameNode], list[str]]
"""Which moves are followed from a position."""
_Chooser = Callable[[GameNode, random.Random], _Choice]


class _Pair(NamedTuple):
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
        """Pairs of one kind can show the same slips."""
        return self.meeting, self.side if self.meeting is Meeting.ALIKE else self.is_in_order


class _Recipe(NamedTuple):
    """Slips, and the trees and values in which they are likely to show."""

    slips: list[TableSlip]
    plies_below: tuple[int, ...]
    """Below the meeting. A value that fails low is only a bound if there was a cut further down."""
    spread: int
    trees: int
    """The most that are drawn for one kind of pair."""


_USUAL = _Recipe(TABLE_SLIPS, (1, 2, 2), WIDE_VALUES, 100)
_RARE = (
    _Recipe(DEEP_SLIPS, (DEEP,), WIDE_VALUES, 50),
    _Recipe(TIE_SLIPS, (1, 2, 2), TIED_VALUES, 100),
)


class Plan(NamedTuple):
    """A tree and its trials, as they can be sent to another process."""

    position: str
    depth: int
    offer: Offer
    numbers: list[int]
    """Those of the made-up evaluations. They are negative, and no other plan has them."""


_plans: dict[Game[Any], list[Plan]] = {}


def plans_of(game: Game[Any], known: list[Plan] | None = None) -> list[Plan]:
    """The same ones each time. If another process has found them, they are `known`."""
    if game not in _plans:
        _plans[game] = _find_plans(game) if known is None else known
    return _plans[game]


@lru_cache(maxsize=4)
def table_trials_of(game: Game[Any]) -> list[Trial]:
    """The smallest first."""
    trials = []
    for position, depth, offer, numbers in plans_of(game):
        root = GameNode(Board(game.name, position), offer=offer)
        trials += [Trial(root, depth, MadeUp(it)) for it in numbers]
    return sorted(trials, key=size_of)


def offer_of(game: Game[Any], number: int) -> Offer | None:
    """The moves that go with a made-up evaluation, if it is one of these trials'."""
    plans = plans_of(game) if number < 0 else []
    return next((it.offer for it in plans if number in it.numbers), None)


def _find_plans(game: Game[Any]) -> list[Plan]:
    rng = random.Random(0)
    games = random_games(game, rng)
    meetings = _possible_meetings(games)
    numbers = count(-len(SPREADS), -len(SPREADS))
    builder, turns = _Builder(_USUAL, meetings, numbers, rng), cycle(games)
    # Where one rare meeting was found, as among captures, there are likely to be others.
    fertile: list[GameNode] = []
    deadline = time.process_time() + MOST_SECONDS

    def explore(choice: _Chooser, budget: int, is_enough: Callable[[], bool]) -> None:
        while budget > 0 and not is_enough() and time.process_time() < deadline:
            nodes = next(turns)
            chosen = rng.choice(rng.choice([nodes, nodes[-LAST_PLIES:], fertile or nodes]))
            root = chosen.parent and uprooted(chosen.parent.board)
            found = _explore(root, choice(root, rng), rng) if root else []
            budget -= len(found) + chosen.ply
            for pair in _pairs(found, rng):
                builder.add(pair)
                if pair.meeting is not Meeting.ALIKE and chosen not in fertile:
                    fertile.append(chosen)

    explore(_few_moves, NODES_EXPLORED, lambda: builder.is_done)
    explore(_moves_of_one_line, NODES_EXPLORED, lambda: len(builder.pairs) >= ENOUGH_PAIRS)
    explore(_few_moves, NODES_FOR_A_RARE_MEETING, lambda: meetings <= builder.shown)
    builder.use_again()
    plans = builder.plans
    for recipe in _RARE if time.process_time() < deadline else ():
        other = _Builder(recipe, meetings, numbers, rng)
        other.pairs = rng.sample(builder.pairs, len(builder.pairs))
        other.use_again()
        plans += other.plans
    if end := repetition(games):
        plans.append(_plan_of_line(end, next(numbers)))
    return plans


def _plan_of_line(end: GameNode, number: int) -> Plan:
    """With a ply to spare, so that a search must see for itself that the game is over."""
    offer, node = {}, end
    while node.parent:
        offer[node.parent.face], node = node.line[-1:], node.parent
    return Plan(node.board.position, end.ply + 1, offer, [number])


def _possible_meetings(games: list[list[GameNode]]) -> set[Meeting]:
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


class _Builder:
    def __init__(
        self, recipe: _Recipe, meetings: set[Meeting], numbers: Iterator[int], rng: random.Random
    ) -> None:
        self.plans: list[Plan] = []
        slips = [it for it in recipe.slips if it.shows_at in meetings]
        self._wanted = Counter(dict.fromkeys(product(slips, (False, True)), TRIALS_FOR_A_SLIP))
        """For each slip, from any pairs and from identical ones."""
        kinds = product(meetings, (False, True))
        self._trees_left = Counter(dict.fromkeys(kinds, recipe.trees))
        self._numbers = (it + recipe.spread for it in numbers)
        self._plies_below = recipe.plies_below
        self.pairs: list[_Pair] = []
        self.shown: set[Meeting] = set()
        """The meetings that have a trial in which the shorter line comes first."""
        self._rng = rng

    @property
    def is_done(self) -> bool:
        meetings = {slip.shows_at for slip, _ in +self._wanted}
        return not any(meeting in meetings for meeting, _ in +self._trees_left)

    def add(self, pair: _Pair) -> None:
        self.pairs.append(pair)
        self._draw_trees(pair)

    def use_again(self) -> None:
        """In a game where lines seldom meet, a few pairs must serve for every slip."""
        while sum(map(self._draw_trees, self.pairs)):
            pass

    def _draw_trees(self, pair: _Pair) -> int:
        kind, side = pair.kind, pair.side
        if not self._trees_left[kind]:
            return 0
        waiting = {
            slip: None
            for slip, needs_identical in +self._wanted
            if slip.shows_at is pair.meeting
            and slip.side in (None, side)
            and needs_identical <= pair.is_identical
        }
        drawn = 0
        while waiting and drawn < TREES_FOR_A_PAIR and self._trees_left[kind]:
            drawn += 1
            self._trees_left[kind] -= 1
            root, depth = _tree(pair, self._rng.choice(self._plies_below), self._rng)
            if count_within(root, depth, LARGEST_TREE) > LARGEST_TREE:
                continue
            plan = Plan(root.board.position, depth, root.offer or {}, [])
            for number in islice(self._numbers, VALUES_FOR_A_TREE):
                trial = Trial(root, depth, MadeUp(number))
                if waiting and (shown := slips_shown(trial, waiting)) and _is_fair(trial):
                    plan.numbers.append(number)
                    for slip in shown:
                        del waiting[slip]
                        self._wanted.subtract({(slip, False), (slip, pair.is_identical)})
            if plan.numbers:
                self.plans.append(plan)
                self.shown |= {pair.meeting} if pair.is_in_order else set()
        return drawn


@cache
def _words(move: str) -> frozenset[str]:
    """Its cells, as a rule."""
    return frozenset(re.findall(r"[^\W\d]?\d+|[^\W\d]+", move))


def _few_moves(root: GameNode, rng: random.Random) -> _Choice:
    """The same moves are preferred everywhere, each with its reverse, so that lines may meet."""
    luck: dict[str, float] = defaultdict(rng.random)
    rank = cache(lambda move: sum(luck[it] for it in sorted(_words(move))))
    width = rng.choice(WIDTHS)
    return lambda node: sorted(node.moves, key=rank)[:width] if node.ply < USUAL_MEETING else []


def _moves_of_one_line(root: GameNode, rng: random.Random) -> _Choice:
    """A piece that leaves a trail meets itself only by visiting the same cells in another order."""
    end, words = root, set[str]()
    while end.moves and end.ply < LATEST_MEETING:
        words |= _words(move := rng.choice(end.moves))
        end = end.child(move)
    return lambda node: [it for it in node.moves if node.ply < end.ply and _words(it) <= words]


def _explore(root: GameNode, followed: _Choice, rng: random.Random) -> list[GameNode]:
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


def _pairs(nodes: list[GameNode], rng: random.Random) -> Iterator[_Pair]:
    """One pair of each kind, for either side to move, and with either line searched first."""
    alike: dict[str, list[GameNode]] = defaultdict(list)
    kinds: dict[Hashable, list[_Pair]] = defaultdict(list)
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


def _pair(first: GameNode, second: GameNode) -> _Pair:
    is_as_deep = first.ply == second.ply
    if first.turn != second.turn:
        meeting = Meeting.OTHER_TURN if is_as_deep else Meeting.OTHER_DEPTH_AND_TURN
        return _Pair(first, second, meeting, True)
    meeting = Meeting.ALIKE if is_as_deep else Meeting.OTHER_DEPTH
    return _Pair(first, second, meeting, _state(first) == _state(second))


def _tree(pair: _Pair, plies_below: int, rng: random.Random) -> tuple[GameNode, int]:
    """The two lines, with side branches that give them different windows, and its depth."""
    offer: dict[str, set[str]] = defaultdict(set)

    def branch(node: GameNode, plies: int) -> None:
        if plies and node.face not in offer:
            moves = rng.sample(node.moves, min(len(node.moves), 2))
            offer[node.face].update(moves)
            for move in moves:
                branch(node.child(move), plies - 1)

    for node in pair.first, pair.second:
        branch(node, plies_below)
    for node in pair.first, pair.second:
        while node.parent:
            move, node = node.line[-1], node.parent
            offer[node.face].add(move)
            if rng.random() < 2 / pair.second.ply:
                offer[node.face].add(rng.choice(node.moves))
    return GameNode(node.board, offer=dict(offer)), pair.second.ply + plies_below


def _is_fair(trial: Trial) -> bool:
    """A draw by repetition depends on the line, and a right table need not know of that."""
    below: dict[Hashable, object] = {}
    for node in trial.nodes:
        own = trial.values[node] if node in trial.values else [it.face for it in node.children]
        if below.setdefault((node.face, node.ply), own) != own:
            return False
    return True
