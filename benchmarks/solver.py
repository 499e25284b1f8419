"""The Connect Four solver: its speed against BitBully, its threads, its book, and its answers."""

import argparse
import json
import random
import statistics
import time

import bitbully

from benchmarks.common import reference_data, result, use_one_core
from search import Board, Engine
from search.coach.review import grade
from search.engine.solving import Solution
from search.games.connect_four.solver.solving import shared_memo, solution

SAMPLE_SIZES = {"L1_R1": 1000, "L2_R2": 1000, "L1_R2": 1000, "L1_R3": 50}
ALL_SETS = ["L3_R1", "L2_R1", "L2_R2", "L1_R1", "L1_R2", "L1_R3"]
HARD_LINES_WITHOUT_BOOK = 50


def pons(name: str) -> list[tuple[str, int]]:
    lines = reference_data(f"connect-four/pons/Test_{name}").read_text().splitlines()
    return [(line.split()[0], int(line.split()[1])) for line in lines]


def from_empty_table(
    position: str, book: bool = False, threads: int = 1, all_moves: bool = False
) -> Solution:
    shared_memo().slots.fill(0)  # type: ignore[attr-defined]
    return solution(Board("connect-four", position), book, threads, all_moves)


def peer_board(position: str) -> bitbully.Board:
    return bitbully.Board([int(column) - 1 for column in position])


def speed() -> None:
    use_one_core()
    peer = bitbully.BitBully(opening_book=None)
    for name, size in SAMPLE_SIZES.items():
        ours = theirs = 0.0
        for position, score in pons(name)[:size]:
            found, board = from_empty_table(position), peer_board(position)
            peer.reset_transposition_table()
            began = time.perf_counter()
            assert peer.mtdf(board) == found.score == score
            theirs += time.perf_counter() - began
            ours += found.seconds
        print(
            f"{name}, first {size}: {1e3 * ours / size:.2f} ms;",
            f"BitBully {1e3 * theirs / size:.2f} ms; ratio {ours / theirs:.3f}",
        )


def threads() -> None:
    hard = pons("L1_R3")[: SAMPLE_SIZES["L1_R3"]]
    one, two = (sum(from_empty_table(it, threads=n).seconds for it, _ in hard) for n in (1, 2))
    print(f"Two threads are {one / two:.2f} times as fast")


def answers() -> None:
    for name in ALL_SETS:
        wrong = sum(
            solution(Board("connect-four", it), book=name == "L1_R3").score != score
            for it, score in pons(name)
        )
        print(f"{name}: {wrong} wrong")
    hard = pons("L1_R3")[:HARD_LINES_WITHOUT_BOOK]
    wrong = sum(from_empty_table(it).score != score for it, score in hard)
    print(f"L1_R3 without the book: {wrong} of {len(hard)} wrong")


def columns() -> None:
    cases = [json.loads(line) for line in reference_data("connect-four/columns.jsonl").open()]
    found = [from_empty_table(case["moves"], book=True, all_moves=True) for case in cases]
    wrong = sum(it.columns != case["columns"] for it, case in zip(found, cases, strict=True))
    seconds = [it.seconds for it in found]
    print(
        f"{wrong} wrong; {sum(it <= 1 for it in seconds)} of {len(cases)} within a second;", end=" "
    )
    print(f"99th percentile {statistics.quantiles(seconds, n=100)[-1]:.2f} s")


def review() -> None:
    """Whether a review calls a move a blunder exactly when it worsens the exact result."""
    wrong, moves = 0, 0
    for case in map(json.loads, reference_data("connect-four/columns.jsonl").open()):
        board = Board("connect-four", case["moves"])
        for column, score in enumerate(case["columns"], 1):
            if score is not None:
                is_worse = result(score) < result(case["score"])
                wrong += (grade(board, str(column)).label == "blunder") != is_worse
                moves += 1
    print(f"{wrong} of {moves} moves are graded wrongly")


def games(count: int = 20) -> None:
    """BitBully plays perfectly, and chooses at random among its equally good moves."""
    peer, chance, wins = bitbully.BitBully(opening_book="default"), random.Random(1), 0
    for _ in range(count):
        board, engine = Board("connect-four"), Engine(algorithm="best")
        while not board.outcome:
            if board.turn == 0:
                board = board.play(engine.choose(board).move)
            else:
                scores = peer.score_all_moves(peer_board(board.position))
                board = board.play(
                    str(
                        1
                        + chance.choice([it for it in scores if scores[it] == max(scores.values())])
                    )
                )
        wins += board.outcome.winner == 0
    print(f"best won {wins} of {count} games against BitBully")


def main() -> None:
    parts = {part.__name__: part for part in (answers, columns, review, games, threads, speed)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    chosen = parts[parser.parse_args().part]
    from_empty_table("4455")
    chosen()


if __name__ == "__main__":
    main()
