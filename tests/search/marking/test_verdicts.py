import re

import pytest

from search import Board
from search.usercode.marking.trial import GameNode, MadeUp
from tests.support.data import PROJECT
from tests.support.solutions import NEGAMAX, RIGHT, WITH_A_TABLE, WRONG, edited, negamax, pair

KALAH = str(PROJECT / "examples" / "kalah.py")
ALWAYS_NEGATES = negamax("child.turn == board.turn", "False")


def plain_value(board, depth, number):
    if depth == 0 or board.outcome:
        return MadeUp(number)(GameNode(board))
    children = map(board.play, board.legal_moves())
    return max(
        plain_value(it, depth - 1, number) * (1 if it.turn == board.turn else -1) for it in children
    )


@pytest.mark.parametrize("name", RIGHT)
@pytest.mark.slow
def test_a_right_alphabeta_passes_however_it_is_written(verdict, name):
    finding = verdict(RIGHT[name], "connect-four" if name == "with a table" else KALAH)
    assert finding.passed, finding.message


@pytest.mark.parametrize("name", WRONG)
@pytest.mark.slow
def test_a_bug_fails_and_is_named(verdict, name):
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
def test_a_bug_in_minimax_is_named(verdict, source, words):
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
@pytest.mark.slow
def test_taking_turns_to_alternate_is_wrong_only_in_a_game_with_extra_turns(verdict, source):
    assert verdict(source, "tic-tac-toe").passed
    assert "extra turns" in verdict(source, KALAH, step=1).message


@pytest.mark.slow
def test_a_bug_is_named_beside_the_mistake_about_extra_turns(verdict):
    source = edited(ALWAYS_NEGATES, "best = -math.inf", "best = 0")
    assert re.search("extra turns.* starts at 0", verdict(source, KALAH).message)


@pytest.mark.slow
def test_a_key_without_the_side_to_move_fails_in_a_game_with_extra_turns(verdict):
    source = edited(WITH_A_TABLE, "board.state, depth\n", "board.state[0], depth\n")
    assert "leaves out the side" in verdict(source, KALAH, "minimax", step=50).message


def test_the_position_shown_is_tiny_and_the_function_is_wrong_there(verdict):
    finding = verdict(WRONG["best from 0"][0])
    position, depth, number = finding.case
    value = plain_value(Board("connect-four", position), depth, number)
    assert (depth, value < 0, len(finding.leaves) <= 2) == (1, True, True)
    assert f"it returned 0, but the value is −{-value:g}." in finding.message


def test_the_line_of_a_bug_is_named_when_its_spelling_shows_it(verdict):
    source = WRONG["window not swapped"][0]
    line = int(re.search(r"See line (\d+)\.", verdict(source).message)[1])
    assert "-alpha, -beta" in source.splitlines()[line - 1]


SHARED_WINDOW = pair(
    *("    me = board.turn", "    me, alpha, beta = board.turn, -999999, 999999"),
    *(", alpha, beta)", ")"),
    *("depth, -999999, 999999", "depth"),
    *("        v = -999999", "        nonlocal alpha\n        v = -999999"),
    *("        v = 999999", "        nonlocal beta\n        v = 999999"),
)
SHARED_BEST = negamax("beta=math.inf):\n", "beta=math.inf):\n    global best\n")
BEST_IN_A_LIST = negamax("best", "best[0]", "import math", "import math\nbest = [0]")


@pytest.mark.parametrize(
    ("source", "names", "line"),
    [
        (SHARED_WINDOW, "alpha and beta", "alpha = max(alpha, v)"),
        (SHARED_BEST, "best", "best = -math.inf"),
        (BEST_IN_A_LIST, "best[0]", "best[0] = -math.inf"),
    ],
    ids=["nonlocal", "global", "in a list"],
)
def test_variables_that_all_calls_share_are_named(verdict, source, names, line):
    message = verdict(source).message
    assert f"all its calls share {names}, " in message
    assert source.splitlines()[int(re.search(r"See line (\d+)", message)[1]) - 1].strip() == line


def test_a_counter_and_a_note_of_the_best_move_are_not_blamed_for_another_bug(verdict):
    source = negamax(
        *("import math", "import math\nnodes, top, chosen = 0, 0, None"),
        *("beta=math.inf):\n", "beta=math.inf):\n    global nodes, top, chosen\n    nodes += 1\n"),
        "        best = max(best, score)",
        "        if depth == 4 and score > top:\n            top, chosen = score, move\n"
        "        best = max(best, score)",
        *("best = -math.inf", "best = 0"),
    )
    assert "starts at 0" in verdict(source).message


def test_a_bug_that_is_none_of_the_usual_ones_gets_no_guess(verdict):
    finding = verdict(negamax("if alpha >= beta", "if alpha >= beta or score == 1"))
    assert not finding.passed
    assert "looks as if" not in finding.message
