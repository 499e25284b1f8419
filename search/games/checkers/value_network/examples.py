"""What the network learns from: quiet positions of self-play, each with the result to expect.

Whole games would spend most of their moves in endings that are already decided. So most games are
cut short, and each is then played again from a few points with another move, which also shows the
network the odd positions that a search meets.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import Any, NamedTuple

import numpy as np

from search.arena.compiled import MOST_PLIES, CompiledGames
from search.arena.openings import Opening, openings
from search.core.evaluator import Evaluator
from search.core.oracle import Oracle
from search.core.position import MAX_MOVES
from search.engine.engine import Engine
from search.evaluation.weights import Weights
from search.games.checkers.position import START, CheckersPosition
from search.games.checkers.value_network.inputs import FACTS, input_of
from search.native import Buffer, compiled, integers, methods
from search.training.arrays import joined
from search.training.tuning.samples import fill_targets, keep_quiet_positions, logistic

NODES_PER_MOVE = 600
NOISE = 4
"""A little error in the evaluation, new for each game, keeps games from repeating."""
FORESIGHT = 0.7
PATIENCE, TRUST_WHEN_IDLE = 16, 0.85
"""A game is given up after so many idle plies, and a lead that it has not used loses value."""
WHOLE_GAMES, SHORT_GAME_PLIES = 0.2, 54
"""The share of the games that is played to the end, and the length of the others."""
BRANCHES, LAST_BRANCHING_PLY, BRANCH_PLIES = 3, 44, 26
OPENING_LEAD, BRANCHING_LEAD = 1.0, 1.5
"""Neither side may lead by more than this many times the scale."""
SACRIFICES = 0.125
"""How often a branch may begin with a move that can be jumped."""


@dataclass(frozen=True)
class Examples:
    """One row for each position."""

    inputs: Any
    """Those that are on."""
    known: Any
    """The score of the other features, in units of the scale. The network learns the rest."""
    targets: Any


@methods
class _InputWriter(NamedTuple):
    others: Evaluator
    inputs: Any
    known: Any

    def write_row(self, position: CheckersPosition, row: int) -> None:
        for fact in range(FACTS):
            self.inputs[row, fact] = input_of(fact, position.own, position.other, position.kings)
        self.known[row] = self.others.judge(position) / self.others.scale


def play_examples(
    weights: Weights, counted: Weights, oracle: Oracle, seed: int, games: int
) -> Examples:
    """From `games` openings, each with its branches. `counted` gives what is already known."""
    engine = Engine(algorithm="pvs", nodes=NODES_PER_MOVE, noise=NOISE, weights=weights)
    player, rng = CompiledGames("checkers", engine, engine, oracle), Random(seed)
    others, legal = counted.evaluator(), integers(MAX_MOVES)
    scale, parts = 100 * weights.scale, []

    def play(opening: Opening, plies: int) -> Any:
        for evaluator in player.evaluators:
            evaluator.noise_seed = rng.getrandbits(62)
        moves, winner = player.play(opening, patience=PATIENCE, plies=plies)
        result = 0.5 if winner is None else 1.0 - winner
        if winner is None:  # Unless it was a true draw, the last search stands in for the result.
            last = player.scores[len(moves) - 1] / scale * (1 if len(moves) & 1 else -1)
            result += (logistic(last) - 0.5) * (1 if len(moves) == plies else TRUST_WHEN_IDLE)
        targets, known = np.empty((2, len(moves)), np.float32)
        inputs = np.empty((len(moves), FACTS), np.int16)
        fill_targets(player.scores, result, scale, FORESIGHT, len(opening), targets)
        writer = _InputWriter(others, inputs, known)
        rows = keep_quiet_positions(START, moves, len(opening), writer, targets)
        parts.append(Examples(inputs[:rows], known[:rows], targets[:rows]))
        return moves

    def branches(moves: Any, first: int) -> Iterator[Opening]:
        plies = range(first, min(len(moves), LAST_BRANCHING_PLY))
        level = [ply for ply in plies if abs(player.scores[ply]) < BRANCHING_LEAD * scale]
        for ply in rng.sample(level, len(level)):
            offset, may_be_jumped = rng.getrandbits(16), rng.random() < SACRIFICES
            if move := _other_move(START, moves[: ply + 1], offset, may_be_jumped, legal):
                yield (*moves[:ply].tolist(), move)

    varied = openings("checkers", seed, "training", OPENING_LEAD, seed % 5 - 2)
    for opening in islice(varied, games):
        moves = play(opening, MOST_PLIES if rng.random() < WHOLE_GAMES else SHORT_GAME_PLIES)
        for branch in list(islice(branches(moves, len(opening)), BRANCHES)):
            play(branch, len(branch) + BRANCH_PLIES)
    return joined(parts)


@compiled
def _other_move(
    position: CheckersPosition, moves: Buffer, offset: int, may_be_jumped: bool, legal: Buffer
) -> int:
    """One that could be played in place of the last of `moves`, or 0."""
    for ply in range(len(moves) - 1):
        position = position.play(moves[ply])
    count = position.generate_moves(legal)
    for tried in range(count):
        move = legal[(offset + tried) % count]
        if move != moves[-1] and (may_be_jumped or position.play(move).is_quiet()):
            return move
    return 0
