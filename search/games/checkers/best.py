"""`best` for checkers: the endgame tables where they prove the result, and PVS that probes them."""

import math
from collections.abc import Iterator
from concurrent.futures import wait
from dataclasses import replace

from search.core.oracle import UNKNOWN, may_repeat
from search.core.position import Position, legal_moves
from search.core.scores import DRAW, final_score, from_node, from_root, is_decisive, plies_to_end
from search.engine.info import Candidate, Info
from search.engine.runners.deepening import DeepeningRunner
from search.engine.runners.repetition import repeated_win
from search.games.checkers.endgames.store import USUAL_PIECES, best_available
from search.games.checkers.endgames.tables import EndgameTables

SHARE_FOR_WAITING = 0.7
"""How much of a time limit may go on waiting for tables that would answer at once."""
SECONDS_BETWEEN_LOOKS = 0.005


class BestCheckers(DeepeningRunner):
    _answer: Info | None = None

    def run(self) -> None:
        if self.task.settings.book and (tables := self._wait_for_tables()):
            self.oracle = tables
        else:
            # Whoever repeats this search must do without them too.
            settings = self.task.settings.model_copy(update={"book": False})
            self.task = replace(self.task, settings=settings)
        scores = self._root_scores()
        if self._is_answered_by(scores):
            self._answer = self._look_up(scores)
        else:
            super().run()

    def findings(self) -> Info:
        return self._answer or super().findings()

    def _wait_for_tables(self) -> EndgameTables | None:
        """With no time limit it always waits, so that the result does not depend on timing."""
        future, control, seconds = best_available(), self.task.control, self.task.control.time_limit
        pieces = (self.task.board.state.own | self.task.board.state.other).bit_count()
        share = SHARE_FOR_WAITING if pieces <= USUAL_PIECES + 1 else min(0.1, 0.05 / (seconds or 1))
        patience = share * seconds if seconds else math.inf
        while not (future.done() or control.has_ended or control.seconds() > patience):
            wait([future], SECONDS_BETWEEN_LOOKS)
        return future.result() if future.done() else None

    def _root_scores(self) -> dict[int, int]:
        """The score of each move whose result is proven, given the positions that came before."""
        board = self.task.board
        root, repeated = board.state, repeated_win(board, self.oracle)
        scores, earlier = self._move_scores(root), board.repeatable_keys()
        for move in legal_moves(root):
            child = root.play(move)
            if earlier.count(child.key()) > 1:
                scores[move] = DRAW
            elif move in scores and may_repeat(from_node(scores[move], 1), child, 1, repeated):
                del scores[move]
        return scores

    def _is_answered_by(self, scores: dict[int, int]) -> bool:
        """Whether no move that is missing from `scores` could be among the lines asked for."""
        root = self.task.board.state
        at_best = self.oracle.exact_score(root)
        if at_best == UNKNOWN:
            return False
        if len(scores) == len(legal_moves(root)):
            return True
        if at_best <= DRAW:  # Repetition can save a lost game, but it cannot win one.
            return DRAW in scores.values()
        wins = [score for score in scores.values() if score > 0]
        return at_best in wins and len(wins) >= self.task.settings.exact_lines

    def _move_scores(self, position: Position) -> dict[int, int]:
        """The score of each move whose result is proven, leaving repetition aside."""
        scores = {}
        for move in legal_moves(position):
            child = position.play(move)
            is_over = child.has_ended()
            score = final_score(child, 0) if is_over else self.oracle.exact_score(child)
            if score != UNKNOWN:
                scores[move] = -from_root(score, 1)
        return scores

    def _line(self, position: Position, move: int, score: int) -> Iterator[int]:
        yield move
        while is_decisive(score) and not (position := position.play(move)).is_lost():
            scores = self._move_scores(position)
            yield (move := max(scores, key=scores.__getitem__))

    def _traps(self, position: Position) -> float:
        """Of two drawing moves, the better leaves the opponent more ways to go wrong."""
        replies = self._move_scores(position).values()
        return sum(score < 0 for score in replies) / max(len(replies), 1)

    def _look_up(self, scores: dict[int, int]) -> Info:
        board, root = self.task.board, self.task.board.state
        ranked = sorted(
            scores, key=lambda it: (-scores[it], 0 if scores[it] else -self._traps(root.play(it)))
        )
        candidates = []
        for place, move in enumerate(ranked):
            score = scores[move]
            moves = (
                self._line(root, move, score) if place < self.task.settings.exact_lines else [move]
            )
            plies = plies_to_end(score) if score else None
            candidates.append(Candidate.proving(board.line(moves), score, plies, "exact"))
        unproven = set(board.legal_moves()) - {it.move for it in candidates}
        candidates += [Candidate(move=move, pv=[move]) for move in sorted(unproven)]
        return Info.led_by(candidates, source="table", depth=candidates[0].plies or 0)
