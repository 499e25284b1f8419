"""A finished search can be run again from its recipe."""

import json
from dataclasses import replace

import pytest

from search import Board, Engine, Weights
from search.engine.recipe import SearchRecipe, UnrepeatableError
from tests.support.algorithms import SEARCHES
from tests.support.boards import random_game
from tests.support.server import wait_until

BOARDS = {
    "connect-four": Board("connect-four", "444445555332"),
    "checkers": random_game("checkers", 3)[4],
}
both_games = pytest.mark.parametrize("board", BOARDS.values(), ids=list(BOARDS))


def is_late(info):
    return info.final or info.solver_range


def figures(search):
    """The last few nodes of a stopped search are on its way out, where the table is not asked."""
    return [
        replace(it, seconds=0, **{"table_hits": 0, "table_cuts": 0} if is_late(it) else {})
        for it in (search.result(), *search.depths())
    ]


def stored_recipe(search, board):
    return SearchRecipe.from_json(
        json.loads(json.dumps(SearchRecipe.of(search).to_json())), board.game.name
    )


def repeat(search, board):
    again = stored_recipe(search, board).engine().start(board, most_mib=64)
    assert figures(again) == figures(search)
    for row in search.depths():
        assert row.solver_range or again.tree(row.depth) == search.tree(row.depth)
    return again


@both_games
@pytest.mark.parametrize("level", range(1, 11))
def test_a_level_is_repeated(board, level):
    search = Engine(level=level).start(board)
    again = repeat(search, board)
    assert (again.tree(), again.result().table_hits) == (search.tree(), search.result().table_hits)


@both_games
@pytest.mark.parametrize("algorithm", SEARCHES)
@pytest.mark.parametrize("limit", [{"nodes": 30_000}, {"time": 0.03}, {"time": 1e-6}], ids=str)
@pytest.mark.slow
def test_each_algorithm_is_repeated_whatever_ended_it(board, algorithm, limit):
    repeat(Engine(algorithm=algorithm, **limit).start(board, most_mib=32), board)


@both_games
@pytest.mark.parametrize("algorithm", SEARCHES)
@pytest.mark.slow
def test_a_search_that_was_stopped_in_a_shrunken_table_is_repeated(board, algorithm):
    search = Engine(algorithm=algorithm, time=600).start(board, most_mib=1)
    wait_until(lambda: search.done() or search.snapshot().nodes > 200_000)
    search.stop()
    repeat(search, board)


@pytest.mark.parametrize("limit", [{"time": 0.05}, {"nodes": 200_000}], ids=str)
def test_a_solver_that_gave_up_gives_up_again(limit):
    board = Board("connect-four", "44")
    search = Engine(algorithm="best", book=False, **limit).start(board)
    assert search.result().source == "search"
    repeat(search, board)


def test_a_search_that_was_stopped_just_short_of_a_depth_does_not_reach_it_when_repeated():
    board = Board("checkers", "W:W21,22,23,25,27,28,29,31,32:B1,2,3,4,5,7,8,10,12,18")
    engine = Engine(algorithm="pvs", depth=8)
    whole = engine.start(board)
    recipe = replace(SearchRecipe.of(whole), depth=7)
    assert recipe.engine().choose(board).candidates == whole.depths()[6].candidates


def test_an_answer_from_the_endgame_tables_is_repeated():
    board = Board("checkers", "B:WK32:BK1,K2")
    search = Engine(level=10).start(board)
    assert repeat(search, board).result().source == "table"


def test_the_recipe_holds_the_weights_themselves():
    board, weights = BOARDS["checkers"], Weights.of("checkers", {"men": -3.5}, "Giveaway")
    search = Engine(depth=5, weights=weights).start(board)
    assert stored_recipe(search, board).weights == weights
    repeat(search, board)


def test_the_unfinished_depth_can_be_left_out():
    board = BOARDS["checkers"]
    search = Engine(algorithm="pvs", nodes=50_000).start(board)
    recipe = SearchRecipe.of(search)
    again = recipe.engine(last_depth=recipe.depth).choose(board)
    last = search.depths()[-1]
    assert (again.candidates, again.nodes) == (last.candidates, last.nodes)
    assert again.nodes < 50_000


def test_a_search_that_shared_its_table_says_that_it_cannot_be_repeated():
    board, engine = BOARDS["checkers"], Engine(algorithm="pvs", nodes=5000)
    engine.choose(board.previous)
    for each in (engine, Engine(algorithm="pvs", nodes=5000, threads=2)):
        with pytest.raises(UnrepeatableError):
            SearchRecipe.of(each.start(board)).engine()
