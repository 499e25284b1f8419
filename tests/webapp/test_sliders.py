"""Changing an opponent's weights in mid-game, and what the page is told that the change did."""

import queue

import pytest

from search import Board, Engine, Info
from tests.support.server import PATIENCE, Client
from webapp.engines import reweighed
from webapp.play import rules
from webapp.play.reconsidering import verdict
from webapp.play.setup import FIRST_LEVEL, read_query
from webapp.play.state import GameState

CENTERS = {"connect-four": "center", "checkers": "center_men", "tic-tac-toe": "center"}
LIKES_THE_CENTER = 'side=second&weights={"center":6}'


class Tab(Client):
    def __init__(self, *arguments, **keywords):
        super().__init__(*arguments, **keywords)
        self.answers = queue.Queue()
        self.socket.on("reconsidered", self.answers.put)

    def weigh(self, seat=0, **weights):
        assert self.ask("weigh", seat=seat, weights=weights) == {}
        self.until(lambda it: it["sliders"][seat]["values"].items() >= weights.items())

    def reconsidered(self, question=1):
        assert self.ask("reconsider", seat=0, ply=len(self.moves), question=question) == {}
        heard = self.answers.get(timeout=PATIENCE)
        assert heard["question"] == question
        return heard["answer"]


@pytest.mark.parametrize("game", ["connect-four", "checkers"])
def test_disliking_the_center_changes_the_first_levels_answer_to_any_first_move(game):
    engine = Engine(level=FIRST_LEVEL, seed=0)
    edited = reweighed(engine, game, {CENTERS[game]: -6})
    for move in Board(game).legal_moves():
        then, now = (it.choose(Board(game).play(move)) for it in (engine, edited))
        # The ties do not depend on the seed, so this holds whichever of them a seed picks.
        assert {then.move, *then.ties}.isdisjoint({now.move, *now.ties}), move


@pytest.mark.parametrize("game", CENTERS)
def test_each_level_shows_the_center_and_the_weights_that_it_uses(server, game):
    with Client(server, game, "level=1") as tab:
        for level in range(1, 11):
            assert tab.ask("configure", query=f"level={level}") == {}
            tab.until(lambda it, level=level: it["engines"][1]["level"] == str(level))
            person, engine = tab.state["sliders"]
            assert (person, engine["changed"], len(engine["sliders"])) == (None, [], 3)
            assert engine["sliders"][0]["name"] == CENTERS[game]
            assert engine["values"] == Engine(level=level).weights(game).values


def test_a_sliders_far_end_outweighs_the_learned_weights_that_also_like_the_center(server):
    with Client(server, query="algorithm=alphabeta&depth=9") as tab:
        shown = tab.state["sliders"][1]
    assert shown["is_learned"]
    engine, board = Engine(algorithm="alphabeta", depth=9), Board("connect-four", "4")
    edited = reweighed(engine, "connect-four", {"center": -shown["sliders"][0]["reach"]})
    assert engine.choose(board).move == "4" != edited.choose(board).move


@pytest.mark.parametrize("query", ["side=both", "algorithm=mcts", "algorithm=random"])
def test_there_are_no_sliders_where_no_weights_are_at_work(server, query):
    with Client(server, query=query) as tab:
        assert tab.state["sliders"] == [None, None]
        assert "not go by weights" in tab.ask("weigh", seat=1, weights={"center": 1})["error"]


@pytest.mark.parametrize("limit", ["depth=1&time=5", "level=1"])
def test_the_last_search_is_repeated_with_the_new_weights_and_can_be_answered_again(server, limit):
    with Tab(server, query=f"{LIKES_THE_CENTER}&{limit}") as tab:
        tab.until_ply(1)
        assert tab.reconsidered() is None
        tab.weigh(center=20)
        assert tab.reconsidered()["words"] == "With center at 20 it would still have played 4."
        tab.weigh(center=-6)
        answer = tab.reconsidered()
        assert (answer["used"], answer["may_differ"]) == ("center at 6", True)
        assert tab.ask("answer_again", revision=tab.state["revision"]) == {}
        tab.until_ply(0)
        tab.until_ply(1)
        assert answer["words"] == f"With center at −6 it would have played {tab.moves[0]}, not 4."
        assert tab.reconsidered() is None


def test_a_proof_and_another_search_are_not_put_down_to_the_weights(server):
    with Tab(server, query=f"{LIKES_THE_CENTER}&depth=3&moves=4455") as tab:
        tab.until_ply(5)
        tab.weigh(center=-6)
        assert "had proved the result" in tab.reconsidered()["words"]
        assert tab.ask("configure", query="side=second&depth=2") == {}
        assert "with its old settings" in tab.reconsidered()["words"]


def test_a_long_repeat_holds_up_no_event_and_ends_with_the_next_question(server):
    with Tab(server, query=f"{LIKES_THE_CENTER}&algorithm=minimax&time=0.3") as tab:
        tab.until_ply(1)
        tab.weigh(center=-6)
        assert tab.ask("reconsider", seat=0, ply=1, question=1) == {}
        tab.weigh(center=6)
        assert tab.reconsidered(question=2) is None


def test_the_seeds_pick_among_ties_is_not_called_a_change_of_mind():
    then = Info(move="4", pv=["4"])
    assert "only on a tie" in verdict(then, Info(move="1", pv=["1"], ties=["4"]))
    assert "4, on a tie" in verdict(then, Info(move="4", pv=["4"], ties=["1"]))
    assert "played 1, not 4" in verdict(then, Info(move="1", pv=["1"], ties=["7"]))


def test_an_edit_is_stored_and_reaches_a_second_tab_and_one_engine_alone(server):
    with Tab(server, query="side=none&level=2&moves=44") as tab:
        assert tab.ask("pause", paused=True) == {}
        with Client(server, game_id=tab.id, query="") as other:
            tab.weigh(seat=1, middle_rows=700)
            state = other.until(lambda it: it["sliders"][1]["changed"])
    assert state["players"] == ["Level 2", "Level 2 · edited"]
    assert (
        state["sliders"][1]["sliders"][-1].items() >= {"name": "middle_rows", "reach": 1000}.items()
    )
    with Client(server, game_id=tab.id, query="") as again:
        assert again.state["sliders"] == state["sliders"]


@pytest.mark.parametrize(("has_moved_so", "level"), [(True, None), (False, 2)])
def test_a_level_is_credited_only_if_it_made_every_move_with_its_own_weights(has_moved_so, level):
    state = rules.play(GameState(*read_query("connect-four", "level=2", lambda _: [])), "4")
    state = rules.weigh(state, 0, of=1, changes={"center": -6})
    if has_moved_so:
        state = rules.play(rules.play(state, "1"), "4")
    state = rules.play(rules.reset_weights(state, 0, of=1), "4")
    assert state.to_stored("0" * 12).play["level"] == level


@pytest.mark.parametrize(
    ("weights", "words"), [({"centre": 1}, "no feature"), ({"center": 1e9}, "must be from")]
)
def test_a_bad_weight_is_explained(server, weights, words):
    with Client(server, query="level=2") as tab:
        assert words in tab.ask("weigh", seat=1, weights=weights)["error"]
        assert (
            "opponent's last move"
            in tab.ask("answer_again", revision=tab.state["revision"])["error"]
        )
