import html
import json

import pytest

from search import Board
from tests.support.server import Client
from webapp.play.setup import read_query, write_query


def test_each_visit_to_the_play_page_gets_an_address_of_its_own(server, game):
    first, second = (server.get(f"/play/{game}?depth=3") for _ in range(2))
    assert first.ok
    assert first.url != second.url
    assert server.get(first.url.removeprefix(server.url)).url == first.url


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("depth=0", "depth"),
        ("depth=", "depth"),
        ("depth=1&depth=2", "twice"),
        ("time=nan", "time"),
        ("command=ls", "'command'"),
        ("algorithm=pvs&table_size=4000", "at most"),
        ("algorithm=puct&network=/etc/passwd", "cannot name a file"),
        ("side=left", "side"),
        ("position=9", "Position '9'"),
        ("algorithm=mcts&depth=2", "mcts cannot use depth"),
        ("second.dept=2", "'second.dept'"),
        ("weights=nobody", "'nobody'"),
        ('weights={"center":1e308}', "'center'"),
        ("position=<script>", "'<script>'"),
    ],
)
def test_a_bad_parameter_gets_a_page_naming_it(server, query, words):
    page = server.get(f"/play/connect-four?{query}")
    assert page.status_code == 400
    assert words in html.unescape(page.text)
    assert "<script>" not in page.text


def test_a_browser_cannot_name_a_weights_file(server, tmp_path):
    (tmp_path / "w.json").write_text('{"weights": {"center": 1}}')
    for page in ("/play/connect-four", "/weights/connect-four", "/weights/connect-four/file"):
        assert server.get(page, params={"weights": tmp_path / "w.json"}).status_code == 400


@pytest.mark.parametrize(
    "path",
    [
        "/play/chess",
        "/weights/chess",
        "/play/checkers/x",
        "/play/checkers/0123456789ab",
        "/games/checkers/0123456789ab",
        "/arena/runs/x",
        "/lab/checkers/x",
    ],
)
def test_what_does_not_exist_is_not_found(server, path):
    assert server.get(path).status_code == 404


def test_the_front_page_offers_only_unfinished_games_with_a_move(server):
    with (
        Client(server) as empty,
        Client(server) as going,
        Client(server, query="side=both&position=121212") as over,
    ):
        going.play("4")
        over.play("1")
        page = server.get("/").text
        assert [it.id in page for it in (empty, going, over)] == [False, True, False]


def test_an_address_has_room_for_a_large_weight_set_and_says_when_it_has_not(server):
    def opened(count):
        features = {f"f{n}": {"code": "many", "description": "a" * 300} for n in range(count)}
        weights = json.dumps({"game": "tic-tac-toe", "weights": {}, "features": features})
        return server.get("/play/tic-tac-toe", params={"weights": weights})

    assert (page := opened(100)).ok
    assert "f99" in page.url
    assert "longer than 60,000 characters" in opened(200).text


def test_a_setup_survives_being_written_into_an_address():
    query = "side=none&position=44&first.algorithm=mcts&time=0.25"
    query += '&second.quiescence=off&second.weights={"center":2.5}'
    board, setup = read_query("connect-four", query, lambda game: [])
    again = read_query("connect-four", write_query(board, setup), lambda game: [])
    assert (again[0], again[1].to_json()) == (Board("connect-four", "44"), setup.to_json())
    assert [it.settings.algorithm for it in setup.engines] == ["mcts", "alphabeta"]
