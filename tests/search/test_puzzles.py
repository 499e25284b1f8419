"""Puzzles are sound, tries are judged fairly, and the next puzzle fits the person."""

from dataclasses import replace

import pytest

from search import Board, Engine
from search.coach.puzzles.attempt import PuzzleAttempt
from search.coach.puzzles.course import Achievement, next_puzzle
from search.coach.puzzles.mistake import MistakeGoal
from search.coach.puzzles.puzzle import HARDEST, GamePuzzle, maker_of, stock
from search.coach.review import grade
from search.coach.sentences import words
from search.core.catalog import find_game
from tests.support.command import plyglass, refusal

GAMES = ["connect-four", "checkers"]
FIRST_POSITION = "W:WK23,K32:B12,K24"


def judged(goal, board, line, move):
    """The feedback, with its reason in words."""
    found = goal.judge(board, line, move, Engine.choose)
    return found._replace(reason=found.reason and words(found.reason, board.game))


def tried(game, position, played, line, move, theme=""):
    goal = maker_of(find_game(game)).goal(GamePuzzle(position, [], theme, 1))
    board = Board.replay(game, position, played.split())
    return judged(goal, board, line.split(), move)


def lead(board, seat):
    letters = "".join(board.grid).lower()
    return letters.count("xo"[seat]) - letters.count("ox"[seat])


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_a_seed_gives_the_same_puzzles_and_another_gives_others(name):
    def made(seed, count):
        return plyglass("puzzles", name, "--count", count, "--seed", seed, "--json").records

    three = made(5, 3)
    assert [list(it) for it in three] == [
        ["position", "solution", "theme", "difficulty", "idea"]
    ] * 3
    assert made(5, 1) == three[:1] != made(6, 1)
    for it in three:
        engine = Engine(algorithm="best", nodes=1_000_000, lines=2)
        best, second = engine.choose(Board(name, it["position"])).candidates[:2]
        assert best.move == it["solution"][0]
        assert best.chance > 0.8 > second.chance


def test_a_game_without_puzzles_names_those_that_have_them():
    assert "no puzzles. There are puzzles for Connect Four and" in refusal("puzzles", "tic-tac-toe")
    assert "--count" in refusal("puzzles", "checkers", "--count", 0)
    assert "stacked threats" in refusal("puzzles", "connect-four", "--idea", "stacked")
    assert "by idea" in refusal("puzzles", "checkers", "--idea", "ending")


@pytest.mark.parametrize("name", GAMES)
def test_every_solution_in_stock_wins_the_game_or_a_piece(name):
    puzzles = stock(find_game(name)).values()
    assert {it.difficulty for it in puzzles} == set(range(1, HARDEST + 1))
    assert len({Board(name, it.position).key for it in puzzles}) == len(puzzles) >= 300
    for it in puzzles:
        start, end = Board(name, it.position), Board.replay(name, it.position, it.solution)
        assert end.turn != start.turn
        if "shot" in it.theme:
            assert lead(end, start.turn) > lead(start, start.turn) == 0
        else:
            assert end.outcome.winner == start.turn


def test_the_stock_has_every_kind():
    wins, checkers = ({it.theme for it in stock(find_game(name)).values()} for name in GAMES)
    assert wins == {f"win in {it}" for it in range(2, 9)}
    assert checkers >= {"two-for-one shot", "three-for-two shot", "ending", "First Position"}


def test_a_win_as_quick_is_right_and_is_resisted():
    # Red has 4 and 5 on the bottom row, so 3 and 6 each make a three with both ends open.
    feedback = tried("connect-four", "4455", "", "3 2 6", "6")
    assert feedback.kind == "right"
    assert list(feedback.line) in (["6", "3", "7"], ["6", "7", "3"])
    assert tried("connect-four", "4455", "3 3", "2", "6") == ("right", ["6"], None)


def test_a_slower_win_is_not_a_miss():
    feedback = tried("connect-four", "4455", "3 3", "2", "4")
    assert (feedback.kind, feedback.reason) == (
        "inferior",
        "That wins too, in 2 moves. Win in 1 move",
    )


def test_a_wrong_try_gets_the_line_that_beats_it():
    # Both sides have three in a column, and Red plays elsewhere.
    feedback = tried("connect-four", "121212", "", "1", "7")
    assert feedback == ("wrong", ["7", "2"], "Yellow answers with column 2, and wins at once")


def test_an_ending_takes_any_move_that_keeps_the_win_and_no_other():
    slower = tried("checkers", FIRST_POSITION, "23-18 24-28", "18-15", "32-27", "First Position")
    end = Board.replay("checkers", FIRST_POSITION, ["23-18", "24-28", *slower.line])
    assert (slower.kind, len(slower.line), end.outcome.winner) == ("right", 61, 1)
    drawn = tried("checkers", FIRST_POSITION, "", "23-18", "32-28", "First Position")
    assert (drawn.kind, len(drawn.line)) == ("wrong", 6)
    assert drawn.reason.endswith("holds the draw")


def test_the_wrong_sacrifice_is_shown_to_lose_a_piece():
    position, line = "W:W10,21,27,28,32:B11,12,13,18,20", "27-24 20x27 32x23x14"
    feedback = tried("checkers", position, "", line, "21-17", "two-for-one shot")
    reason = "Black answers with 13x22, and White is one piece down"
    assert feedback == ("wrong", ["21-17", "13x22"], reason)


def test_a_quiet_move_in_place_of_a_shot_wins_nothing():
    position = "W:W10,21,27,28,32:B11,12,13,18,20"
    quiet = tried("checkers", position, "", "27-24 20x27 32x23x14", "10-6", "two-for-one shot")
    assert (quiet.kind, quiet.reason[-21:]) == ("wrong", "White has won nothing")


def test_a_later_move_as_good_is_followed_until_material_is_won():
    position = "B:W18,20,21,23,24,26,28,29,31:B2,3,4,5,8,9,11,12,14"
    rest = "11-16 20x11 8x15x22 26x17 9x18x27"
    feedback = tried("checkers", position, "14-17 21x14", rest, "11-15", "shot for four or more")
    end = Board.replay("checkers", position, ["14-17", "21x14", *feedback.line])
    assert (feedback.kind, end.turn) == ("right", 1)
    assert lead(end, 0) > 0


def repeated_mistake(position, move):
    board = Board("connect-four", position)
    flagged = grade(board, move)
    return flagged, judged(MistakeGoal(flagged), board, [flagged.best], move)


def test_a_mistake_made_again_does_not_give_the_answer_away():
    flagged, feedback = repeated_mistake("45414454545516623363", "5")
    assert words(flagged.reason, find_game("connect-four")) == "Misses a win at once, with column 6"
    answer = f"Yellow answers with column {feedback.line[1]}"
    assert feedback.reason == f"{answer}, and Red has let a better move go"


def test_a_mistakes_refutation_goes_as_far_as_its_words():
    position = "775441574624332222772366"
    _, feedback = repeated_mistake(position, "4")
    assert (
        feedback.reason == "Allows Yellow's slow win on row 4 of column 1, starting with column 6"
    )
    assert Board.replay("connect-four", position, feedback.line).outcome.winner == 1
    assert len(feedback.line) > 8


def course(results):
    """The puzzles that are set, of 5 for each difficulty, if the rounds end as `results` say."""
    offered = {f"{level}{copy}": level for level in range(1, 11) for copy in "abcde"}
    attempts, given = {}, []
    for time, result in enumerate(results, 1):
        given.append(name := next_puzzle(offered, attempts))
        old = attempts.get(name)
        begun = old.in_round(old.round + 1, ["1"]) if old else PuzzleAttempt(["1"], began=time)
        attempts[name] = replace(begun, plies=1, is_missed=result == "-", updated=time)
    return given, Achievement.of(attempts.values())


def test_puzzles_get_harder_as_they_are_solved_and_easier_when_missed():
    assert course("++++-+") == (["1a", "1b", "2a", "2b", "3a", "2c"], (5, 1, 2))


def test_a_missed_puzzle_comes_back_after_three_others_until_it_is_solved():
    given, achievement = course("-+++-+++++++++")
    assert [at for at, it in enumerate(given) if it == "1a"] == [0, 4, 8]
    assert (achievement.solved, achievement.missed) == (12, 0)


def test_missed_puzzles_never_shut_out_the_new_ones():
    given, _ = course("-" * 24)
    is_new = [it not in given[:at] for at, it in enumerate(given)]
    assert is_new == [True] * 4 + [False, True] * 10


def test_a_skipped_puzzle_waits_until_there_is_no_new_one():
    attempts = {"a": PuzzleAttempt(["1"], is_skipped=True)}
    assert next_puzzle({"a": 1, "b": 9}, attempts) == "b"
    assert next_puzzle({"a": 1}, attempts) == "a"


def test_an_unfinished_puzzle_is_taken_up_again_and_solved_ones_run_out():
    offered = {"a": 1, "b": 9}
    assert next_puzzle(offered, {"b": PuzzleAttempt(["1", "2", "3"], plies=2)}) == "b"
    assert next_puzzle(offered, dict.fromkeys(offered, PuzzleAttempt(["1"], plies=1))) is None
