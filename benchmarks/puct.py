"""The shipped networks: how often `puct` keeps the exact result, and how fast it runs."""

import json
from functools import partial

from benchmarks.common import rates, reference_data, result, use_one_core
from search import Board, Engine

ROLLOUTS = 1000


def share_kept(engine: Engine) -> float:
    kept = []
    for case in map(json.loads, reference_data("connect-four/columns.jsonl").open()):
        results = {str(n): result(it) for n, it in enumerate(case["columns"], 1) if it is not None}
        if len(set(results.values())) > 1:
            kept.append(
                results[engine.choose(Board("connect-four", case["moves"])).move]
                == result(case["score"])
            )
    return sum(kept) / len(kept)


def rollouts(game: str) -> int:
    return Engine(algorithm="puct", rollouts=50_000).choose(Board(game)).rollouts


def main() -> None:
    use_one_core()
    for algorithm in ("mcts", "puct"):
        engine = Engine(algorithm=algorithm, rollouts=ROLLOUTS, seed=1)
        print(f"{algorithm} keeps the result in {share_kept(engine):.1%}")
    for game in ("connect-four", "checkers"):
        print(f"{game}: {rates(partial(rollouts, game))[0]:,.0f} rollouts/s")


if __name__ == "__main__":
    main()
