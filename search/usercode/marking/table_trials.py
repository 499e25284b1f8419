"""Builds trials in which each bug of a table is known to give a wrong value.

Two lines must meet in one position, and that can take more plies than a whole tree could hold. So
a trial offers only the moves of two such lines and a few others. Side branches and values are then
drawn until a search with the bug does go wrong.
"""

import random
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache
from itertools import count, cycle, islice, product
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
from search.usercode.marking.table_bugs import (
    DEEP,
    DEEP_BUGS,
    TABLE_BUGS,
    TIE_BUGS,
    Meeting,
    TableBug,
    bugs_shown,
)
from search.usercode.marking.transpositions import (
    Chooser,
    Transposition,
    few_moves,
    moves_of_one_line,
    nodes_below,
    possible_meetings,
    transpositions_among,
)
from search.usercode.marking.trial import SPREADS, GameNode, MadeUp, Offer, Trial

TRIALS_FOR_A_BUG = 3
NODES_EXPLORED, NODES_FOR_A_RARE_MEETING = 10_000, 30_000
MOST_SECONDS = 30.0
"""Of the processor's time. Only a game with very slow rules runs out of it."""
ENOUGH_PAIRS = 8
LAST_PLIES = 12
"""A third of the roots are this near the end of their game, where there are fewer moves to miss."""
TREES_FOR_A_PAIR, VALUES_FOR_A_TREE = 4, 16
LARGEST_TREE = 120
WIDE_VALUES, TIED_VALUES = SPREADS.index(max(SPREADS)), SPREADS.index(min(SPREADS))


class _Recipe(NamedTuple):
    """Bugs, and the trees and values in which they are likely to show."""

    bugs: list[TableBug]
    plies_below: tuple[int, ...]
    """Below the meeting. A value that fails low is only a bound if there was a cut further down."""
    spread: int
    trees: int
    """The most that are drawn for one kind of pair."""


_USUAL = _Recipe(TABLE_BUGS, (1, 2, 2), WIDE_VALUES, 100)
_RARE = (
    _Recipe(DEEP_BUGS, (DEEP,), WIDE_VALUES, 50),
    _Recipe(TIE_BUGS, (1, 2, 2), TIED_VALUES, 100),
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
    meetings = possible_meetings(games)
    numbers = count(-len(SPREADS), -len(SPREADS))
    builder, turns = _Builder(_USUAL, meetings, numbers, rng), cycle(games)
    # Where one rare meeting was found, as among captures, there are likely to be others.
    promising: list[GameNode] = []
    deadline = time.process_time() + MOST_SECONDS

    def explore(choice: Chooser, budget: int, is_enough: Callable[[], bool]) -> None:
        while budget > 0 and not is_enough() and time.process_time() < deadline:
            nodes = next(turns)
            chosen = rng.choice(rng.choice([nodes, nodes[-LAST_PLIES:], promising or nodes]))
            root = chosen.parent and uprooted(chosen.parent.board)
            found = nodes_below(root, choice(root, rng), rng) if root else []
            budget -= len(found) + chosen.ply
            for pair in transpositions_among(found, rng):
                builder.add(pair)
                if pair.meeting is not Meeting.ALIKE and chosen not in promising:
                    promising.append(chosen)

    explore(few_moves, NODES_EXPLORED, lambda: builder.is_done)
    explore(moves_of_one_line, NODES_EXPLORED, lambda: len(builder.pairs) >= ENOUGH_PAIRS)
    explore(few_moves, NODES_FOR_A_RARE_MEETING, lambda: meetings <= builder.shown)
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


class _Builder:
    def __init__(
        self, recipe: _Recipe, meetings: set[Meeting], numbers: Iterator[int], rng: random.Random
    ) -> None:
        self.plans: list[Plan] = []
        bugs = [it for it in recipe.bugs if it.shows_at in meetings]
        self._wanted = Counter(dict.fromkeys(product(bugs, (False, True)), TRIALS_FOR_A_BUG))
        """For each bug, from any pairs and from identical ones."""
        kinds = product(meetings, (False, True))
        self._trees_left = Counter(dict.fromkeys(kinds, recipe.trees))
        self._numbers = (it + recipe.spread for it in numbers)
        self._plies_below = recipe.plies_below
        self.pairs: list[Transposition] = []
        self.shown: set[Meeting] = set()
        """The meetings that have a trial in which the shorter line comes first."""
        self._rng = rng

    @property
    def is_done(self) -> bool:
        meetings = {bug.shows_at for bug, _ in +self._wanted}
        return not any(meeting in meetings for meeting, _ in +self._trees_left)

    def add(self, pair: Transposition) -> None:
        self.pairs.append(pair)
        self._draw_trees(pair)

    def use_again(self) -> None:
        """In a game where lines seldom meet, a few pairs must serve for every bug."""
        while sum(map(self._draw_trees, self.pairs)):
            pass

    def _draw_trees(self, pair: Transposition) -> int:
        kind, side = pair.kind, pair.side
        if not self._trees_left[kind]:
            return 0
        waiting = {
            bug: None
            for bug, needs_identical in +self._wanted
            if bug.shows_at is pair.meeting
            and bug.side in (None, side)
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
                if waiting and (shown := bugs_shown(trial, waiting)) and _is_fair(trial):
                    plan.numbers.append(number)
                    for bug in shown:
                        del waiting[bug]
                        self._wanted.subtract({(bug, False), (bug, pair.is_identical)})
            if plan.numbers:
                self.plans.append(plan)
                self.shown |= {pair.meeting} if pair.is_in_order else set()
        return drawn


def _tree(pair: Transposition, plies_below: int, rng: random.Random) -> tuple[GameNode, int]:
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
        found = trial.values[node] if node in trial.values else [it.face for it in node.children]
        if below.setdefault((node.face, node.ply), found) != found:
            return False
    return True
