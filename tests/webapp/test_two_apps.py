"""Two apps in one process know nothing of each other's files, games or data."""

import shutil

import pytest

from search import Board, InputError
from tests.support.data import PROJECT
from webapp.app import create_app
from webapp.config import Config

FEATURE = "import search\n@search.feature\ndef stones(board): return {}\n"


@pytest.fixture(scope="module")
def browsers(tmp_path_factory):
    """Each of the first two has a `game.py` and an `ana.py` of its own. The last has no code."""
    apps = []
    for number, example in enumerate(("kalah", "othello")):
        folder = tmp_path_factory.mktemp("code")
        shutil.copy(PROJECT / "examples" / f"{example}.py", folder / "game.py")
        (folder / "ana.py").write_text(FEATURE.format(number + 1))
        (folder / f"{example}_bot.py").write_text("def choose(board, seconds): pass")
        apps.append(create_app(Config(data=tmp_path_factory.mktemp("data"), code=(folder,))))
    apps.append(create_app(Config(data=tmp_path_factory.mktemp("data"))))
    return [it.test_client() for it in apps]


def test_each_lists_its_own_files(browsers):
    listed = [[it["stem"] for it in each.get("/api/code").json["files"]] for each in browsers]
    assert listed == [["ana", "kalah_bot"], ["ana", "othello_bot"], []]


def test_one_name_is_a_different_game_in_each(browsers):
    for _ in range(2):
        kalah, othello, neither = (it.get("/play/game", follow_redirects=True) for it in browsers)
        assert ("Kalah" in kalah.text, "Othello" in kalah.text) == (True, False)
        assert ("Kalah" in othello.text, "Othello" in othello.text) == (False, True)
        assert neither.status_code == 404


def test_one_name_is_a_different_feature_in_each(browsers):
    weights = {"weights": {"stones": 1}, "features": {"stones": {"code": "ana"}}}
    asked = {"start": "", "moves": [], "weights": weights, "typed": {}}
    answers = [it.post("/api/weights/connect-four/explain", json=asked).json for it in browsers]
    assert [it["total"] for it in answers] == [1, 2, None]


def test_a_set_that_is_saved_in_one_is_not_in_another(browsers):
    saved = {"name": "Mine alone", "weights": {"center": 1}}
    browsers[0].post("/api/weights/connect-four/sets", json={"weights": saved, "origin": saved})
    shown = ["Mine alone" in it.get("/weights/connect-four").text for it in browsers]
    assert shown == [True, False, False]


def test_the_program_around_them_is_offered_nothing_and_may_still_name_a_path(browsers):
    assert browsers[0].get("/play/game", follow_redirects=True).status_code == 200
    with pytest.raises(InputError, match="no game called"):
        Board("game")
    assert Board(str(PROJECT / "examples" / "kalah.py")).state
