import pytest

from search import InvalidTextError
from search.lab.textbook import Conventions, search_tree
from search.lab.tree_text import read_tree
from tests.support.command import plyglass


def outline(text):
    trace = search_tree(read_tree(text), Conventions())
    return " ".join(
        f"{it.ply}{trace.names.get(place, '')}={it.value}" for place, it in enumerate(trace.visits)
    )


@pytest.mark.parametrize(
    "text",
    [
        "A[B[3,5],C[2,9]]",
        "A (B (3 5) C (2 9))",
        "A: [B: [3, 5],\n    C = [2, 9]]",
        "(A (B 3 5) (C 2 9))",
        "[A, [B, 3, 5], [C, 2, 9]]",
        "['A', ['B', 3, 5], ['C', 2, 9]]",
        '{"A": {"B": [3, 5], "C": [2, 9]}}',
        '{"A": [{"B": [3, 5]}, {"C": [2, 9]}]}',
    ],
)
def test_nodes_may_be_named_as_books_and_programs_do(text):
    assert outline(text) == "0A=3 1B=3 2=3 2=5 1C=2 2=2 2=9"


@pytest.mark.parametrize(
    "text",
    ["[[e1=-3,e2:5],[1e1]]", "[[('e1', -3), ('e2', 5)], [10]]", '[{"e1": -3, "e2": 5}, [10]]'],
)
def test_leaves_may_be_named_too(text):
    assert outline(text) == "0=10 1=-3 2e1=-3 2e2=5 1=10 2=10"


@pytest.mark.parametrize("text", ["[[l, 3], [2, 9]]", "A[B[3, x]]", "[inf, [3]]", "A[B, C[2]]"])
def test_a_word_in_the_place_of_a_leaf_is_no_name(text):
    with pytest.raises(InvalidTextError, match="a leaf must be a number"):
        read_tree(text)


def test_the_command_says_which_named_nodes_are_pruned():
    [found] = plyglass("tree", "A[B[3,5],C[f=2,G[h=9,1]]]", "--json").records
    assert (found["pruned"], found["pruned_names"]) == ([4, 5], ["G", "h"])
