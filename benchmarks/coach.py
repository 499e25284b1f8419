"""How far the coach can be believed in checkers.

python -m benchmarks.coach labelled    # moves that Cake has labelled
python -m benchmarks.coach drawn       # others like them, labelled by a far larger search
python -m benchmarks.coach speed       # the CPU time of reviewing 60 plies
python -m benchmarks.coach threats     # Threat? against a deep search that counts material
"""

import argparse
import json
import random
import time
from collections import Counter
from collections.abc import Iterator

from benchmarks.common import reference_data
from benchmarks.results import master_games
from search import Board, Engine, load_weights
from search.coach.review import grade, moves_played, review
from search.coach.threats import threat
from search.core.position import MAX_MOVES
from search.engine.explanation import static_score

GAME = "checkers"
LEVEL, LOST = 30, -95
"""As in the labelled file: scores within the first are level, and those below the second lost."""
LABELLING_NODES = 5_000_000
PLIES = 60
MATERIAL_DEPTHS = (8, 11, 14)
WON_PIECE = 70
"""A man, less the crowning that the other side may get for it."""

Labelled = tuple[str, Board, str]


def report(moves: Iterator[Labelled]) -> None:
    labels: dict[str, Counter[str | None]] = {"sound": Counter(), "losing": Counter()}
    for kind, board, move in moves:
        it = grade(board, move)
        labels[kind][it.label] += 1
        if it.label if kind == "sound" else it.label in (None, "inaccuracy"):
            print(f"  {kind}, but {it.label} at {it.loss:.2f}: {move} in {board.position}")
    sound, losing = labels.values()
    print(f"flagged: {sound.total() - sound[None]} of {sound.total()} sound moves")
    print(f"a mistake or a blunder: {losing['mistake'] + losing['blunder']} of {losing.total()}")


def labelled(count: int) -> None:
    cases = map(json.loads, reference_data("checkers/grades.jsonl").read_text().splitlines())
    report((it["kind"], Board(GAME, it["fen"]), it["move"]) for it in cases)


def drawn(count: int) -> None:
    report(_drawn_moves(count))


def _drawn_moves(count: int) -> Iterator[Labelled]:
    """From each of so many drawn master games, a move that was played and one that was not."""
    chance = random.Random(1)
    for end in chance.sample([end for end, points in master_games() if points == 0.5], count):
        choices = [it for it in list(moves_played(end))[4:] if len(it[0].legal_moves()) > 1]
        board, played = chance.choice(choices)
        if abs(_deep_score(board)) > LEVEL:
            continue
        if abs(_deep_score(board.play(played))) <= LEVEL:
            yield "sound", board, played
        other = chance.choice([it for it in board.legal_moves() if it != played])
        if -_deep_score(board.play(other)) <= LOST:
            yield "losing", board, other


def _deep_score(board: Board) -> float:
    if board.outcome:
        return 0 if board.outcome.winner is None else -1000
    info = Engine(algorithm="best", nodes=LABELLING_NODES, seed=0).choose(board)
    return 2000 * (info.chance - 0.5) if info.score is None else info.score


def played_game(level: int, seed: int, plies: int) -> Board:
    board, engine = Board(GAME), Engine(level=level, seed=seed)
    while not board.outcome and len(board.moves) < plies:
        board = board.play(engine.choose(board).move)
    return board


def speed(count: int) -> None:
    """Weak players are the dearest to review, as each of their slips is looked into."""
    players = {
        f"level {level}": (played_game(level, seed, PLIES) for seed in range(1000))
        for level in (1, 3, 6)
    } | {"masters": (Board.replay(GAME, "", it.moves[:PLIES]) for it, _ in master_games())}
    for name, games in players.items():
        seconds, flags = [], 0
        for end, _ in zip((it for it in games if len(it.moves) == PLIES), range(count)):  # noqa: B905
            began = time.process_time()
            flags += sum(bool(it.grade.label) for _, it in review(end))
            seconds.append(time.process_time() - began)
        print(f"{name}: at most {max(seconds):.1f} s, and {flags / count:.0f} flags a game")


def threats(count: int) -> None:
    counts: Counter[tuple[int, str]] = Counter()
    for seed in range(count):
        for board, _ in moves_played(played_game(3, seed, 100)):
            if (passed := board.passed()).outcome or passed.state.is_quiet():
                continue
            found = threat(board)
            named = set(found.moves if found else ())
            for depth in MATERIAL_DEPTHS:
                winning = _winning_captures(passed, depth)
                counts[depth, "winning"] += len(winning)
                counts[depth, "missed"] += len(winning - named)
                counts[depth, "besides"] += len(named - winning)
    for depth in MATERIAL_DEPTHS:
        total, missed, besides = (counts[depth, it] for it in ("winning", "missed", "besides"))
        print(f"depth {depth}: missed {missed} of {total} captures, and named {besides} besides")


def _winning_captures(board: Board, depth: int) -> set[str]:
    weights = load_weights("material", GAME)
    info = Engine(depth=depth, weights=weights, lines=MAX_MOVES).choose(board)
    least = static_score(board, weights) + WON_PIECE
    return {
        it.move
        for it in info.candidates
        if it.proven == "win" or (it.score is not None and it.score >= least)
    }


def main() -> None:
    parts = {"labelled": (labelled, 0), "drawn": (drawn, 100), "speed": (speed, 3)}
    parts["threats"] = threats, 10
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--games", type=int)
    given = parser.parse_args()
    part, usual = parts[given.part]
    grade(Board(GAME), "11-15")  # Loads the kernels and the tables.
    part(given.games or usual)


if __name__ == "__main__":
    main()
