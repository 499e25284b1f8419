import json

import pytest

from search.files.text import MAX_FILE_BYTES
from tests.support.command import plyglass, refusal
from tests.support.data import PROJECT

FIXTURE = PROJECT / "tests" / "fixtures" / "annotated.pdn"


@pytest.fixture
def _fresh_library(tmp_path, monkeypatch):
    monkeypatch.setenv("PLYGLASS_DATA_DIR", str(tmp_path / "library"))


def upload(server, game, data):
    return server.request(
        "POST",
        f"/api/games/{game}/import",
        data=data,
        headers={"Content-Type": "application/octet-stream"},
    )


@pytest.mark.usefixtures("_fresh_library")
def test_importing_twice_or_ones_own_export_adds_nothing(tmp_path):
    first = plyglass("import", "checkers", FIXTURE, "--json").records
    assert [(it["number"], it["result"], it["duplicate"]) for it in first] == [
        (1, "1/2-1/2", False),
        (2, "*", False),
    ]
    (tmp_path / "out.pdn").write_text(plyglass("export", "checkers").out, "utf-8")
    for file in (FIXTURE, tmp_path / "out.pdn"):
        assert plyglass("import", "checkers", file, "--json").records == [
            it | {"duplicate": True} for it in first
        ]
    assert "Müller" not in plyglass("export", "checkers", first[1]["id"]).out
    assert "no checkers game" in refusal("export", "checkers", "nothing")


@pytest.mark.usefixtures("_fresh_library")
def test_another_comment_makes_another_game_and_a_file_with_none_is_refused(tmp_path):
    (tmp_path / "in").write_text("1. 11-15 {a} *\n1. 11-15 {b} *\n1. 11-15 {a} *\n1. 11-20 *")
    assert (
        "2 added, 1 already there, 1 faulty" in plyglass("import", "checkers", tmp_path / "in").out
    )
    (tmp_path / "in").write_text("Dear diary")
    assert "no game" in refusal("import", "checkers", tmp_path / "in")


def test_the_library_is_paged_and_searched(own_server):
    lines = [
        f"{a}{b}{c} # group {a}%" for a in range(1, 8) for b in range(1, 8) for c in range(1, 8)
    ]
    batches = [
        json.loads(it)
        for it in upload(own_server, "connect-four", "\n".join(lines)).text.splitlines()
    ]
    assert [it["added"] for it in batches] == [200, 143]
    assert own_server.get("/games?page=14").text.count("data-delete") == 343 - 13 * 25
    assert "49 games" in own_server.get("/games/connect-four", params={"q": "GROUP 3%"}).text
    assert own_server.get("/games/connect-four/export").text.splitlines() == lines


def test_a_search_looks_into_variations(shared_server):
    ada = shared_server.visitor()
    upload(ada, "checkers", b"1. 11-15 (1. 9-13 22-18 (1... 24-20 {Zanzibar})) 23-19 *")
    for words, found in (("zanzibar 24-20", "1 game"), ("24-19", "0 games")):
        assert f">{found}<" in ada.get("/games", params={"q": words}).text


def test_a_file_past_the_limit_is_refused(server):
    refused = upload(server, "checkers", b" " * (MAX_FILE_BYTES + 1))
    assert (refused.status_code, "limit" in refused.json()["error"]) == (413, True)
