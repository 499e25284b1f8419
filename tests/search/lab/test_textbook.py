"""Typed-in trees: reading them, searching them, and checking a learner's answer."""

import itertools
import math
import random
from dataclasses import replace

import pytest

from search import InvalidTextError
from search.lab.practice import Answer, first_mistake
from search.lab.textbook import Conventions, leaves_of, search_tree
from search.lab.tree_text import read_tree
from tests.support.command import plyglass

EVERY_FORM = [Conventions(*it) for it in itertools.product([True, False], repeat=3)]
FIRST = "[[[9,4],[4,1],[0,2]],[[7,1],[8,7],[3,0]],[[0,12],[8,2],[4,3]]]"
SECOND = "[[[4,9],[1,4],[0,2]],[[1,7],[7,8],[0,3]],[[1,12],[2,8],[3,4]]]"
THIRD = "[[[4,3],[8,2],[12,0]],[[3,0],[7,1],[8,7]],[[2,0],[4,1],[9,4]]]"


def ragged_tree(chance, depth=4):
    if depth == 0 or (depth < 4 and chance.random() < 0.2):
        return chance.randint(-4, 4)
    return [ragged_tree(chance, depth - 1) for _ in range(chance.randint(1, 3))]


def minimax(tree, is_max):
    return (
        (max if is_max else min)(minimax(it, not is_max) for it in tree)
        if isinstance(tree, list)
        else tree
    )


def worked_answer(tree, rules):
    """An answer for each node, by a negamax that is written apart from the product's search."""
    answers = []

    def blank(node, is_top):
        answers.append(Answer(pruned=is_top))
        for child in node if isinstance(node, list) else []:
            blank(child, False)

    def negamax(node, sign, low, high):
        place, given, best = len(answers), low, -math.inf
        answers.append(Answer())
        if not isinstance(node, list):
            return sign * node
        for child in node:
            if low > high or (low == high and not rules.strict):
                blank(child, True)
            else:
                best = max(best, -negamax(child, -sign, -high, -low))
                low = max(low, best)
        best = sorted([given, best, high])[1] if rules.fail_hard else best
        answers[place] = Answer(
            str(sign * best), *map(str, (low, high) if sign > 0 else (-high, -low))
        )
        return best

    negamax(tree, 1 if rules.max_first else -1, -math.inf, math.inf)
    return dict(enumerate(answers))


@pytest.mark.parametrize(
    ("arguments", "evaluated"),
    [
        ([FIRST], [n for n in range(1, 19) if n != 10]),
        ([SECOND], [n for n in range(1, 19) if n != 10]),
        ([SECOND, "--strict"], list(range(1, 19))),
        ([THIRD], [1, 2, 3, 5, 7, 8, 13, 14]),
    ],
)
def test_known_trees_come_out_right(arguments, evaluated):
    pruned = [n for n in range(1, 19) if n not in evaluated]
    assert plyglass("tree", *arguments, "--json").records == [
        {"value": 4, "evaluated": evaluated, "pruned": pruned}
    ]


def test_the_best_order_evaluates_the_minimal_tree():
    uniform = 0
    for _ in range(5):
        uniform = [uniform] * 3
    assert (
        sum(not it.is_pruned for it in leaves_of(search_tree(uniform, Conventions())))
        == 3**3 + 3**2 - 1
    )


@pytest.mark.parametrize("rules", EVERY_FORM)
def test_every_value_is_minimaxs_or_a_marked_bound_on_it(rules):
    def subtrees(tree):
        return [
            tree,
            *(it for child in (tree if isinstance(tree, list) else []) for it in subtrees(child)),
        ]

    for seed in range(150):
        tree = ragged_tree(random.Random(seed))
        visits = search_tree(tree, rules).visits
        assert visits[0].bound == ""
        for visit, subtree in zip(visits, subtrees(tree), strict=True):
            true = minimax(subtree, (visit.ply % 2 == 0) == rules.max_first)
            assert (
                visit.is_pruned
                or {
                    "": true == visit.value,
                    "≥": true >= visit.value,
                    "≤": true <= visit.value,
                    "?": rules.strict and rules.fail_hard,
                }[visit.bound]
            )


@pytest.mark.parametrize("rules", EVERY_FORM)
@pytest.mark.slow
def test_practice_accepts_the_right_answer_and_no_answer_with_one_change(rules):
    for seed in range(12):
        tree = ragged_tree(random.Random(seed))
        trace, right = search_tree(tree, rules), worked_answer(tree, rules)
        assert first_mistake(trace, rules, right) is None
        for node, answer in right.items():
            changes = {
                name: "17"
                for name in ("value", "alpha", "beta")
                if answer.value or trace.visits[node].is_pruned
            }
            if node and (answer.pruned or not trace.visits[node].is_pruned):
                changes["pruned"] = not answer.pruned
            for name, wrong in changes.items():
                mistake = first_mistake(
                    trace, rules, right | {node: replace(answer, **{name: wrong})}
                )
                assert (mistake.node, mistake.field) == (node, name)


def test_practice_names_the_earliest_mistake_and_checks_a_bounds_sign():
    tree, rules = [[3, 5], [2, 9]], Conventions()
    trace, right = search_tree(tree, rules), worked_answer(tree, rules)
    assert (
        first_mistake(trace, rules, right | {4: replace(right[4], value="<= 2", beta="2,0")})
        is None
    )
    assert (
        "only a bound"
        in first_mistake(trace, rules, right | {4: replace(right[4], value="≥2")}).reason
    )
    two_wrong = right | {0: replace(right[0], value="9"), 1: replace(right[1], value="5")}
    assert "MIN takes the smallest of 3, 5" in first_mistake(trace, rules, two_wrong).reason


@pytest.mark.parametrize(
    "text", ["((1 -2.5) (3))", "{<1, −2.5,>;\r\n [3]}", "[[1; -2,5]; [3]]", "\ufeff[1,-2.5],[+3]"]
)
def test_a_tree_may_be_typed_as_people_do(text):
    assert read_tree(text) == [[1, -2.5], [3]]


@pytest.mark.parametrize("text", ["[[10,100, 5],[2,3]]", "[[10, 100,\n 5] [2\n3]]"])
def test_uneven_spacing_does_not_change_a_tree(text):
    assert read_tree(text) == [[10, 100, 5], [2, 3]]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[[1,2],\n [3,x]]", "Line 2, column 5: a leaf must be a number"),
        ("[[1,2)]", "column 6: '\\)' does not fit"),
        ("[1,2]]", "column 6.*nothing is open"),
        ("[1,[2", "column 4.*never closed"),
        ("[1,[]]", "column 4.*empty"),
        ("[1,5 2,5]", "decimal"),
        ("[3 5; 2 9]", "column 5: the separator changes"),
        ("3\t5\r\n2\t9", "column 4: the separator changes"),
        ("[[1 000, 2],[3, 4]]", "thousands"),
        ("[[1,500, 2], [3, 4]]", "thousands"),
        ("[[,5],[2,]]", "column 3: a leaf is missing"),
        ("[nan]", "number"),
        ("", "empty"),
        pytest.param("[" * 99_000, "50 levels", id="deep"),
        pytest.param("[" + "1," * 20_000 + "]", "10,000 leaves", id="wide"),
        pytest.param(" " * 10**6, "characters", id="long"),
    ],
)
def test_a_malformed_tree_is_refused_with_the_place(text, words):
    with pytest.raises(InvalidTextError, match=words):
        read_tree(text)
