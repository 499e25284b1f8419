"""A user's `Position` class is a game like any other."""

import operator
import os
import pickle
import runpy
from functools import reduce
from pathlib import Path
from types import SimpleNamespace

import pytest

from search import Board, CodeError, Engine, IllegalMoveError, InputError, match, perft
from search.core.catalog import isolating_games
from search.records import read_games, read_moves, write_game
from search.records.record import GameRecord
from tests.support.boards import random_boards, random_game
from tests.support.command import plyglass
from tests.support.data import PROJECT
from tests.support.user_games import OWN

WON = 10**6


def reference(position, depth, evaluate):
    """Minimax for the first player, with no negation, where each move is a ply."""
    if not position.moves():
        return {0: WON + depth, 1: -WON - depth, None: 0}[position.winner()]
    if depth == 0:
        score = evaluate(SimpleNamespace(state=position, turn=position.turn))
        return -score if position.turn else score
    values = [reference(position.play(it), depth - 1, evaluate) for it in position.moves()]
    return min(values) if position.turn else max(values)


def changed(tmp_path, old, new, game="nim"):
    text = Path(OWN[game]).read_text()
    assert old in text
    (path := tmp_path / "mine.py").write_text(text.replace(old, new))
    return str(path)


def test_othello_has_the_published_perft():
    counts = [perft(Board(OWN["othello"]), depth) for depth in range(1, 7)]
    assert counts == [4, 12, 56, 244, 1396, 8200]


def test_othello_has_a_pass_for_a_side_with_no_move():
    board = Board(OWN["othello"], "d3 c3 b3 b2 f5 a3 a1 c1")
    assert board.legal_moves() == ["pass"]
    assert board.play("pass").grid == board.grid


def test_perft_counts_an_extra_turn_as_one_ply():
    assert [perft(Board(OWN["kalah"]), it) for it in range(1, 5)] == [6, 35, 185, 942]


def test_the_connect_example_at_the_usual_size_is_connect_four(tmp_path):
    game = changed(tmp_path, "8, 7, 4", "7, 6, 4", "connect_n")
    for seed in range(20):
        usual = random_game("connect-four", seed)[-1]
        board = Board.replay(game, "", usual.moves)
        assert (board.grid, board.outcome.winner) == (usual.grid, usual.outcome.winner)


def test_a_board_shows_the_users_own_position():
    board = Board(OWN["kalah"]).play(3)
    assert board.state == ((4, 4, 0, 5, 5, 5, 1, 4, 4, 4, 4, 4, 4, 0), 0)
    assert (board.turn, board.moves, board.grid, str(board)) == (0, ["3"], (), str(board.state))
    assert "First to move" in board._repr_svg_()
    assert Board(OWN["nim"]).legal_moves() == Board(OWN["nim"]).state.moves()
    assert pickle.loads(pickle.dumps(board)).state == board.state


@pytest.mark.parametrize("name", ["kalah", "dots", "othello", "circles"])
@pytest.mark.parametrize("algorithm", ["minimax", "alphabeta", "pvs"])
@pytest.mark.slow
def test_a_search_finds_the_value_of_a_plain_minimax(name, algorithm):
    evaluate = runpy.run_path(OWN[name])["evaluate"]
    depth = {"othello": 2, "circles": 9, "dots": 3}.get(name, 4)
    exact = {}
    if algorithm == "pvs":
        if name == "circles":
            depth = 2  # Deeper, its table brings in values from other depths.
        exact = dict.fromkeys(["reductions", "extensions", "pruning"], False)
    boards = [Board(OWN[name])] if name == "circles" else random_boards(OWN[name], 6)
    for board in boards:
        info = Engine(algorithm=algorithm, depth=depth, **exact).choose(board)
        sign = -1 if board.turn else 1
        value = sign * reference(board.state, depth, evaluate)
        if abs(value) >= WON:
            assert info.proven == ("win" if value > 0 else "loss")
            assert info.plies == depth - (abs(value) - WON)
        else:
            assert (info.score or 0) == value
            assert sign * reference(board.play(info.move).state, depth - 1, evaluate) == value
        assert Board.replay(OWN[name], board.position, info.pv).moves == info.pv


@pytest.mark.parametrize("seed", range(6))
def test_monte_carlo_proves_the_right_result_across_extra_turns(seed):
    board = random_game(OWN["dots"], seed)[7]
    value = reference(board.state, 5, None) * (-1 if board.turn else 1)
    search = Engine(algorithm="mcts", rollouts=3000, exploration=100, seed=0).start(board)
    info = search.result()
    assert info.proven == ("win" if value > 0 else "loss" if value < 0 else "draw")
    assert info.plies in (None, 5)
    for branch in search.tree().replies:
        assert {it.move for it in branch.replies} <= set(board.play(branch.move).legal_moves())


@pytest.mark.parametrize(
    "settings",
    [
        {"algorithm": "alphabeta", "depth": 1, "lines": 361},
        {"algorithm": "pvs", "depth": 1},
        {"algorithm": "mcts", "rollouts": 1},
    ],
)
@pytest.mark.slow
def test_a_search_sees_the_last_of_as_many_moves_as_a_go_board_has(tmp_path, settings):
    info = Engine(**settings).choose(Board(changed(tmp_path, "(3, 4, 5)", "(361,)")))
    assert (info.move, info.proven, len(info.candidates)) == ("take 361 from 0", "win", 361)


def test_the_strongest_search_solves_nim():
    info = Engine(algorithm="best", nodes=40_000).choose(Board(OWN["nim"]))
    assert info.proven == "win"
    assert reduce(operator.xor, Board(OWN["nim"]).play(info.move).state.heaps) == 0


def test_a_level_beats_random_moves_with_no_evaluation():
    result = match(OWN["connect_n"], "level=2", "random", games=2, seed=0)
    assert result.wins == 2


def test_the_manuals_game_is_won_by_the_move_that_it_says(tmp_path):
    page = (PROJECT / "docs" / "your-game.md").read_text("utf-8")
    (game := tmp_path / "nim.py").write_text(page.split("```python")[1].split("```")[0])
    run = plyglass("analyze", game, "--algorithm", "pvs", "--depth", 12, "--json")
    assert (run.records[-1]["move"], run.records[-1]["proven"]) == ("a2", "win")


def test_a_game_that_goes_round_in_circles_is_drawn_at_the_limit():
    last = random_game(OWN["circles"], 0)[-1]
    assert (len(last.moves), last.outcome.winner) == (1000, None)
    assert Engine(algorithm="mcts", rollouts=5).choose(Board(OWN["circles"])).chance == 0.5


def test_keys_follow_what_a_position_holds_and_not_its_hash():
    start = Board(OWN["breakthrough"], "a2-a3 e4-e3 b2-b3")
    assert start.key == Board(OWN["breakthrough"], "b2-b3 e4-e3 a2-a3").key
    assert len({start.play(it).key for it in start.legal_moves()}) == len(start.legal_moves())


@pytest.mark.parametrize(
    ("name", "line", "path", "captured"),
    [
        ("othello", "d3", (20,), ()),
        ("breakthrough", "a2-a3 b4-a3", (7, 11), ()),
        ("dots", '0-1 "1-0" 1-2 2-1', (12,), ()),
        ("kalah", "1", (), ()),
    ],
)
def test_a_move_is_matched_to_the_cells_that_it_changes(name, line, path, captured):
    board = Board(OWN[name], line.rpartition(" ")[0])
    notation = board.game.notation
    move = notation.read_move(board.inner, line.rpartition(" ")[2])
    assert notation.route(board.inner, move) == (path, captured)


@pytest.mark.parametrize("name", ["nim", "dots"])
def test_moves_with_spaces_or_like_results_survive_text(name):
    board = random_game(OWN[name], 1)[-2]
    assert Board(OWN[name], board.position).key == board.key
    assert read_moves(OWN[name], "", " ".join(board.moves)).moves == board.moves
    assert read_moves(OWN[name], "", ", ".join(board.moves).upper()).moves == board.moves
    record = GameRecord.of_moves(OWN[name], "", board.moves, "0-1", {"First": "Ana"})
    good, bad = read_games(OWN[name], write_game(record) + "no such move\n")
    assert (good.record.line.moves, good.record.result) == (board.moves, "0-1")
    assert "Line 2" in bad.error


def test_an_illegal_move_never_reaches_the_users_code():
    with pytest.raises(IllegalMoveError, match="take 3 from 0"):
        Board(OWN["nim"]).play("take 30 from 0")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("int(count)", "int(count) / 0", "line 17: ZeroDivisionError"),
        ("def winner(self):", "def winner(self)", "line 20: SyntaxError"),
        ("class Position", "class State", "no class called Position"),
        ("def play", "def result", "needs a method called play"),
        ("turn: int = 0", "turn: int = -1", "turn must be 0 or 1"),
        ("turn: int = 0", "turn: int", "TypeError"),
        ('f"take {n} from {i}"', "(n, i)", "line 11: moves returned the tuple"),
        ('f"take {n} from {i}"', '"take 1 from 0"', "'take 1 from 0' twice"),
        ("(3, 4, 5)", "(300, 101)", "401 moves, and the limit is 400"),
        ("return Position(tuple(heaps), 1 - self.turn)", "return self", "line 14: play returned"),
        ("return Position(", "Position(", "line 14: play returned the NoneType"),
        ("return 1 - self.turn", "return -1", "line 20: winner returned"),
    ],
)
def test_a_fault_in_the_rules_is_told_with_its_file_and_line(
    tmp_path, monkeypatch, old, new, message
):
    monkeypatch.setattr("search.usercode.games.conformance.PLIES_TRIED", 20)
    with pytest.raises(CodeError, match=r"^mine\.py") as caught:
        Engine(algorithm="mcts", rollouts=20).choose(Board(changed(tmp_path, old, new)))
    assert message in str(caught.value)


def test_a_game_kept_apart_runs_elsewhere_and_follows_its_file(tmp_path):
    marked = f"import os\nassert os.getpid() != {os.getpid()}\nfrom dataclasses"
    game = changed(tmp_path, "from dataclasses", marked)
    text = Path(game).read_text()
    with isolating_games():
        board = Board(game).play("take 3 from 0").play("take 4 from 1")
        assert str(board) == "0: \n1: \n2: |||||"
        assert board.play("take 5 from 2").outcome.winner == 0
        Path(game).write_text(text.replace("return 1 - self.turn", "return self.turn"))
        assert board.play("take 5 from 2").outcome.winner == 1
        Path(game).write_text(text.replace("(3, 4, 5)", "(2, 4, 5)"))
        with pytest.raises(InputError, match="move 1, 'take 3 from 0', is no longer legal"):
            board.play("take 5 from 2")


@pytest.mark.slow
def test_pvs_with_no_evaluation_sees_to_the_end_of_a_game_within_its_depth(tmp_path):
    game = changed(tmp_path, "def evaluate", "def _", "dots")
    for seed in range(12):
        board = random_game(game, seed)[6]
        value = reference(board.state, 6, None) * (-1 if board.turn else 1)
        info = Engine(algorithm="pvs", depth=6).choose(board)
        assert info.proven == ("win" if value > 0 else "loss" if value < 0 else "draw")
