"""One Monte Carlo rollout, step by step, taken from the kernel that plays."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from search.algorithms.machinery.tree import UNPROVEN, Node, Tree, TreeContext, best_child, children
from search.algorithms.mcts import Policy, mcts
from search.algorithms.puct import Puct
from search.core.errors import SettingError
from search.core.game import Game
from search.core.position import LOST, MAX_MOVES, PASS, Position
from search.engine.board import Board
from search.engine.engine import Engine
from search.engine.runners.monte_carlo import new_tree_search, proven_at
from search.native import interpreted
from search.process.pacing import paced

MAX_ROLLOUTS = 100_000
MAX_INTERPRETED_ROLLOUTS = 1000
"""In a user's game, which is interpreted."""
ROLLOUTS_PER_TURN = 100


@dataclass(frozen=True)
class Choice:
    """One child, as selection saw it. `wins` belongs to the player who makes the move."""

    move: str
    visits: int
    wins: float
    exploitation: float | None
    """What selection takes for W/N: ½ for a proven draw, and a guess for a move never tried."""
    exploration: float | None
    proven: str | None
    prior: float | None


@dataclass(frozen=True)
class Selection:
    board: Board
    visits: int
    choices: list[Choice]
    chosen: str | None
    is_new: bool
    """Whether this rollout gave the node its children."""


@dataclass(frozen=True)
class Rollout:
    number: int
    move: str
    """What the search would play if it stopped after this one."""
    last: int
    """No later one can be shown: this one proved the root, or that is the limit."""
    levels: list[Selection]
    leaf: Board
    playout: list[str]
    pictures: list[str]
    """The pieces after each move of the playout."""
    chance: float
    """The first player's result that was backed up: of a game, or a network's guess."""
    is_leaf_proven: bool
    is_root_proven: bool


def most_rollouts(board: Board) -> int:
    return MAX_ROLLOUTS if board.game.is_builtin else MAX_INTERPRETED_ROLLOUTS


def replay_rollout(
    board: Board, engine: Engine, number: int | None = None, last: int = MAX_ROLLOUTS
) -> Rollout:
    """One rollout of `engine`'s search, or its last. The same seed repeats all those before it."""
    number = number or engine.settings.rollouts or 1
    last = min(last, most_rollouts(board))
    if number > last:
        raise SettingError(f"The lab follows at most {last:,} rollouts.")
    return board.game.call(_replayed, board, engine, number, last)


def _replayed(board: Board, engine: Engine, number: int, last: int) -> Rollout:
    task = engine.task(board)
    search = task.control.runnable(mcts)
    policy, tree, context = new_tree_search(task)
    for goal in paced([*range(0, number - 1, ROLLOUTS_PER_TURN), number - 1]):
        search(policy, board.inner, tree, context, goal)
    if tree[0].proven != UNPROVEN:
        seeded = Engine(**engine.settings.given() | {"seed": task.seed})
        return _replayed(board, seeded, int(tree[0].visits), last)
    # With the blank nodes that come next, since a rollout may go on into one that it has just made.
    before: Tree = np.copy(tree[: context.tree_size + MAX_MOVES])  # type: ignore[call-overload]
    draws_before = int(context.random_state)
    search(policy, board.inner, tree, context, number)

    move = board.line([tree[interpreted(best_child)(tree, tree[0])].move])[0]
    trail = [0]
    while step := [it for it in children(tree[trail[-1]]) if tree[it].visits > before[it].visits]:
        trail += step
    levels = []
    for index, following in zip(trail, [*trail[1:], None], strict=True):
        if not tree[index].child_count:
            break
        if tree[tree[index].first_child].move == PASS:
            continue  # An extra turn, for which the tree has the opponent pass.
        is_new = not before[index].child_count
        visits, source = int(before[index].visits), tree if is_new else before
        nodes = (source[it] for it in children(tree[index]))
        choices = [_choice(policy, board, it, visits, is_new) for it in nodes]
        chosen = None if following is None else board.line([tree[following].move])[0]
        if chosen or is_new:
            levels.append(Selection(board, visits, choices, chosen, is_new))
        board = board.play(chosen) if chosen else board
    won = float(tree[trail[-1]].wins - before[trail[-1]].wins)
    position = task.board.inner
    for index in trail[1:]:
        position = position.play(int(tree[index].move))
    chance = won if position.side_to_move() else 1 - won
    playout = list(_playout(board.game, position, context, draws_before))
    is_leaf_proven, is_root_proven = (bool(tree[it].proven != UNPROVEN) for it in (trail[-1], 0))
    last = number if is_root_proven else last
    game = [move for move, _ in playout], [pieces for _, pieces in playout]
    return Rollout(number, move, last, levels, board, *game, chance, is_leaf_proven, is_root_proven)


def _playout(
    game: Game[Any], position: Position, context: TreeContext, first_draw: int
) -> Iterator[tuple[str, str]]:
    """Drawing the same random numbers again gives the same moves."""
    last_draw, context.random_state = int(context.random_state), first_draw
    while context.random_state != last_draw:
        move = interpreted(TreeContext.random_move)(context, position)
        before, position = position, position.play(move)
        if move != PASS:
            yield game.notation.write_move(before, move), game.notation.pieces(position)


def _choice(policy: Policy, board: Board, node: Node, parent_visits: int, is_new: bool) -> Choice:
    visits, wins = (0, 0.0) if is_new else (int(node.visits), float(node.wins))
    prior = float(node.prior) if isinstance(policy, Puct) else None
    score = float(policy.selection_score(node, max(parent_visits, 1)))
    has_terms = not is_new and math.isfinite(score) and node.proven != LOST
    rate = float(node.win_rate) if has_terms else None
    bonus = None if rate is None else score - rate
    return Choice(board.line([node.move])[0], visits, wins, rate, bonus, proven_at(node), prior)
