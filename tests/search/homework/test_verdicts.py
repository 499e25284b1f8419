import re

import pytest

from search import Board
from search.homework import examining
from search.homework.positions import trials_of
from search.homework.trial import GameNode, MadeUp
from tests.support.data import PROJECT
from tests.support.solutions import NEGAMAX, RIGHT, WRONG, edited, negamax, pair

KALAH = str(PROJECT / "examples" / "kalah.py")
ALWAYS_NEGATES = negamax("child.turn == board.turn", "False")


@pytest.fixture
def verdict(tmp_path, monkeypatch):
    def find(source, game="connect-four", function="alphabeta", step=3):
        """A third of the trials still has every position and every kind of value."""
        monkeypatch.setattr(examining, "trials_of", lambda it: trials_of(it)[::step])
        (tmp_path / "ana.py").write_text(source)
        *_, finding = examining.examine(Board(game), tmp_path / "ana.py", function)
        return finding

    return find


def plain_value(board, depth, number):
    if depth == 0 or board.outcome:
        return MadeUp(number)(GameNode(board))
    children = map(board.play, board.legal_moves())
    return max(
        plain_value(it, depth - 1, number) * (1 if it.turn == board.turn else -1) for it in children
    )


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_alphabeta_passes_however_it_is_written(verdict, name):
    finding = verdict(RIGHT[name], "connect-four" if name == "with a table" else KALAH)
    assert finding.passed, finding.message


def test_a_right_minimax_passes_with_forced_captures(verdict):
    assert verdict(RIGHT["with a table"], "checkers", "minimax").passed


@pytest.mark.parametrize("name", WRONG)
def test_a_slip_fails_and_is_named(verdict, name):
    source, words = WRONG[name]
    finding = verdict(source)
    assert not finding.passed
    assert re.search(words, finding.message), finding.message


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (NEGAMAX.replace("def minimax", "def _").replace("alphabeta", "minimax"), "prunes nothing"),
        (negamax("else -value", "else value"), "not negated"),
        (negamax("best = -math.inf", "best = 0"), "starts at 0"),
    ],
)
def test_a_slip_in_minimax_is_named(verdict, source, words):
    assert words in verdict(source, function="minimax").message


@pytest.mark.parametrize(
    "source",
    [
        ALWAYS_NEGATES,
        negamax("depth - 1, evaluate, alpha, beta", "depth - 1, evaluate, -beta, -alpha"),
        edited(
            pair("value(board, depth, -", "value(board, (top := depth), -"),
            "max_value if board.turn == me",
            "max_value if (top - depth) % 2 == 0",
        ),
    ],
    ids=["always negates", "turns the window", "sides by depth"],
)
def test_taking_turns_to_alternate_is_wrong_only_in_a_game_with_extra_turns(verdict, source):
    assert verdict(source, "tic-tac-toe").passed
    assert "extra turns" in verdict(source, KALAH, step=1).message


def test_a_slip_is_named_beside_the_mistake_about_extra_turns(verdict):
    source = edited(ALWAYS_NEGATES, "best = -math.inf", "best = 0")
    assert re.search("extra turns.* starts at 0", verdict(source, KALAH).message)


def test_the_position_shown_is_tiny_and_the_function_is_wrong_there(verdict):
    finding = verdict(WRONG["best from 0"][0])
    position, depth, number = finding.case
    value = plain_value(Board("connect-four", position), depth, number)
    assert (depth, value < 0, len(finding.leaves) <= 2) == (1, True, True)
    assert f"it returned 0, but the value is −{-value:g}." in finding.message


def test_the_line_of_a_slip_is_named_when_its_spelling_shows_it(verdict):
    source = WRONG["window not swapped"][0]
    line = int(re.search(r"See line (\d+)\.", verdict(source).message)[1])
    assert "-alpha, -beta" in source.splitlines()[line - 1]
