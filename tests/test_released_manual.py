"""What the manual of release 0.1.0 shows to users still works. Add to this, but change nothing."""

import dataclasses
import json
import shlex
import shutil
import sys
from types import SimpleNamespace

import click
import pytest

import search
from search import Board, Engine, explain, load_weights, perft, solve
from search.paths import find_path
from search.training.tuning.run import METHODS
from tests.support.command import plyglass
from tests.support.data import PROJECT
from webapp import cli
from webapp.limits import Limits

SETTINGS = {
    "algorithm": "best", "time": 30, "nodes": 500, "depth": 2, "quiescence": False,
    "weights": "hand-set", "stable": 3, "lines": 2, "noise": 5, "threads": 1, "table_size": 1,
    "aspiration": False, "killers": False, "history": False, "reductions": False,
    "extensions": False, "pruning": False, "book": False, "seed": 1,
}  # fmt: skip
PUCT = {"algorithm": "puct", "rollouts": 50, "exploration": 2, "network": "default"}
FEATURES = {
    "connect-four": "center near_center open_lines twos threats parity_threats stacked_threats "
    "undercut_threats deciding_threat parity_stones middle_rows patient_line red_odd_threat "
    "yellow_threats",
    "tic-tac-toe": "center corners threats",
    "checkers": "men kings trade_down back_row bridge triangle center_men center_kings edge_men "
    "edge_kings early_advance late_advance mobility safe_mobility trapped_kings runaways cramp "
    "dog_hole holes imbalance opposition patterns",
}
OPTIONS = {
    "hill-climbing": "move=first beam=1 neighbors=2 step=1 pairs=2",
    "annealing": "temperature=1 cooling=0.9 step=1 pairs=2",
    "genetic": "population=4 selection=roulette crossover=0.5 mutation_rate=0.5 mutation=average "
    "step=1 elites=1 pairs=2",
    "gradient": "games=20 rate=0.1 foresight=1",
    "samuel": "rate=0.1 games=2",
    "spsa": "perturbation=1 rate=0.1 pairs=2 perturbations=1",
}


def test_boards():
    board, after = Board("connect-four", "445566"), Board("checkers").play("11-15")
    assert (board.legal_moves(), board.play("3").outcome.winner) == (list("1234567"), 0)
    assert after.position == "W:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,12,15"
    assert (after.turn, after.moves, after.outcome) == (1, ["11-15"], None)
    assert perft(Board("checkers"), 6) == 36768


def test_engines():
    info = Engine(algorithm="alphabeta", depth=8).choose(Board("connect-four", "4455"))
    assert (info.move, info.proven, info.plies) == ("3", "win", 3)
    engine = Engine(algorithm="alphabeta", depth=3, weights={"center": 1})
    rows = [(it.depth, it.score, it.move, it.final) for it in engine.analyze(Board("connect-four"))]
    assert rows == [(1, 1.0, "4", False), (2, 0.0, "4", False), (3, 1.0, "4", True)]
    running = Engine(time=60).start(Board("checkers"))
    running.pause()
    assert not running.snapshot().final
    running.resume()
    running.stop()
    assert running.result().final


def test_the_fields_of_a_result():
    info = Engine(depth=2).choose(Board("checkers")).to_dict()
    fields = "move pv score proven plies chance depth nodes rollouts seconds candidates source seed"
    assert {*fields.split(), "table_hits", "table_cuts", "solver_range", "final"} <= info.keys()
    fields = "move pv proven plies chance score bound visits prior"
    assert set(fields.split()) <= info["candidates"][0].keys()


def test_solving_explaining_and_paths():
    assert solve(Board("connect-four")) == 1
    assert solve(Board("connect-four", "4455"), book=False, threads=2) == 18
    men = explain(Board("checkers", "B:W21:B1,2"), load_weights("material", "checkers"))[0]
    assert (men.feature, men.value, men.contribution, men.cells_for) == ("men", 1, 100.0, [1, 2])
    counting = SimpleNamespace(
        start=0, is_goal=lambda it: it == 2, successors=lambda it: [(it + 1, 1)], heuristic=bool
    )
    assert find_path(counting).path == [0, 1, 2]


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        ("InvalidTextError", lambda: Board("chess")),
        ("IllegalMoveError", lambda: Board("tic-tac-toe", "5").play("5")),
        ("AmbiguousMoveError", lambda: Board("checkers", "B:W6,7,14,15:B2").play("2x18")),
        ("GameOverError", lambda: Engine().choose(Board("connect-four", "1212121"))),
        ("SettingError", lambda: Engine(algorithm="mcts", depth=3)),
        ("WeightError", lambda: load_weights({"nothing": 1}, "checkers")),
    ],
)
def test_errors(error, cause):
    with pytest.raises(getattr(search, error)) as caught:
        cause()
    assert isinstance(caught.value, search.InputError)
    assert isinstance(caught.value, ValueError)


@pytest.mark.parametrize(
    "settings",
    [
        SETTINGS,
        PUCT,
        {"level": 3},
        *({"algorithm": it, "nodes": 5000} for it in ("minimax", "alphabeta", "mcts", "pvs")),
    ],
)
def test_each_setting_is_a_keyword_a_flag_and_an_address_parameter(settings, server):
    assert Engine(**settings).choose(Board("connect-four", "121212")).move == "1"
    flags = [
        f"--no-{name}" if value is False else f"--{name.replace('_', '-')}={value}"
        for name, value in settings.items()
    ]
    run = plyglass("analyze", "connect-four", "--position", "121212", "--json", *flags)
    assert run.records[-1]["move"] == "1"
    query = {name: "off" if value is False else value for name, value in settings.items()}
    assert server.get("/play/connect-four", params=query).status_code == 200


def test_features_presets_and_weights_files(tmp_path):
    for game, names in FEATURES.items():
        for weights in ("default", "hand-set", "zero", dict.fromkeys(names.split(), 1)):
            explained = explain(Board(game), load_weights(weights, game))
            assert set(names.split()) <= {it.feature for it in explained}
    file = {"format": 1, "game": "checkers", "name": "Mine", "scale": 60}
    file |= {"weights": {"men": 100, "home": 5}}
    file |= {"features": {"home": {"cells": [1, 3], "piece": "man"}}}
    (path := tmp_path / "mine.json").write_text(json.dumps(file))
    explained = explain(Board("checkers", "B:W21:B1,2"), load_weights(str(path), "checkers"))
    assert sum(it.contribution for it in explained) == 105


@pytest.fixture
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PLYGLASS_DATA_DIR", str(tmp_path / "data"))
    (tmp_path / "graph.txt").write_text("S A 1\nA > G 3\nA 2\n")
    (tmp_path / "positions.txt").write_text("445566\n")
    (tmp_path / "club.pdn").write_text(
        '[Event "Club night"]\n'
        "1. 11-15 23-19! {A comment.} 2. 8-11 (2. 9-14 22-17) 22-17 $14 1/2-1/2\n"
    )
    shutil.copy(PROJECT / "examples" / "bot.py", tmp_path / "ana.py")


QUICK_COMMANDS = {
    "analyze checkers --position B:W18,22,25,27:B10,11,13,15 --depth 2 --no-quiescence": "move pv",
    "analyze connect-four --algorithm mcts --rollouts 500": "move rollouts",
    "perft checkers 2 --position B:W21:B1,2": "depth leaves seconds",
    "solve connect-four positions.txt --all-moves --no-book --threads 1": "position score columns "
    "nodes seconds",
    "match tic-tac-toe algorithm=pvs,nodes=50 pvs,nodes=50,reductions=off --games 2 --sprt 0 20 "
    "--out games.txt --seed 1 --workers 1": "wins draws losses pairs elo error llr verdict",
    f"tournament connect-four level=5 'name=Ana,command={sys.executable} ana.py,time=0.1' "
    "--games 2 --csv class.csv --workers 1": "player points games elo error",
    "tree [[3,5],[2,9]] --strict --min-first --fail-hard": "value evaluated pruned",
    **{
        f"path graph.txt S G --strategy {it}": "path cost expanded"
        for it in ("a", "uniform-cost", "greedy", "breadth-first", "iterative-deepening")
    },
    "path 8-puzzle '123 456 7_8' '123 456 78_' --heuristic misplaced": "path cost expanded",
    "import checkers club.pdn": "number id start moves result duplicate",
    "review tic-tac-toe --moves '2 9' --position 5 --nodes 500": "ply move best loss label",
}


@pytest.mark.usefixtures("_files")
@pytest.mark.parametrize(("line", "fields"), QUICK_COMMANDS.items())
def test_a_command_prints_its_fields(line, fields):
    assert set(fields.split()) <= plyglass(*shlex.split(line), "--json").records[-1].keys()


@pytest.mark.usefixtures("_files")
def test_export_and_backup(tmp_path):
    (stored,) = plyglass("import", "checkers", "club.pdn", "--json").records
    assert "Club night" in plyglass("export", "checkers", stored["id"]).out
    assert plyglass("backup", "monday.db").status == 0
    assert b"Club night" in (tmp_path / "monday.db").read_bytes()
    assert (tmp_path / "data" / "plyglass.db").exists()


@pytest.mark.parametrize(
    "line",
    [
        "serve --host 0.0.0.0 --port 8400 --no-browser --scheduler tcp://10.0.0.2:8786 "
        "--public-url https://games.example.org --limit tabs=3",
        "endgames --pieces 5 --json",
        "patterns --out . --json",
        "match checkers pvs mcts --scheduler A",
        "tournament checkers pvs mcts --seed 1 --scheduler A",
        "train checkers --generations 45 --games 1000 --rollouts 50 --out checkers --seed 1 "
        "--workers 1 --scheduler A --json",
        "tune connect-four --method spsa --start zero --out mine.json --lock center --time 9 "
        "--iterations 2 --nodes 50 --set pairs=16 --seed 1 --workers 1 --scheduler A --json",
    ],
)
def test_a_long_command_takes_its_flags(line, tmp_path, monkeypatch):
    """Only the arguments are read. Each command has tests of its own that run it."""
    monkeypatch.chdir(tmp_path)
    name, *arguments = shlex.split(line)
    command = cli.plyglass.get_command(click.Context(cli.plyglass), name)
    assert command.make_context(name, arguments).args == []


@pytest.mark.parametrize(("method", "options"), OPTIONS.items())
def test_an_optimizer_takes_its_settings(method, options):
    given = dict(it.split("=") for it in options.split())
    assert METHODS[method].options_type.of(given).model_fields_set == given.keys()


def test_limits():
    names = "tabs all_tabs all_players searches search_seconds runs all_runs run_nodes storage_mb"
    names += " all_storage_mb upload_mb messages"
    assert set(names.split()) <= {it.name for it in dataclasses.fields(Limits)}


@pytest.mark.parametrize(
    "address",
    [
        "/health",
        "/play/tic-tac-toe?depth=2",
        *(f"/play/checkers?side={it}" for it in ("first", "second", "both")),
        "/play/connect-four?side=none&first.algorithm=mcts&second.depth=6",
        '/play/connect-four?position=44&moves=53&weights={"center": 5}',
        "/games",
        "/games/checkers/view?position=B:W21,22,K30:B1,2&moves=1-5",
        "/games/checkers/setup",
        "/weights/checkers",
        "/lab",
        "/lab/tic-tac-toe/tree?position=51932&algorithm=minimax&depth=4&quiescence=off",
        "/lab/checkers/tree?algorithm=minimax&depth=7",
        "/lab/connect-four/compare?position=4443355322",
        "/lab/connect-four/mcts",
        "/lab/tree",
        "/lab/path",
    ],
)
def test_an_address_answers(server, address):
    assert server.get(address).status_code == 200
