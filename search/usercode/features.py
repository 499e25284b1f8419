"""Counts the features that users write: functions marked `@search.feature`."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from search.core.errors import described
from search.engine.board import Board
from search.evaluation.user_features import UserFeature
from search.process.errors import CodeError
from search.usercode.checks import number_from
from search.usercode.isolation import borrowed_child
from search.usercode.loading import load_code


def loaded(feature: UserFeature) -> Callable[[Board], int]:
    """The function, in this process, with its answers checked."""
    function = load_code(path := feature.found()).features.get(feature.function)
    if function is None:
        raise CodeError.at(path, f"no function {feature.function} is marked @search.feature.")

    def measure(board: Board) -> int:
        if (value := number_from(function, board)) % 1:
            problem = f"{feature.function} returned {described(value)}, not a whole number."
            raise CodeError.at(function, problem)
        return int(value)

    return measure


def located(feature: UserFeature) -> UserFeature:
    """With its path settled, for a process that has not been told which files are offered."""
    return replace(feature, path=feature.found())


def feature_values(
    boards: Sequence[Board], features: Sequence[UserFeature], seconds: float | None = None
) -> list[list[int]]:
    """For each board, the value of each feature. A child process has `seconds` a board."""
    if not (boards and features):
        return [[] for _ in boards]
    found = [located(it) for it in features]
    with borrowed_child(boards[0].game.file, *(it.path for it in found)) as child:
        return list(child.stream(_values_here, boards, found, seconds=seconds, blame=found[0].path))


def _values_here(boards: Sequence[Board], features: Sequence[UserFeature]) -> Iterator[list[int]]:
    measures = [loaded(it) for it in features]
    for board in boards:
        yield [measure(board) for measure in measures]
