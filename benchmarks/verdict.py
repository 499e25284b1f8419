"""How often the verdict misleads, on public positions that it was not fitted to.

python -m benchmarks.verdict --nodes 100000 2000000
"""

import argparse
import json

from benchmarks.common import reference_data
from search import Board
from search.coach.verdict import expected_result, verdict_engine

CLEAR_LEAD = 0.7
WINNING_LEAD = 0.8


def judged(board: Board, nodes: int) -> tuple[float, str]:
    info = verdict_engine(board.game.name, nodes).choose(board)
    return expected_result(board.game.name, info), info.move


def ballots(nodes: int) -> None:
    """Tournament openings, all of which are drawn."""
    lines = reference_data("checkers/ballots.txt").read_text().splitlines()
    boards = [Board.replay("checkers", "", it.split()) for it in lines if "barred" not in it]
    for when in ("after the ballot", "after the reply"):
        verdicts = [judged(it, nodes) for it in boards]
        leads = [max(result, 1 - result) for result, _ in verdicts]
        past = sum(it > CLEAR_LEAD for it in leads)
        print(f"  {when}: past 70% in {past} of {len(leads)}, and at most {max(leads):.0%}")
        boards = [board.play(move) for board, (_, move) in zip(boards, verdicts, strict=True)]


def columns(nodes: int) -> None:
    """Connect Four positions that one side wins by force."""
    lines = reference_data("connect-four/columns.jsonl").read_text().splitlines()
    for_loser = []
    for case in map(json.loads, lines):
        if case["score"]:
            result, _ = judged(Board("connect-four", case["moves"]), nodes)
            for_loser.append(result if case["score"] < 0 else 1 - result)
    wrong, unproven = sum(it > WINNING_LEAD for it in for_loser), sum(it > 0 for it in for_loser)
    print(f"  over 80% for the loser in {wrong} of {len(for_loser)}, of which {unproven} unproven")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nodes", type=int, nargs="+", default=[100_000, 2_000_000])
    for nodes in parser.parse_args().nodes:
        print(f"{nodes:,} nodes")
        ballots(nodes)
        columns(nodes)


if __name__ == "__main__":
    main()
