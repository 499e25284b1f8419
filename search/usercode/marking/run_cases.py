"""Puts one function through all of a game's trials. This runs in a child process."""

import linecache
import time
from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import chain, product
from pathlib import Path
from typing import NamedTuple

from search.engine.board import Board
from search.lab.textbook import number_text
from search.process.errors import CodeError
from search.usercode.checks import guarded
from search.usercode.limits import SECONDS_FOR_ALL_TRIALS
from search.usercode.loading import run_file
from search.usercode.marking.comparing import (
    FUNCTIONS,
    Fault,
    convention,
    expected,
    fault,
    leaves,
    nearest,
)
from search.usercode.marking.diagnosis import guesses
from search.usercode.marking.model import ALPHABETA, CONVENTIONS, MINIMAX, STRICT, Model
from search.usercode.marking.positions import size_of, smaller_than, trials_of
from search.usercode.marking.spy_board import LEFT_THE_TREE, Homework, watch
from search.usercode.marking.table_trials import Plan, plans_of, table_trials_of
from search.usercode.marking.trial import SPREADS, MadeUp, Trial, TrialRun

MOST_ERRORS = 400
MOST_LEAVES_LISTED = 24
SECONDS_FOR_STYLES = 3.0
"""In a game with many moves, the children of the leaves are too many to make them all."""
SECONDS_BETWEEN_NEWS = 0.05
"""A message to the parent costs more than a small trial does."""


class Case(NamedTuple):
    """A trial, as another process or a page can ask for it again."""

    position: str
    depth: int
    values: int
    """The number of the made-up evaluation."""

    @classmethod
    def of(cls, trial: Trial) -> "Case":
        assert isinstance(trial.evaluate, MadeUp)
        return cls(trial.root.board.position, trial.depth, trial.evaluate.number)


class LeafRow(NamedTuple):
    line: str
    value: float
    by_textbook: bool
    by_student: bool


@dataclass(frozen=True)
class Finding:
    """On one function of one file. `function` is None if the file has none that can be tried."""

    file: Path
    function: str | None
    passed: bool
    verdict: str
    case: Case | None = None
    """The smallest in which it goes wrong."""
    leaves: tuple[LeafRow, ...] = ()
    convention: int | None = None
    """Which of `CONVENTIONS` it was held to, if it came through its trials."""
    diagnosis: str = ""

    @property
    def message(self) -> str:
        return f"{self.verdict} {self.diagnosis}" if self.diagnosis else self.verdict


def prepare(start: Board, plans: list[Plan] | None = None) -> list[Plan]:
    """Work out and keep all that no file has a part in, for the forks of this process.

    A process that is no fork can be given the `plans` that this returned in another.
    """
    plans = plans_of(start.game, plans)
    for name, model in zip(FUNCTIONS, (MINIMAX, ALPHABETA), strict=True):
        for trial in _trials_for(name, start):
            expected(trial, model)
    return plans


def prepare_for_every_style(start: Board) -> None:
    """Also what only some right searches need: other cuts, grids, and the children of leaves."""
    trials, deadline = _trials_for("alphabeta", start), time.process_time() + SECONDS_FOR_STYLES
    for trial, model in product(trials, CONVENTIONS[1:]):
        expected(trial, model)
    for node in dict.fromkeys(chain.from_iterable(expected(it, STRICT).evaluated for it in trials)):
        if time.process_time() > deadline:
            break
        node.grid, node.children  # noqa: B018 (they are kept)


def _trials_for(name: str, start: Board) -> list[Trial]:
    trials = [*trials_of(start.game), *table_trials_of(start.game)]
    if name == "minimax":  # Further rounds are for cuts, which depend on the values.
        return [it for it in trials if Case.of(it).values < len(SPREADS)]
    return trials


def fresh_function(file: Path, name: str) -> Homework:
    """From a new run of its file, so that it remembers nothing."""
    with closing(run_file(file)) as code:
        function: Homework = guarded(file, getattr, code.module, name)
    return function


def run_cases(start: Board, file: Path, name: str) -> Generator[Case | Finding | None, None, None]:
    """Yields a case before each tree, None during its own work, and at last the finding."""
    function = fresh_function(file, name)
    runs: dict[Trial, TrialRun] = {}
    errors, deadline = 0, time.process_time() + SECONDS_FOR_ALL_TRIALS
    root, news_due = None, 0.0
    for trial in _trials_for(name, start):
        if trial.root is not root or time.monotonic() > news_due:
            yield Case.of(trial)
            root, news_due = trial.root, time.monotonic() + SECONDS_BETWEEN_NEWS
        if (run := watch(function, trial)).error == LEFT_THE_TREE:
            continue
        runs[trial] = run
        if (errors := errors + bool(run.error)) == MOST_ERRORS:
            break
        if time.process_time() > deadline:
            raise CodeError.at(function, f"the trials took more than {SECONDS_FOR_ALL_TRIALS:g} s.")

    model, faults = convention(name, runs), {}
    for trial, run in runs.items():
        if time.monotonic() > news_due:
            yield None
            news_due = time.monotonic() + SECONDS_BETWEEN_NEWS
        if found := fault(trial, run, model):
            faults[trial] = found
    if faults:
        finding = yield from _failure(file, name, model, runs, faults)
    else:
        positions = len({it.root for it in runs})
        message = f"Right in all {len(runs)} searches, from {positions} positions."
        finding = Finding(file, name, True, message)
    yield replace(finding, convention=CONVENTIONS.index(model))


def _failure(
    file: Path, name: str, model: Model, runs: dict[Trial, TrialRun], faults: dict[Trial, Fault]
) -> Generator[Case | None, None, Finding]:
    # A wrong answer shows a bug more plainly than a wrong leaf does, so it goes first.
    gravity = max(min(faults.values()), Fault.VALUE)
    trial = next(it for it, kind in faults.items() if kind <= gravity)
    run, guess = runs[trial], ""

    yield Case.of(trial)
    function = fresh_function(file, name)
    if not fault(trial, watch(function, trial), model):
        guess = (
            "it remembers something from an earlier call, in a global or a default argument, or "
            "is random: called alone, it got this right. Each call may have another evaluate."
        )
    else:
        waiting = sorted(smaller_than(trial), key=size_of)
        while waiting:
            yield Case.of(smaller := waiting.pop(0))
            attempt = watch(fresh_function(file, name), smaller)
            if fault(smaller, attempt, model) == fault(trial, run, model):
                trial, run, waiting = smaller, attempt, sorted(smaller_than(smaller), key=size_of)
        for guess in guesses(name, "".join(linecache.getlines(str(file))), runs, faults):
            yield None
            if guess:
                break

    held_back = "" if trial.is_whole else "with only some of the moves in legal_moves(), "
    message = f"At depth {trial.depth}, {held_back}{what_went_wrong(trial, run, model)}"
    diagnosis = f"It looks as if {guess}" if guess else ""
    rows = _leaf_rows(trial, run, nearest(trial, run, model)) if run.value is not None else ()
    return Finding(file, name, False, message, Case.of(trial), rows, diagnosis=diagnosis)


def what_went_wrong(trial: Trial, run: TrialRun, model: Model) -> str:
    """A sentence with no capital, or nothing if the run was right."""
    right, yours = expected(trial, nearest(trial, run, model)), leaves(trial, run)
    is_right = "the value is right, but"
    match fault(trial, run, model):
        case Fault.ERROR:
            return run.error if run.error.endswith((".", "?")) else f"{run.error}."
        case Fault.VALUE:
            returned, value = (number_text((it.value or 0) + 0) for it in (run, right))
            return f"it returned {returned}, but the value is {value}."
        case Fault.UNPROVEN:
            seen = {it.face for it in run.evaluated}
            skipped = (it for it in [*right.evaluated, *trial.values] if it.face not in seen)
            line = " ".join(next(skipped).line)
            return f"{is_right} it did not evaluate the board{f' after {line}' if line else ''}."
        case Fault.ORDER:
            return f"{is_right} it did not try the moves in the order of legal_moves()."
        case Fault.WASTE:
            allowed = set(expected(trial, model).evaluated)
            line = " ".join(next(it for it in yours if it not in allowed).line)
            return f"{is_right} it evaluated the board after {line}, which a cut leaves out."
    return ""


def _leaf_rows(trial: Trial, run: TrialRun, model: Model) -> tuple[LeafRow, ...]:
    if len(trial.values) > MOST_LEAVES_LISTED:
        return ()
    right = expected(trial, model).evaluated
    return tuple(
        LeafRow(" ".join(node.line), value, node in right, node in run.evaluated)
        for node, value in trial.values.items()
    )
