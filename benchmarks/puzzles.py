"""Times the making of puzzles, and has each confirmed by something other than what made it."""

import argparse
import time
from collections.abc import Callable
from itertools import islice

import bitbully

from search import Board, Engine
from search.coach.puzzles.puzzle import GamePuzzle, new_puzzles, stock
from search.core.catalog import find_game
from search.core.position import MAX_MOVES
from search.engine.info import Candidate
from search.games.checkers.coach.endings import ENDING_THEMES
from search.games.checkers.coach.shots import PROVING_NODES, WEIGHTS

LARGER = 30
LEAST_GAP = 80
"""Between a shot and the next best move: nearly a man."""

_peer = bitbully.BitBully(opening_book=None)


def connect_four_fault(puzzle: GamePuzzle) -> str | None:
    """By BitBully, one column wins, and every move of the solution is the best for its side."""
    board = bitbully.Board([int(it) - 1 for it in puzzle.position])
    for ply, move in enumerate(int(it) - 1 for it in puzzle.solution):
        scores = _peer.score_all_moves(board)
        if not ply and [it for it, score in scores.items() if score > 0] != [move]:
            return f"the scores of the columns are {scores}"
        if scores[move] != max(scores.values()):
            return f"ply {ply + 1} is not the best"
        board.play(move)
    is_as_named = puzzle.theme == f"win in {(len(puzzle.solution) + 1) // 2}"
    return None if board.has_win() and is_as_named else "it is not the win that it says"


def checkers_fault(puzzle: GamePuzzle) -> str | None:
    board = Board("checkers", puzzle.position)
    if puzzle.theme in ENDING_THEMES:
        found = Engine(algorithm="best", lines=MAX_MOVES).choose(board)
        wins = [(it.move, it.plies) for it in found.candidates if it.proven not in ("draw", "loss")]
        is_right = found.source == "table" and wins == [(puzzle.solution[0], len(puzzle.solution))]
        return None if is_right else f"the tables give {wins}"
    engine = Engine(algorithm="best", nodes=LARGER * PROVING_NODES, lines=2, weights=WEIGHTS)
    best, second = engine.choose(board).candidates[:2]
    is_right = best.move == puzzle.solution[0] and _score(best) >= LEAST_GAP + _score(second)
    scores = f"{best.move} scores {_score(best)}, and {second.move} {_score(second)}"
    return None if is_right and _score(best) >= LEAST_GAP > _score(second) else scores


def _score(found: Candidate) -> float:
    return {"win": 10_000, "loss": -10_000}.get(found.proven or "", found.score or 0)


CHECKS: dict[str, Callable[[GamePuzzle], str | None]] = {
    "connect-four": connect_four_fault,
    "checkers": checkers_fault,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=CHECKS)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--idea", help="Make only puzzles with this idea.")
    parser.add_argument("--stock", action="store_true", help="Confirm the page's puzzles instead.")
    given = parser.parse_args()
    game, began = find_game(given.game), time.process_time()
    if given.stock:
        puzzles = list(stock(game).values())
    else:
        puzzles = list(islice(new_puzzles(game, given.seed, given.idea), given.count))
        print(f"{len(puzzles)} puzzles in {time.process_time() - began:.1f} s of CPU")
    faults = [(it, fault) for it in puzzles if (fault := CHECKS[game.name](it))]
    for puzzle, fault in faults:
        print(f"{puzzle.position}: {fault}")
    print(f"{len(puzzles) - len(faults)} of {len(puzzles)} confirmed")
    raise SystemExit(bool(faults))


if __name__ == "__main__":
    main()
