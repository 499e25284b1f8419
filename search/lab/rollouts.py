"""One Monte Carlo rollout, step by step, taken from the kernel that plays."""

from dataclasses import dataclass

import numpy as np

from search.algorithms import tree as nodes
from search.algorithms.mcts import Guide, grow
from search.algorithms.puct import Puct
from search.algorithms.tree import Node, Tree, children
from search.board import Board
from search.engine import Engine
from search.errors import SettingError
from search.games.protocol import MAX_MOVES
from search.pacing import paced
from search.runners.monte_carlo import PROVEN_NAMES, new_growth

MAX_ROLLOUTS = 100_000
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
class Level:
    board: Board
    visits: int
    choices: list[Choice]
    chosen: str | None
    is_new: bool
    """Whether this rollout gave the node its children."""


@dataclass(frozen=True)
class Rollout:
    number: int
    last: int
    """No later one can be shown: this one proved the root, or that is the lab's limit."""
    levels: list[Level]
    leaf: Board
    playout: list[str]
    chance: float
    """The first player's result that was backed up: of a game, or a network's guess."""
    is_leaf_proven: bool
    is_root_proven: bool


def replay_rollout(board: Board, engine: Engine) -> Rollout:
    """The last rollout of `engine`'s search. The same seed repeats all the ones before it."""
    number = engine.settings.rollouts or 1
    if number > MAX_ROLLOUTS:
        raise SettingError(f"The lab follows at most {MAX_ROLLOUTS:,} rollouts.")
    task = engine.task(board)
    guide, growth, tree = new_growth(task)
    for goal in paced([*range(0, number - 1, ROLLOUTS_PER_TURN), number - 1]):
        grow(guide, board.state, tree, growth, goal)
    if tree[0].proven != nodes.UNPROVEN:
        return replay_rollout(
            board,
            Engine(
                **engine.settings.given() | {"rollouts": int(growth.rollouts), "seed": task.seed}
            ),
        )
    # With the blank nodes that come next, since a rollout may go on into one that it has just made.
    before: Tree = np.copy(tree[: growth.tree_size + MAX_MOVES])  # type: ignore[call-overload]
    grow(guide, board.state, tree, growth, number)

    levels, trail = [], [int(it) for it in growth.trail[: growth.leaf_ply + 1]]
    for index, following in zip(trail, [*trail[1:], None], strict=True):
        if not tree[index].child_count:
            break
        is_new = not before[index].child_count
        visits, source = int(before[index].visits), tree if is_new else before
        choices = [
            _choice(guide, board, source[it], visits, engine.settings.exploration, is_new)
            for it in children(tree[index])
        ]
        chosen = None if following is None else board.line([tree[following].move])[0]
        if chosen or is_new:
            levels.append(Level(board, visits, choices, chosen, is_new))
        board = board.play(chosen) if chosen else board
    won = float(growth.last_result) / nodes.WON
    chance = won if board.turn else 1 - won
    playout = board.line(growth.playout[: growth.playout_length])
    is_leaf_proven, is_root_proven = (
        bool(tree[it].proven != nodes.UNPROVEN) for it in (trail[-1], 0)
    )
    last = number if is_root_proven else MAX_ROLLOUTS
    return Rollout(number, last, levels, board, playout, chance, is_leaf_proven, is_root_proven)


def _choice(
    guide: Guide, board: Board, node: Node, parent_visits: int, constant: float, is_new: bool
) -> Choice:
    visits, wins = (0, 0.0) if is_new else (int(node.visits), float(node.half_points) / nodes.WON)
    prior = float(node.prior) if isinstance(guide, Puct) else None
    has_terms = not is_new and (visits or prior is not None) and node.proven != nodes.LOST
    terms = (
        float(node.average),
        constant * guide.curiosity(max(parent_visits, 1)) * float(node.uncertainty),
    )
    exploitation, exploration = terms if has_terms else (None, None)
    return Choice(
        board.line([node.move])[0],
        visits,
        wins,
        exploitation,
        exploration,
        PROVEN_NAMES.get(node.proven),
        prior,
    )
