import itertools
import math
import random

import pytest

from search import InvalidTextError
from search.paths import STRATEGIES, find_path
from search.paths.graph_text import read_graph
from search.paths.puzzle import Puzzle
from search.paths.report import report
from tests.support.command import plyglass, refusal

REOPENING = "S > A 1\nS > B 1\nA > C 1\nB > C 2\nC > G 3\nA 4\nB 1\nC 1\n"
GOAL = "123 456 78_"


def shortest(edges, size):
    """Floyd and Warshall's algorithm."""
    cost = {(a, b): 0 if a == b else math.inf for a in range(size) for b in range(size)}
    for a, b, step in edges:
        cost[a, b] = min(cost[a, b], step)
    for via, a, b in itertools.product(range(size), repeat=3):
        cost[a, b] = min(cost[a, b], cost[a, via] + cost[via, b])
    return cost


def test_a_cheaper_path_reopens_a_closed_node(tmp_path):
    (tmp_path / "graph").write_text(REOPENING)
    [found] = plyglass("path", tmp_path / "graph", "S", "G", "--json").records
    assert (found["path"], found["cost"], found["expanded"]) == (list("SACG"), 5, list("SBCAC"))
    assert "reopened C" in plyglass("path", tmp_path / "graph", "s", "g").out
    assert "'Z', is not a node" in refusal("path", tmp_path / "graph", "S", "Z")


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_each_strategy_keeps_its_promise_on_random_graphs(strategy):
    for seed in range(150):
        chance, size = random.Random(seed), 8
        edges = [(0, 1, 9), (7, 6, 9)] + [
            (*chance.sample(range(size), 2), chance.randint(0, 9)) for _ in range(14)
        ]
        cost, hops = shortest(edges, size), shortest([(a, b, 1) for a, b, _ in edges], size)
        lines = [f"n{a} > n{b} {step}" for a, b, step in edges]
        lines += [f"n{a} {chance.randint(0, min(cost[a, 7], 30))}" for a in {it[0] for it in edges}]
        found = report(read_graph("\n".join(lines), "n0", "n7"), strategy)
        assert found.warnings == []
        if cost[0, 7] == math.inf:
            assert "cannot be reached" in found.verdict
        elif strategy in ("a", "uniform-cost"):
            assert found.result.cost == cost[0, 7]
        elif strategy == "greedy":
            assert found.result.cost >= cost[0, 7]
        else:
            assert len(found.result.path) - 1 == hops[0, 7]


def test_a_heuristic_that_overestimates_is_pointed_out():
    [warning] = report(read_graph(REOPENING.replace("A 4", "A 4.5"), "S", "G"), "a").warnings
    assert "at A: it says 4.5, but the goal can be reached for 4" in warning
    assert report(Puzzle("123 456 _78", GOAL, "double-manhattan"), "a").warnings


def test_the_hardest_puzzle_takes_31_moves():
    assert find_path(Puzzle("867 254 3_1", GOAL)).cost == 31


def test_an_unsolvable_puzzle_says_so():
    assert "cannot be solved" in plyglass("path", "8-puzzle", "213 456 78_", GOAL).out


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffMy graph, from S to G\r\n\r\nS A 1,5\r\nA -> G 2 # last\r\nA 1\r\n",
        "from,to,cost\nS,A,1.5\nA>G,2\nA,1,\n,,\n",
        'Exercise 3\n"S";"A";1,5\nA > G;2\nA;1',
        "S\tA\t1.5\nA\t>\tG\t2\nA\t1",
    ],
)
def test_a_graph_may_be_typed_as_people_do(text):
    assert read_graph(text, "S", "G") == read_graph("S A 1.5\nA > G 2\nA 1", "S", "G")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("S A one\nA G 1", "Line 1: the cost must be a number"),
        ("S G -1", "Line 1: the cost must be from 0"),
        ("S G 1\nS A B 2", "Line 2: write"),
        ("S G 1\nX 2", "Line 2: 'X' has a heuristic but no edge"),
        ("S G 1\nS 1\nS 2", "Line 3.*twice"),
        ("S A 1\na G 1", "Line 2.*spell them alike"),
        ("", "no edge"),
        pytest.param("S G 1\n" * 200_000, "at most", id="long"),
    ],
)
def test_a_malformed_graph_is_refused_with_the_place(text, words):
    with pytest.raises(InvalidTextError, match=words):
        read_graph(text, "S", "G")


@pytest.mark.parametrize(
    "text",
    [
        "S A 1.5\nA > G 2\nA = 1",
        "S - A: 1.5\nG <- A 2\nh(A)=1",
        "S <-> A = 1,5\nA => G 2\nA: 1",
        'id,cost,from,to\n1,"1,5",S,A\n2,2,A >,G\n3,1,A,',
        "S A 1.5\nA > G 2\nA h=1",
        "S---A 1.5\nA–>G 2\nA: h = 1",
        "Romania road map 2024\nS-A 1.5\nA ⇒ G 2\nH(A) = 1",
        "S,A,1.5,road\nA,> G,2,lane\nA,1",
    ],
)
def test_signs_and_other_columns_are_never_read_as_nodes(text):
    assert read_graph(text, "S", "G") == read_graph("S A 1.5\nA > G 2\nA 1", "S", "G")


def test_skipped_titles_and_columns_are_among_the_warnings():
    graph = read_graph('Exercise 3\nfrom,to,cost,note\nS,"New Town, East",1,road', "S", "S")
    assert graph.edges[0].target == "New Town, East"
    warnings = " ".join(report(graph, "a").warnings)
    assert "'Exercise 3' was skipped" in warnings
    assert "'road' is in no column" in warnings


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("S New Town 1\nS G 5", "Line 1: write A B cost"),
        ("Old Town New Town 1\nNew Town,G,5", "Line 1: write A B cost"),
        ("S G 1 road\nS G 5", "Line 1: write A B cost"),
        ("S,G,1,5\nS,G,5", "Line 1: write A B cost"),
        ("S;A;1,5\nA;G;1.200", "Line 2.*could be 1200 or 1,2;"),
        ("1,2,1\n2,3,\n1,3,9", "Line 2: the cost is missing"),
        ("S G = 1\nS h = 3", "Line 2.*a heuristic or an edge to 'h'"),
        ("1,S,A,1\nA,G,2", "Line 1: write A B cost"),
        ("from,to,cost\n1,2,\n1,3,5", "Line 2: the cost is missing"),
        ("from,to,cost\nS,A,4\nA,G,", "Line 3: the cost is missing\\.$"),
        ("S A 4\nA > G", "Line 2: the cost is missing\\.$"),
        ("S A 4\nA G", "Line 2: the cost is missing, or else the heuristic"),
        ("S: A 1, G 5\nA: G 1", "Line 1"),
        ("S A 1\nA G > 2", "Line 2.*out of place"),
    ],
)
def test_a_line_that_could_be_an_edge_is_never_guessed_at(text, words):
    with pytest.raises(InvalidTextError, match=words):
        read_graph(text, "S", "G")


def test_an_accent_saved_apart_from_its_letter_names_the_same_node():
    assert find_path(read_graph("S Caf\u00e9 1\nCafe\u0301 G 2", "S", "G")).cost == 3


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ('"Room #1",S,1\nS,G,3 # far', "Room #1"),
        ("Room #1,S,1\nS,G,3#far", "Room #1"),
        ("Cluj-Napoca S 1\nS G 3\nCluj-Napoca 4", "Cluj-Napoca"),
        ("h S = 1\nG h = 3", "h"),
    ],
)
def test_a_name_may_look_like_a_comment_a_link_or_a_heuristic(text, name):
    graph = read_graph(text, "S", "G")
    assert (set(graph.exits), len(graph.edges), graph.notes) == ({name, "S", "G"}, 2, ())


def test_a_doubtful_edge_or_heuristic_is_named():
    found = report(read_graph("Homework week 3\n1,2,1\n2,3,1\n2,0,", "1", "2"), "a")
    assert "in 1 step," in found.verdict
    heuristic, edge = found.warnings
    assert "'2,0,' was read as a heuristic" in heuristic
    assert "'Homework week 3' was read as an edge, but is connected to nothing else" in edge
