"""Runs minimax and alpha-beta under iterative deepening."""

from dataclasses import replace

from search.algorithms import scores
from search.algorithms.alphabeta import AlphaBeta
from search.algorithms.context import Context
from search.algorithms.deepening import Deepening, deepen
from search.algorithms.minimax import Minimax
from search.algorithms.root import Iteration, Searcher
from search.algorithms.table import BUCKET_BYTES, new_table
from search.evaluation.explanation import static_score
from search.info import CHANCE_WHEN_PROVEN, Bound, Candidate, Info, Proven
from search.runners.base import Runner, Task
from search.settings import Settings

MAX_ORDERING_TABLE_BYTES = 4 << 20

_BOUNDS: dict[int, Bound] = {scores.EXACT: "exact", scores.UPPER: "upper", scores.LOWER: "lower"}


def new_searcher(settings: Settings) -> Searcher:
    if settings.algorithm == "minimax":
        return Minimax()
    # Only about one node in four leaves an entry, and a bucket holds two.
    useful = (settings.nodes or MAX_ORDERING_TABLE_BYTES) * BUCKET_BYTES // 2
    return AlphaBeta(new_table(min(useful, MAX_ORDERING_TABLE_BYTES)))


class DeepeningRunner(Runner):
    def __init__(self, task: Task) -> None:
        super().__init__(task)
        self._plan = Deepening.new()
        self._plan.max_depth = task.settings.depth or scores.MAX_DEPTH
        self._plan.stable = task.settings.stable or 0
        self._results = Iteration.array(self._plan.max_depth + 1)
        self._infos: dict[int, Info] = {}

    def run(self) -> None:
        task = self.task
        context = task.control.new_path(Context, task.board, task.settings.nodes)
        context.quiescence = task.settings.quiescence
        for index, weight in enumerate(task.weights.hundredths()):
            context.weights[index] = weight
        deepen(new_searcher(task.settings), task.board.state, self._plan, context, self._results)

    def findings(self) -> Info:
        if depth := int(self._plan.completed[0]):
            return replace(self._info(depth), final=False)
        move, score = (
            self.task.board.legal_moves()[0],
            static_score(self.task.board, self.task.weights),
        )
        return Info(move=move, pv=[move], score=score, chance=self.task.weights.chance(score))

    def milestones(self, start: int) -> list[Info]:
        return [self._info(depth) for depth in range(start + 1, self._plan.completed[0] + 1)]

    def _info(self, depth: int) -> Info:
        if depth not in self._infos:
            result = self._results[depth]
            rows = sorted(
                range(result.count), key=lambda it: (it != result.best, -result.scores[it])
            )
            self._infos[depth] = Info.led_by(
                [self._candidate(result, row) for row in rows],
                depth=depth,
                nodes=int(result.nodes),
                seconds=self.task.control.seconds(int(result.finished_at)),
                seed=self.task.seed,
                final=bool(result.is_last),
            )
        return self._infos[depth]

    def _candidate(self, result: Iteration, row: int) -> Candidate:
        pv = self.task.board.line(result.lines[row][: result.lengths[row]])
        score, bound = int(result.scores[row]), _BOUNDS[result.bounds[row]]
        plain = Candidate(move=pv[0], pv=pv, bound=bound)
        if result.is_proven_draw and row == result.best:
            return replace(plain, proven="draw", chance=CHANCE_WHEN_PROVEN["draw"])
        if not scores.is_decisive(score):
            return replace(plain, score=score / 100, chance=self.task.weights.chance(score / 100))
        proven: Proven = "win" if score > 0 else "loss"
        if bound == ("upper" if proven == "win" else "lower"):
            return plain  # "At best a win" says nothing.
        plies = scores.plies_to_end(score) if bound == "exact" else None
        return replace(plain, proven=proven, plies=plies, chance=CHANCE_WHEN_PROVEN[proven])
