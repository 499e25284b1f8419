"""Fresh sentences, each with its board, for a reader to label as useful, empty, confusing or false.

python -m benchmarks.sentences --seed 1 --count 100
"""

import argparse
import random
import time
from collections.abc import Iterator
from itertools import cycle, islice
from typing import Any, NamedTuple

from search import Board, Engine
from search.coach import advice
from search.coach.coaching import Reason
from search.coach.reasons import hint_reason, move_reason
from search.coach.review import grade
from search.coach.sentences import words

GAMES = "connect-four", "checkers"
SOURCES = "move", "hint", "move", "review"
PLAYERS: list[dict[str, Any]] = [
    *({"level": it} for it in (*range(1, 11), 2, 3, 3, 4)),
    {"algorithm": "alphabeta", "depth": 6},
    {"algorithm": "mcts", "rollouts": 2000},
    {"algorithm": "puct", "rollouts": 200},
]
LEVELS_OF_PEOPLE = range(2, 7)
"""The games are between these."""
SLIPS = 0.08
"""So often a player picks any move, as people do."""
LONGEST_GAME = 70
LEGEND = """Connect Four: x is Red and o is Yellow. Rows count from 1 at the bottom.
Checkers: x is Black and moves up, o is White and moves down, and capitals are kings. The numbers
of the squares are beside the board. Captures are compulsory. A shot gives a piece to win more.
Each board is shown before the move."""


class Sample(NamedTuple):
    board: Board
    move: str
    source: str
    reason: Reason


def game_of(game: str, rng: random.Random) -> list[tuple[Board, str]]:
    """Each board of one game, with the move that was played on it, in a random order."""
    engines = [Engine(level=rng.choice(LEVELS_OF_PEOPLE), seed=rng.getrandbits(32)) for _ in "xo"]
    board, played = Board(game), list[tuple[Board, str]]()
    while not board.outcome and len(played) < LONGEST_GAME:
        is_slip = rng.random() < SLIPS
        move = (
            rng.choice(board.legal_moves()) if is_slip else engines[board.turn].choose(board).move
        )
        played.append((board, move))
        board = board.play(move)
    return rng.sample(played, len(played))


def sample(game: str, source: str, rng: random.Random) -> Sample:
    while True:
        for board, move in game_of(game, rng):
            if source == "move":
                return of_move(board, rng.choice(PLAYERS), rng.getrandbits(32))
            if source == "hint" and len(board.legal_moves()) > 1:
                info = advice.hint(board)
                return Sample(board, info.move, "hint", hint_reason(board, info))
            if source == "review" and (it := grade(board, move)).reason:
                return Sample(board, move, f"review: {it.label}, better was {it.best}", it.reason)


def of_move(board: Board, settings: dict[str, Any], seed: int) -> Sample:
    engine, game = Engine(**settings, seed=seed), board.game.name
    info = engine.choose(board)
    reason = move_reason(board, info, engine.weights(game), engine.settings_for(game))
    player = ", ".join(f"{name} {value}" for name, value in settings.items())
    return Sample(board, info.move, f"move by {player}", reason)


def samples(seed: int, games: list[str], sources: list[str]) -> Iterator[Sample]:
    rng = random.Random(seed)
    for source in cycle(sources):
        yield from (sample(game, source, rng) for game in games)


def drawn(board: Board) -> str:
    lines = str(board).splitlines()
    if board.game.name == "checkers":
        for row in range(8):
            squares = iter(range(32 - 4 * row, 0, -1))
            numbers = (f"{next(squares):2}" if (row + it) % 2 else "  " for it in range(8))
            lines[row] += f"    {''.join(numbers)}".rstrip()
    return "\n".join(lines) + (f", after {board.last_move}" if board.last_move else "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=int(time.time()))
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--games", nargs="+", choices=GAMES, default=GAMES)
    parser.add_argument("--sources", nargs="+", choices=set(SOURCES), default=SOURCES)
    asked = parser.parse_args()
    print(f"Seed {asked.seed}.\n{LEGEND}")
    found = islice(samples(asked.seed, asked.games, asked.sources), asked.count)
    for number, (board, move, source, reason) in enumerate(found, 1):
        print(f"\n{number}. {board.game.title} {board.position} ({source})\n{drawn(board)}")
        print(f"{move}: {words(reason, board.game)}.", flush=True)


if __name__ == "__main__":
    main()
