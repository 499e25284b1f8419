"""The ladder of levels: each against the one below, and the first against two yardsticks."""

import argparse
import shlex
import sys
from pathlib import Path

from search.arena.match import Match
from search.arena.players import read_player
from search.engine.settings import TOP_LEVEL
from search.process.workers import Workers

RANDOM_MOVER = shlex.join([sys.executable, str(Path(__file__).parents[1] / "examples" / "bot.py")])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--levels", type=int, nargs="+", default=range(1, TOP_LEVEL + 1))
    parser.add_argument("--workers", type=int)
    given = parser.parse_args()
    with Workers(given.workers) as workers:
        for level in given.levels:
            yardsticks = [f"name=random,command={RANDOM_MOVER}", "depth=2,quiescence=off"]
            for rival in [f"level={level - 1}"] if level > 1 else yardsticks:
                players = read_player(f"level={level}", given.game), read_player(rival, given.game)
                *_, (score, _) = Match(given.game, players, given.games, seed=1).play(workers)
                print(f"level {level} against {players[1].name}: {score.share:.1%}", flush=True)


if __name__ == "__main__":
    main()
