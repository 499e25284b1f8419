"""What is said of a flagged move is true, by rules that share no code with the engine's."""

import random

import pytest

from search import Board, Engine
from search.coach.review import SEARCH, judge
from search.coach.sentences import MistakeReason, words
from search.core.catalog import GAMES
from tests.search.test_reasons import plain_twin
from tests.support.boards import follow
from tests.support.claims.mistakes import CheckersMistakes, ConnectFourMistakes, TicTacToeMistakes

CLAIMS = {
    "connect-four": ConnectFourMistakes,
    "checkers": CheckersMistakes,
    "tic-tac-toe": TicTacToeMistakes,
}
BY_EYE = {
    "connect-four": [
        (
            "6455443155123223",
            "1",
            "Leaves Yellow's three on a diagonal unblocked, so column 4 wins at once",
        ),
        ("3334677234331442", "5", "Plays under Yellow's winning cell in column 5"),
        (
            "4135713433372114",
            "2",
            "Gives up its own threat on row 3 of column 2, by playing under it",
        ),
        (
            "47113256412435211",
            "5",
            "Allows Red's win by two threats at once, starting with column 2",
        ),
        (
            "12432275554344753",
            "7",
            "Allows Red's win by stacked threats in column 6, starting with column 3",
        ),
        ("2434666172413433", "1", "Allows a winning run of two threats, starting with column 2"),
        (
            "42464422144155371",
            "2",
            "Misses Yellow's slow win on row 4 of column 3, starting with column 5",
        ),
        (
            "4246442214415537",
            "7",
            "Turns Red's forced win into a loss; column 5 keeps the win,"
            " and makes a threat for later, on row 4 of column 6",
        ),
        ("45414454545516623363", "5", "Misses a win at once, with column 6"),
    ],
    "tic-tac-toe": [
        ("7", "6", "Lets X force a win within 3 moves, starting with cell 1"),
        ("785", "9", "Lets X win at once, with cell 3"),
        ("195", "6", "Allows X's win by two threats at once, starting with cell 3"),
    ],
    "checkers": [
        ("", "11-15 23-19 12-16", "Gives away the man on 16 to the jump 19x12"),
        (
            "W:W9,23,27,28,29,30,31,32:B2,3,4,5,11,12,16,21",
            "9-6",
            "Gives away the man on 6 to the jump 2x9; after 29-25, what is lost can be won back",
        ),
        ("B:W18,22,K23:BK21", "21-17", "Lets White win at once, with 22x13"),
        ("B:WK8,K15,K22:BK7,23,K24", "7-3", "Allows a two-for-one shot, starting with 15-18"),
        ("B:WK7,K17,K26:BK9,10,K20", "9-14", "Misses a two-for-one shot, starting with 9-13"),
        (
            "B:W10,14,K18:B12,26,27",
            "12-16",
            "Allows the fork 18-23, which attacks two pieces and wins one",
        ),
        (
            "W:W23,25,30:B12,14,15",
            "25-21",
            "Lets Black win a piece in 3 moves, starting with 12-16",
        ),
        ("B:WK32:BK22", "22-26", "Lets White force a win within 5 moves, starting with 32-27"),
        ("W:WK32:BK25", "32-28", "Passes up 32-27, which forces a win within 5 moves"),
    ],
}
SOLVED_QUICKLY_FROM = 18
CHANCES_LET_GO = {
    it for it in MistakeReason if it.name.startswith(("MISSES", "DEEP", "INSTEAD", "TRADING"))
}


def quick_grade(board, move):
    stages = [SEARCH | {"nodes": 20_000}] if board.game.name == "checkers" else None
    return judge(board, move, settings=stages).grade


@pytest.mark.parametrize(
    ("game", "start", "moves", "sentence"), [(game, *it) for game in BY_EYE for it in BY_EYE[game]]
)
def test_a_mistake_is_named_in_the_games_own_terms(game, start, moves, sentence):
    *before, move = moves.split()
    it = quick_grade(follow(Board(game, start), before), move)
    assert words(it.reason, GAMES[game]) == sentence
    CLAIMS[game](follow(plain_twin(game, start), before), it).confirm(it.reason)


@pytest.mark.slow
@pytest.mark.parametrize("game", CLAIMS)
def test_each_flagged_move_of_seeded_games_has_a_true_reason_and_lines_that_can_be_played(game):
    chance, kinds = random.Random(5), set()
    for seed in range(5):
        board, state, engine = Board(game), plain_twin(game), Engine(level=3, seed=seed)
        while not board.outcome and len(board.moves) < 50:
            if game != "connect-four" or len(board.moves) >= SOLVED_QUICKLY_FROM:
                it = quick_grade(board, chance.choice(board.legal_moves()))
                assert bool(it.reason) == bool(it.label)
                if it.reason:
                    kinds.update(CLAIMS[game](state, it).confirm(it.reason))
                    assert (it.line[0], it.better[0]) == (it.move, it.best)
                    assert (it.rests_on == "better") == (it.reason.kind in CHANCES_LET_GO)
                    assert it.is_deep or "too deep" not in words(it.reason, board.game)
                    assert it.is_deep or len(getattr(it, it.rests_on)) <= 10
            move = engine.choose(board).move
            board, state = board.play(move), state.play(move)
    assert len(kinds) >= 3
