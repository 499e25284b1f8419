"""A puzzle's idea is the point of it, and each introduction's picture shows what its words say."""

import hashlib
import json
import re
from dataclasses import astuple
from itertools import accumulate

import pytest

from search import Board, Engine, solve
from search.coach.marks import MARKS
from search.coach.puzzles.puzzle import maker_of, stock
from search.coach.sentences import words
from search.core.catalog import find_game
from search.games.connect_four.coach.ideas import idea_of
from tests.support.command import plyglass
from tests.support.puzzles import threats_on

NAME = "connect-four"
GAME, CHECKERS = find_game(NAME), find_game("checkers")
FORK, STACK = "two threats at once", "stacked threats"
COLUMN, PARITY = "forcing a column", "odd and even"


def landing(board, move):
    column = int(move)
    return column, 1 + sum(row[column - 1] != "." for row in board.grid)


def open_threats(board, seat):
    return {it for it in threats_on(board, seat) if landing(board, it[0]) == it}


def check_fork(boards, cells, seat):
    assert len(open_threats(boards[-3], seat)) > 1


def check_stack(boards, cells, seat):
    (column, row), upper = cells[-2:]
    assert upper == (column, row + 1)
    assert set(cells[-2:]) <= threats_on(boards[-3], seat)


def check_column(boards, cells, seat):
    column, row = cells[1]
    assert open_threats(boards[1], seat) == {cells[1]}
    assert (column, row + 1) in cells[2:-1:2]


def check_parity(boards, cells, seat):
    column, row = cells[-1]
    assert cells[-1] in threats_on(boards[1], seat) - threats_on(boards[0], seat)
    assert (row % 2, cells[-2]) == (1 - seat, (column, row - 1))
    assert not open_threats(boards[1], seat) | open_threats(boards[-3], seat)
    assert all(open_threats(boards[-3].play(it), seat) for it in boards[-3].legal_moves())
    assert len(cells) <= 13


CHECKS = {FORK: check_fork, STACK: check_stack, COLUMN: check_column, PARITY: check_parity}


def check(idea, position, line):
    boards = list(accumulate(line, Board.play, initial=Board(NAME, position)))
    assert boards[-1].outcome.winner == boards[0].turn
    CHECKS[idea](boards, list(map(landing, boards, line)), boards[0].turn)


@pytest.mark.parametrize("idea", CHECKS)
def test_each_idea_has_a_stock_of_puzzles_that_are_won_by_it(idea):
    puzzles = [it for it in stock(GAME).values() if it.idea == idea]
    assert len(puzzles) >= 40
    for it in puzzles:
        check(idea, it.position, it.solution)


def test_the_ideas_in_stock_are_those_that_the_rules_give():
    for it in stock(GAME).values():
        assert idea_of(Board(NAME, it.position), it.solution) == it.idea


def test_the_released_puzzles_keep_their_ids_themes_and_solutions():
    released = json.dumps([astuple(it)[:4] for it in stock(GAME).values()][:300])
    assert hashlib.sha256(released.encode()).hexdigest()[:16] == "09f43b7620f19393"


def test_the_command_makes_puzzles_of_one_idea():
    line = plyglass("puzzles", NAME, "--idea", STACK, "--count", 1, "--seed", 1).out
    position, solution = re.match(
        rf"(\d+)  win in \d, {STACK}, difficulty \d+: (.*)", line
    ).groups()
    check(STACK, position, solution.split())


def test_a_threat_on_the_wrong_row_is_named_as_such():
    puzzle = next(
        it for it in stock(GAME).values() if it.position == "4444441156763255552726662225"
    )
    board = Board(NAME, puzzle.position)
    feedback = maker_of(GAME).goal(puzzle).judge(board, puzzle.solution, "3", Engine.choose)
    assert threats_on(board.play("3"), 0) - threats_on(board, 0) == {(1, 4)}
    assert words(feedback.reason, GAME).startswith(
        "That threat is on row 4, and even rows favor Yellow. Yellow answers with column "
    )


@pytest.mark.parametrize(
    ("idea", "winner", "threats", "said"),
    [
        (FORK, "Red", {(2, 1), (6, 1)}, "threats in columns 2 and 6"),
        (STACK, "Red", {(3, 3), (3, 4)}, "threats on rows 3 and 4 of column 3"),
        (COLUMN, "Yellow", {(5, 2)}, "forces Red to block in column 5"),
        (PARITY, "Red", {(2, 5)}, "a threat on row 5 of column 2"),
    ],
)
def test_a_picture_has_just_the_threats_that_its_words_name(idea, winner, threats, said):
    it = maker_of(GAME).INTRODUCTIONS[idea]
    picture, seat = Board.replay(NAME, it.position, it.played), GAME.players.index(winner)
    assert it.example.startswith(winner)
    assert said in it.example
    assert (threats_on(picture, seat), threats_on(picture, 1 - seat)) == (threats, set())
    assert solve(picture, book=False) < 0
    check(idea, it.position, [*it.played, *it.line])
    if idea == COLUMN:
        check(FORK, it.position, [*it.played, *it.line])
    assert Board(NAME, it.position).key not in {
        Board(NAME, each.position).key for each in stock(GAME).values() if each.idea
    }


def test_odd_rows_are_marked_as_reds_and_even_rows_as_yellows():
    red, yellow = ({(cell + 6) // 7 for cell in it} for it in MARKS.of(GAME).favored)
    assert (red, yellow) == ({1, 3, 5}, {2, 4, 6})


@pytest.mark.parametrize(
    ("theme", "gave", "took"),
    [
        ("two-for-one shot", 1, 2),
        ("three-for-one shot", 1, 3),
        ("three-for-two shot", 2, 3),
        ("shot for four or more", 2, 4),
        ("ending", 0, 2),
    ],
)
def test_a_checkers_example_goes_as_its_words_say(theme, gave, took):
    it = maker_of(CHECKERS).INTRODUCTIONS[theme]
    boards = list(accumulate(it.line, Board.play, initial=Board("checkers", it.position)))
    before, after = ("".join(boards[ply].grid).lower() for ply in (0, -1))
    assert [before.count(side) - after.count(side) for side in "xo"] == [gave, took]
    assert it.line[0] in it.example
    if theme == "ending":
        found = Engine(algorithm="best", lines=8, nodes=10_000).choose(boards[0]).candidates
        assert [each.move for each in found if each.proven not in ("draw", "loss")] == ["23-18"]
    else:
        assert [len(each.legal_moves()) for each in boards[1:-1:2]] == [1] * (len(it.line) // 2)
