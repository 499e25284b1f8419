"""Each optimizer with its default settings, and the speed of matches."""

import argparse
import time

from search import Weights, load_weights
from search.arena.match import Match
from search.arena.players import Player
from search.arena.score import Score
from search.arena.statistics import estimate
from search.evaluation.files import from_document
from search.process.workers import Workers
from search.training.tuning.run import METHODS, Tuning

STARTS = {"connect-four": "zero", "checkers": "material"}
GAMES = 1000
NODES = 1000


def fresh_match(first: Weights, second: Weights, workers: Workers, games: int = GAMES) -> Score:
    one, other = (Player(it.name, {"nodes": NODES, "weights": it}) for it in (first, second))
    *_, (score, _) = Match(first.game, (one, other), games, seed=2, pool="testing").play(workers)
    return score


def optimizer(game: str, method: str, seconds: float | None, workers: Workers) -> None:
    plan = Tuning(method, load_weights(STARTS[game], game), seed=1, seconds=seconds)
    *_, end = plan.run(workers, plan.first_checkpoint())
    tuned = from_document(end.weights, game)
    start, hand_set = (
        fresh_match(tuned, it, workers) for it in (plan.start, load_weights("hand-set", game))
    )
    print(
        f"{game}, {method}: {end.seconds:.0f} s, {end.games:,} games;",
        f"start {estimate(start.pairs)};",
        end=" ",
    )
    print(f"hand-set {hand_set.share:.1%} ({estimate(hand_set.pairs)})", flush=True)


def match_speed() -> None:
    for game, games in (("connect-four", 4000), ("checkers", 600)):
        weights, rates = load_weights("hand-set", game), []
        for count in (1, 2):
            with Workers(count) as workers:
                fresh_match(weights, weights, workers, games // 4)
                began = time.perf_counter()
                fresh_match(weights, weights, workers, games * count)
                rates.append(games * count / (time.perf_counter() - began))
        print(
            f"{game}: {rates[0]:.0f} games/s on one worker;",
            f"two are {rates[1] / rates[0]:.2f} times as fast",
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--speed", action="store_true", help="measure the speed of matches instead")
    parser.add_argument("--games", nargs="+", default=list(STARTS), choices=STARTS)
    parser.add_argument("--methods", nargs="+", default=list(METHODS), choices=METHODS)
    parser.add_argument("--time", type=float)
    parser.add_argument("--workers", type=int)
    given = parser.parse_args()
    if given.speed:
        return match_speed()
    with Workers(given.workers) as workers:
        for game in given.games:
            for method in given.methods:
                optimizer(game, method, given.time, workers)
    return None


if __name__ == "__main__":
    main()
