import pytest

from search import Weights
from search.records import read_games
from tests.support.command import plyglass, refusal, refused_start
from tests.support.matches import Here
from webapp.storage.database import Database
from webapp.storage.shelf import Shelf


def test_analyze_prints_each_depth_as_json():
    lines = plyglass("analyze", "checkers", "--depth", 4, "--no-quiescence", "--json").records
    assert [(it["depth"], it["final"]) for it in lines] == [
        (1, False),
        (2, False),
        (3, False),
        (4, True),
    ]


def test_analyze_tells_people_the_verdict():
    out = plyglass("analyze", "connect-four", "--position", "4455").out
    assert "win in 2" in out
    assert "Red plays 3" in out


def test_analyze_shows_the_visits_of_monte_carlo_search():
    assert (
        plyglass("analyze", "checkers", "--algorithm", "mcts", "--rollouts", 7).out.count(
            " 1 visits"
        )
        == 7
    )


def test_perft_counts():
    assert plyglass("perft", "checkers", 5, "--json").records[0]["leaves"] == 7361
    assert "7,361 leaves" in plyglass("perft", "checkers", 5).out


def test_weights_may_be_a_file_or_a_saved_set(tmp_path, monkeypatch):
    monkeypatch.setenv("PLYGLASS_DATA_DIR", str(tmp_path))
    weights = Weights.of("connect-four", {"center": 7}, "Mine")
    Shelf(Database(tmp_path)).weight_sets.add(weights, weights)
    (tmp_path / "w.json").write_text('{"format": 1, "weights": {"center": 9}}')
    for source, score in [("mine", 7), (tmp_path / "w.json", 9)]:
        run = plyglass("analyze", "connect-four", "--depth", 1, "--weights", source, "--json")
        assert run.records[-1]["score"] == score


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["analyze", "chess"], "chess"),
        (["analyze", "checkers", "--position", "B:W99:B1"], "99"),
        (["analyze", "checkers", "--depth", "x"], "depth"),
        (["analyze", "checkers", "--rollouts", "5"], "rollouts"),
        (["analyze", "checkers", "--weights", "nothing.json"], "nothing.json"),
        (["analyze", "checkers", "--bogus"], "--bogus"),
        (["analyze", "connect-four", "--position", "1212121"], "over"),
        (["perft", "checkers", "-1"], "depth"),
        (["serve", "--port", "70000"], "--port"),
        (["solve", "checkers"], "Only Connect Four"),
        (["match", "checkers", "depth=1", "depth=0"], "depth"),
        (["match", "checkers", "depth=1", "depth=1", "--sprt", "5", "0"], "sprt"),
        (["frobnicate"], "frobnicate"),
    ],
)
def test_bad_input_gets_one_line_naming_the_cause(arguments, words):
    assert words in refusal(*arguments)


def test_a_port_that_is_taken_is_named(server, tmp_path):
    status, line = refused_start(tmp_path, "--port", server.port)
    assert (status, str(server.port) in line) == (2, True)


@pytest.mark.parametrize(
    "saved",
    [
        b"4455 18\n-\n",
        "My positions\r\n\r\n4455,18\r\n# empty\r\n-\r\n".encode("utf-16"),
        b'\xef\xbb\xbf"4455";x\r-',
    ],
)
def test_solve_reads_a_position_from_each_line(tmp_path, saved):
    (tmp_path / "in").write_bytes(saved)
    lines = plyglass("solve", "connect-four", tmp_path / "in", "--all-moves", "--json").records
    assert [(it["position"], it["score"]) for it in lines] == [("4455", 18), ("", 1)]
    assert lines[1]["columns"] == [-2, -1, 0, 1, 0, -1, -2]


def test_solve_names_a_bad_line_and_solves_the_rest(tmp_path):
    (tmp_path / "in").write_text("4455\n448\n44556\n")
    run = plyglass("solve", "connect-four", tmp_path / "in")
    assert (run.status, len(run.out.splitlines())) == (2, 2)
    assert "line 2" in run.err
    assert "Red wins in 2" in run.out


@pytest.mark.slow
def test_match_reports_the_result_and_writes_the_games(tmp_path):
    out = tmp_path / "games.pdn"
    run = plyglass(
        "match",
        "checkers",
        "pvs,depth=4",
        "pvs,depth=1",
        "--games",
        5,
        "--seed",
        1,
        "--workers",
        1,
        "--out",
        out,
        "--json",
    )
    *games, last = run.records
    assert (last["wins"] + last["draws"] + last["losses"], last["llr"], last["verdict"]) == (
        6,
        None,
        None,
    )
    assert [it.record.line.moves for it in read_games("checkers", out.read_text())] == [
        it["moves"] for it in games
    ]


def test_a_match_adds_its_games_without_spoiling_those_in_the_file(tmp_path, monkeypatch):
    monkeypatch.setattr("webapp.cli.match.Workers", lambda *_: Here())
    out = tmp_path / "games.txt"
    command = ["match", "connect-four", "depth=1", "depth=1", "--games", 2, "--workers", 1]
    out.write_text("4455", "utf-16")
    assert "save it as UTF-8" in refusal(*command, "--out", out)
    assert out.read_text("utf-16") == "4455"

    out.write_text("4455", "utf-8-sig")
    plyglass(*command, "--out", out)
    old, *new = read_games("connect-four", out.read_text("utf-8-sig"))
    assert (old.record.line.moves, [it.error for it in new]) == (list("4455"), [None, None])
