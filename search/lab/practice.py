"""Checks a learner's working of alpha-beta, in the order in which the search does it."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from search.core.errors import InputError
from search.lab.textbook import Conventions, number_text
from search.lab.trace import Trace
from search.notation.numbers import read_number

Field = Literal["value", "alpha", "beta", "pruned"]
_INFINITIES = {"∞", "inf", "infinity", "oo"}
_NAMES = {"value": "The value", "alpha": "α", "beta": "β"}


@dataclass(frozen=True)
class Answer:
    """For one node. α and β are as they stand when it returns."""

    value: str = ""
    alpha: str = ""
    beta: str = ""
    pruned: bool = False


Answers = Mapping[int, Answer]
"""By place in the trace."""


@dataclass(frozen=True)
class Mistake:
    node: int
    field: Field
    reason: str


def first_mistake(trace: Trace, rules: Conventions, answers: Answers) -> Mistake | None:
    """Below a pruned branch, nodes need not be marked too."""
    return next(_mistakes(trace, rules, answers, _children(trace), 0), None)


def _children(trace: Trace) -> list[list[int]]:
    children: list[list[int]] = [[] for _ in trace.visits]
    latest: dict[int, int] = {}
    for node, visit in enumerate(trace.visits):
        latest[visit.ply] = node
        if visit.ply:
            children[latest[visit.ply - 1]].append(node)
    return children


def _mistakes(
    trace: Trace, rules: Conventions, answers: Answers, children: list[list[int]], node: int
) -> Iterator[Mistake]:
    visit = trace.visits[node]
    is_max, alpha, beta = trace.is_max(node), visit.alpha, visit.beta
    sign, seen = ">" if rules.strict else "≥", []
    for child in children[node]:
        window = f"α = {number_text(alpha)} and β = {number_text(beta)}"
        is_marked = answers.get(child, Answer()).pruned
        if trace.visits[child].is_pruned:
            if not is_marked:
                reason = f"This branch is pruned: its parent has {window}, so α {sign} β."
                yield Mistake(child, "pruned", reason)
            yield from _needless(answers, children, child)
            continue
        if is_marked:
            reason = f"its parent has {window}, and cuts only when α {sign} β"
            yield Mistake(child, "pruned", f"This branch is searched: {reason}.")
        yield from _mistakes(trace, rules, answers, children, child)
        seen.append(trace.visits[child].value)
        alpha, beta = (max(alpha, seen[-1]), beta) if is_max else (alpha, min(beta, seen[-1]))
    if not seen:
        return

    player, best = ("MAX", "largest") if is_max else ("MIN", "smallest")
    choice = f"{player} takes the {best} of {', '.join(map(number_text, seen))}"
    given = f"It was given α = {number_text(visit.alpha)} and β = {number_text(visit.beta)}"
    changes = f"{given}, and {player} only {'raises α' if is_max else 'lowers β'}, by its children"
    if rules.fail_hard:
        choice += ", and fail-hard keeps that within the α and β given"
    expected: list[tuple[Field, float, str]] = [
        ("alpha", alpha, changes),
        ("beta", beta, changes),
        ("value", visit.value, choice),
    ]
    answer = answers.get(node, Answer())
    for field, right, reason in expected:
        typed = getattr(answer, field).strip().replace(">=", "≥").replace("<=", "≤")
        if not typed:
            yield Mistake(node, field, f"{_NAMES[field]} of this node comes next.")
        elif _number(typed.lstrip("≥≤") if field == "value" else typed) != right:
            yield Mistake(node, field, f"{_NAMES[field]} is {number_text(right)} here. {reason}.")
        elif typed[0] in "≥≤" and typed[0] != visit.bound:
            kind = f"only a bound, {visit.bound} {number_text(right)}" if visit.bound else "exact"
            yield Mistake(node, field, f"The number is right, but it is {kind}. {given}.")


def _needless(answers: Answers, children: list[list[int]], node: int) -> Iterator[Mistake]:
    field: Field
    for field in ("value", "alpha", "beta"):
        if getattr(answers.get(node, Answer()), field).strip():
            yield Mistake(node, field, "The search never comes here, so leave this node empty.")
    for child in children[node]:
        yield from _needless(answers, children, child)


def _number(text: str) -> float | None:
    word = text.lower().replace("−", "-").replace(" ", "")
    if word.lstrip("+-") in _INFINITIES:
        return -math.inf if word.startswith("-") else math.inf
    try:
        return float(read_number(word))
    except InputError:
        return None
