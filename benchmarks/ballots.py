"""A checkers match over the 156 standard three-move ballots, each with both colors.

python -m benchmarks.ballots algorithm=pvs,time=0.02 algorithm=alphabeta,time=0.02
"""

import argparse
import math

from search.arena.book import read_book
from search.arena.match import Match
from search.arena.played import PlayedGame
from search.arena.players import read_player
from search.process.workers import Workers
from search.warmup import warm_up
from webapp.cli.match import play_and_show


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
    book = read_book("checkers", "ballots")
    match = Match("checkers", (first, second), 2 * len(book.lines), 1, book=book, margin=math.inf)
    with Workers(given.workers) as workers:
        play_and_show(match, workers, report=report)


if __name__ == "__main__":
    main()
