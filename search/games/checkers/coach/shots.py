"""Shots: one side gives pieces away, and the captures that this forces win more back.

They come from games between engines, one mistake away from what was played. Two searches,
one by learned weights and one by material alone, must agree that no other move comes close.
"""

import random
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from search.coach.coaching import Reason
from search.coach.lines import lead
from search.coach.puzzles.puzzle import HARDEST, Feedback, GamePuzzle, refuted
from search.coach.sentences import spelled
from search.core.position import MAX_MOVES, legal_moves
from search.core.scores import WIN
from search.engine.board import Board
from search.engine.engine import Choose, Engine
from search.engine.info import Candidate
from search.games.checkers.coach.sentences import ShotPuzzle
from search.games.checkers.notation import NAME

PLAYING_NODES = 10_000
PROVING_NODES = 200_000
WEIGHTS = "patterns"
"""The scores below are in its units, so that a better `default` does not change the puzzles."""
PROOFS = ((PLAYING_NODES, WEIGHTS), (PROVING_NODES, "material"), (PROVING_NODES, WEIGHTS))
"""The first is there to turn most positions down cheaply."""
FEWEST_PIECES = 10
LONGEST_GAME = 60
FEWEST_MOVES = 4

# Scores.
MAN = 100
PLAYABLE = 20
"""A game's moves are drawn from those this close to the best."""
WINNING = 110
EDGE = 50
LEVEL = 25
AS_GOOD = 30


class Shot(NamedTuple):
    line: list[str]
    gave: int
    took: int


class WinPiece:
    def task(self, board: Board, line: Sequence[str]) -> Reason:
        return ShotPuzzle.TASK(solver=board.turn)

    def judge(self, board: Board, line: Sequence[str], move: str, choose: Choose) -> Feedback:
        found = {it.move: it for it in choose(_engine(PROVING_NODES), board).candidates}
        tried, score, wanted = found[move], _score(found[move]), _score(found[line[0]])
        start = list(board.lineage())[-1]
        if (end := board.play(move).outcome) and end.winner == board.turn:
            return Feedback("right", [move])
        if board is not start and score >= min(wanted - AS_GOOD, WIN / 2):
            # The puzzle goes on until the material is won, so the line has to get that far.
            if shot := _shot(start, [*board.moves, *tried.pv], is_forced=False):
                return Feedback("right", shot.line[len(board.moves) :] or [move])
            return Feedback("inferior", [move], ShotPuzzle.SLOWER_GAIN())
        if board is not start and score >= EDGE:
            return Feedback("inferior", [move], ShotPuzzle.SMALLER_GAIN())
        return _refutation(board, tried.pv)


def shots(rng: random.Random) -> Iterator[GamePuzzle]:
    """One at most from each game: the longest that holds up, since short ones are common."""
    while True:
        chances = sorted(_chances(rng), key=lambda it: -len(it[1].line))
        yield from islice(filter(None, (_proven(board) for board, _ in chances)), 1)


def _engine(nodes: int, lines: int = MAX_MOVES, weights: str = WEIGHTS) -> Engine:
    """It has no tables, so the puzzles do not depend on which of them have been built."""
    return Engine(algorithm="pvs", nodes=nodes, lines=lines, weights=weights, seed=0)


def _score(found: Candidate) -> float:
    if found.score is not None:
        return found.score
    return {"win": WIN, "draw": 0, "loss": -WIN, None: WIN}[found.proven]


def _counts(board: Board, seat: int) -> tuple[int, int]:
    """How many pieces `seat` has, and how many its opponent has."""
    letters = "".join(board.grid).lower()
    return letters.count("xo"[seat]), letters.count("ox"[seat])


def _chances(rng: random.Random) -> Iterator[tuple[Board, Shot]]:
    """Play a game. Yield each level position that a move of it could have opened to a shot."""
    board, engine = Board(NAME), _engine(PLAYING_NODES)
    for _ in range(LONGEST_GAME):
        if board.outcome or sum(_counts(board, 0)) < FEWEST_PIECES:
            return
        candidates = engine.choose(board).candidates
        for mistake in (it for it in candidates if _score(it) <= -WINNING):
            after = board.play(mistake.move)
            own, other = _counts(after, after.turn)
            is_open = own == other and len(legal_moves(after.inner)) >= FEWEST_MOVES
            if is_open and after.inner.is_quiet() and (shot := _shot(after, mistake.pv[1:])):
                yield Board(NAME, after.position), shot
        least = _score(candidates[0]) - PLAYABLE
        board = board.play(rng.choice([it for it in candidates if _score(it) >= least]).move)


def _shot(start: Board, line: Sequence[str], is_forced: bool = True) -> Shot | None:
    """The beginning of `line` that wins a piece. If forced, the opponent can only ever capture."""
    board, (own, other) = start, _counts(start, start.turn)
    for plies, move in enumerate(line, 1):
        board = board.play(move)
        if board.inner.is_quiet():
            own_left, other_left = _counts(board, start.turn)
            gave, took = own - own_left, other - other_left
            if took > gave:
                return Shot(list(line[: plies - 1 + plies % 2]), gave, took)
            if is_forced and board.turn != start.turn:
                break
    return None


def _proven(board: Board) -> GamePuzzle | None:
    found = []
    for nodes, weights in PROOFS:
        best, second = _engine(nodes, 2, weights).choose(board).candidates[:2]
        least, most = (MAN, 0) if weights == "material" else (WINNING, LEVEL)
        is_clear = _score(best) >= max(least, _score(second) + MAN) and _score(second) <= most
        if not (is_clear and (shot := _shot(board, best.pv))):
            return None
        found.append(shot)
    if any(it.line[0] != found[0].line[0] for it in found):
        return None
    shot = found[-1]
    theme = f"{spelled(shot.took)}-for-{spelled(shot.gave)} shot"
    theme = theme if shot.took < 4 else "shot for four or more"
    return GamePuzzle(board.position, shot.line, theme, _difficulty(board, shot))


def _difficulty(board: Board, shot: Shot) -> int:
    """It grows with the line, its sacrifices, and the other offers that must be ruled out."""
    position = board.inner
    decoys = sum(not position.play(it).is_quiet() for it in legal_moves(position)) - 1
    later_offers = sum("x" not in it for it in shot.line[2::2])
    points = len(shot.line) // 2 + shot.gave - 1 + later_offers + min(decoys // 3, 2)
    return min(points, HARDEST)


def _refutation(board: Board, line: Sequence[str]) -> Feedback:
    """The line is shown until its captures are over, and the words say only what it shows."""
    end = board
    for plies, move in enumerate(line, 1):
        end = end.play(move)
        if end.outcome or (plies > 1 and end.inner.is_quiet() and end.turn == board.turn):
            break
    shown, ahead = line[:plies], lead(end.inner, board.turn)
    if ahead < 0:
        return refuted(board, shown, ShotPuzzle.BEHIND(solver=board.turn, count=-ahead))
    if ahead > 0:
        return refuted(board, shown, ShotPuzzle.AHEAD(solver=board.turn, count=ahead))
    return refuted(board, shown, ShotPuzzle.NO_GAIN(solver=board.turn))
