"""Whether a search did right in its trials.

Its value must be right, the leaves that it evaluated must prove that value, and they must be among
those that a textbook search evaluates, in their order. So it may leave out what it remembers from a
transposition, and settle ties either way.
"""

import math
from collections.abc import Mapping
from enum import IntEnum
from itertools import takewhile

from search.usercode.marking.model import ALPHABETA, MINIMAX, STRICT, STRICT_AND_HARD, Model
from search.usercode.marking.trial import GameNode, Trial, TrialRun

FUNCTIONS = ("minimax", "alphabeta")
TOLERANCE = 1e-9

Runs = Mapping[Trial, TrialRun]


class Fault(IntEnum):
    """The graver the lower."""

    ERROR = 1
    VALUE = 2
    UNPROVEN = 3
    """It skipped a leaf that could have changed the value."""
    ORDER = 4
    WASTE = 5
    """It evaluated a leaf that should have been cut."""


def expected(trial: Trial, model: Model) -> TrialRun:
    if model not in trial.known_runs:
        trial.known_runs[model] = model.run(trial)
    return trial.known_runs[model]


def leaves(trial: Trial, run: TrialRun) -> list[GameNode]:
    """A search that evaluates each node before it asks whether it is a leaf is slow, not wrong."""
    return [it for it in run.evaluated if it in trial.values]


def convention(function: str, runs: Runs) -> Model:
    """The textbook search that these runs are to be held to."""
    if function == "minimax":
        return MINIMAX
    for model in (ALPHABETA, STRICT, *STRICT_AND_HARD):
        if all(_follows(it, run, model) for it, run in runs.items()):
            return model
    wasteful = {
        model: sum(not _is_within(it, run, model) for it, run in runs.items())
        for model in (ALPHABETA, STRICT)
    }
    return ALPHABETA if wasteful[ALPHABETA] == wasteful[STRICT] else STRICT


def _follows(trial: Trial, run: TrialRun, model: Model) -> bool:
    right = expected(trial, model).evaluated
    if run.evaluated == right or leaves(trial, run) == right:
        return True
    return trial.has_transposition and _is_within(trial, run, model)


def fault(trial: Trial, run: TrialRun, model: Model) -> Fault | None:
    right = expected(trial, model)
    if run.value is None:
        return Fault.ERROR
    if not math.isclose(run.value, right.value or 0, abs_tol=TOLERANCE):
        return Fault.VALUE
    if run.evaluated == right.evaluated or (yours := leaves(trial, run)) == right.evaluated:
        return None
    seen = {it.face for it in run.evaluated}
    if model is MINIMAX:
        # Level by level is in order too, though it comes to finished games sooner.
        yours, whole = (sorted(it, key=lambda node: node.ply) for it in (yours, trial.values))
        if not all(it.face in seen for it in trial.values):
            return Fault.UNPROVEN
        return None if _is_in_order(yours, whole) else Fault.ORDER
    if not _is_in_order(yours, list(trial.values)):
        return Fault.ORDER
    low, high = _limits(trial, trial.root, seen)
    if low < high:
        return Fault.UNPROVEN
    return None if _is_within(trial, run, model) else Fault.WASTE


def _is_within(trial: Trial, run: TrialRun, model: Model) -> bool:
    yours, right = set(leaves(trial, run)), set(expected(trial, model).evaluated)
    is_partly_alike = not (yours <= right or yours >= right)
    if model is not ALPHABETA and is_partly_alike and trial.has_transposition:
        # A table may give back a bound that only equals β, just as a fail-hard search does.
        right |= set(expected(trial, STRICT_AND_HARD[0]).evaluated)
    return yours <= right


def _is_in_order(some: list[GameNode], whole: list[GameNode]) -> bool:
    remaining = iter(whole)
    return all(it in remaining for it in some)


def _limits(trial: Trial, node: GameNode, seen: set[str]) -> tuple[float, float]:
    """Between which the node's value lies, whatever the leaves that were not seen are worth."""
    if node in trial.values:
        return (trial.values[node],) * 2 if node.face in seen else (-math.inf, math.inf)
    lows, highs = [], []
    for child in node.children:
        low, high = _limits(trial, child, seen)
        lows.append(low if child.turn == node.turn else -high)
        highs.append(high if child.turn == node.turn else -low)
    return max(lows), max(highs)


def shared_start(trial: Trial, run: TrialRun, model: Model) -> int:
    """How many leaves the search and the model evaluate alike, before they first part."""
    pairs = zip(leaves(trial, run), expected(trial, model).evaluated, strict=False)
    return sum(1 for _ in takewhile(lambda it: it[0] is it[1], pairs))


def nearest(trial: Trial, run: TrialRun, model: Model) -> Model:
    """The textbook search to show beside a run. A tie that it cuts at is no place to part."""
    choices = (ALPHABETA, STRICT) if model is STRICT else (model,)
    return max(choices, key=lambda it: shared_start(trial, run, it))
