"""A checkers match over the 156 standard three-move ballots, each with both colors.

python -m benchmarks.ballots algorithm=pvs,time=0.02 algorithm=alphabeta,time=0.02
"""

import argparse

from benchmarks.common import reference_data
from search import Board
from search.arena.match import Match
from search.arena.openings import Opening
from search.arena.players import read_player
from search.arena.referee import PlayedGame
from search.arena.workers import Workers
from search.warmup import warm_up
from webapp.cli.match import in_words, play_with_progress


def ballots() -> list[Opening]:
    found = []
    for line in reference_data("checkers/ballots.txt").read_text().splitlines():
        if "barred" not in line:
            board = Board("checkers")
            position, codes = board.state, []
            for move in line.split():
                codes.append(board.game.notation.read_move(position, move))
                position = position.play(codes[-1])
            found.append(tuple(codes))
    return found


def report(game: PlayedGame, number: int) -> None:
    if game.forfeit:
        print(f"Game {number}: {game.forfeit}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", nargs=2)
    parser.add_argument("--workers", type=int)
    given = parser.parse_args()
    warm_up()
    first, second = (read_player(it, "checkers") for it in given.players)
    match = Match("checkers", (first, second), 2 * len(ballots()), seed=1)
    with Workers(given.workers) as workers:
        score = play_with_progress(match, workers, report, book=ballots())
    print(in_words(match, score))


if __name__ == "__main__":
    main()
