"""Fits a game's `draw_margin` and `result_scale` to real results.

python -m benchmarks.results checkers --games 835 --nodes 100000
python -m benchmarks.results connect-four --games 500 --nodes 100000

Checkers has the recorded games of masters. Any other game is played here, from random moves, so
many begin unbalanced. Where there is a solver, it gives the result of perfect play.
"""

import argparse
import itertools
import random
import time
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from benchmarks.common import reference_data
from search import Board
from search.coach.coaching import coaching
from search.coach.verdict import expected_result, verdict_engine
from search.core.catalog import find_game
from search.files.text import read_text
from search.records import read_games
from search.records.record import RESULTS

Numbers = NDArray[np.float64]
SOLVED_BY_PLY = 18
"""Later positions are nearly all proven, and so have no score."""
BANDS = (0, 15, 30, 50, 75, 100, 150, 200, 300, np.inf)
MASTER_FILES = "tinsley_raven", "OCA_2.0", "inferno"
PLIES_APART = 14
"""Positions of one game that are nearer than this tell much the same."""


def master_games() -> Iterator[tuple[Board, float]]:
    """The end of each finished game of checkers, and Black's points."""
    points = {RESULTS[0]: 1, RESULTS[None]: 0.5, RESULTS[1]: 0}
    for name in MASTER_FILES:
        with reference_data(f"checkers/pdn/{name}.pdn").open("rb") as file:
            for it in (parsed.record for parsed in read_games("checkers", read_text(file))):
                if it and it.result in points:
                    yield Board.replay(it.game, it.start, it.line.moves), points[it.result]


def score_along(end: Board, points: float, first: int, nodes: int) -> list[tuple[float, float]]:
    """Some unproven scores of a recorded game, with the points that the side to move got."""
    boards = (it for it in list(end.lineage())[first::PLIES_APART] if not it.outcome)
    found = ((it.turn, verdict_engine(end.game.name, nodes).choose(it)) for it in boards)
    return [
        (info.score or 0.0, 1 - points if turn else points)
        for turn, info in found
        if not info.proven
    ]


def random_start(game: str, seed: int) -> Board:
    rng, board = random.Random(seed), Board(game)
    for _ in range(rng.randint(2, 3 * board.game.opening_plies)):
        after = board.play(rng.choice(board.legal_moves()))
        board = board if after.outcome else after
    return board


def play_out(board: Board, nodes: int) -> list[tuple[float, float]]:
    """Each unproven score of a game, with the points that the side to move went on to get."""
    game, scores = board.game, []
    engine = verdict_engine(game.name, nodes)
    while not board.outcome and not (info := engine.choose(board)).proven:
        scores.append((board.turn, info.score or 0.0))
        board = board.play(info.move)
    if board.outcome:
        points = 0.5 if board.outcome.winner is None else float(board.outcome.winner == board.turn)
    else:
        points = expected_result(game.name, info)
    return [(score, points if turn == board.turn else 1 - points) for turn, score in scores]


def solve_along(board: Board, nodes: int) -> list[tuple[float, float]]:
    """Likewise, with the points of perfect play."""
    game, samples = board.game, []
    while not board.outcome and len(board.moves) < SOLVED_BY_PLY:
        info = verdict_engine(game.name, nodes).choose(board)
        if not info.proven:
            score, info = (
                info.score,
                verdict_engine(game.name, coaching(game).review_nodes).choose(board),
            )
            samples.append((score or 0.0, expected_result(game.name, info)))
        board = board.play(info.move)
    return samples


def chances(scores: Numbers, margin: float, scale: float) -> tuple[Numbers, Numbers]:
    """Of a win, and of a loss."""
    win, loss = ((1 + np.tanh((it - margin) / scale / 2)) / 2 for it in (scores, -scores))
    return win, loss


def fit(scores: Numbers, points: Numbers) -> tuple[int, int]:
    """The margin and the scale whose expected results are nearest to these results."""

    def error(curve: tuple[int, int]) -> float:
        win, loss = chances(scores, *curve)
        return float((((1 + win - loss) / 2 - points) ** 2).sum())

    rough = min(itertools.product(range(0, 300, 10), range(10, 300, 10)), key=error)
    near = (range(max(it - 9, 1), it + 10) for it in rough)
    return min(((margin, scale) for margin, scale in itertools.product(*near)), key=error)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--nodes", type=int, default=30_000)
    given = parser.parse_args()
    play = solve_along if "solver" in find_game(given.game).parts else play_out
    if given.game == "checkers":
        recorded = enumerate(itertools.islice(master_games(), given.games))
        games = [score_along(*it, index % PLIES_APART, given.nodes) for index, it in recorded]
    else:
        games = [play(random_start(given.game, it), given.nodes) for it in range(given.games)]
    scores, points = np.array([sample for game in games for sample in game]).T
    margin, scale = fit(scores, points)
    print(f"{len(scores):,} positions of {sum(map(bool, games)):,} games")
    print(f"draw_margin={margin}, result_scale={scale}, in {time.process_time():.0f} CPU seconds")
    win, loss = chances(np.abs(scores), margin, scale)
    leader = np.where(scores < 0, 1 - points, points)
    for low, high in itertools.pairwise(BANDS):
        if (band := (low <= np.abs(scores)) & (np.abs(scores) < high)).any():
            got, fitted = leader[band].mean(), ((1 + win - loss) / 2)[band].mean()
            print(f"lead from {low}: {band.sum():,} got {got:.1%}, fitted {fitted:.1%}")


if __name__ == "__main__":
    main()
