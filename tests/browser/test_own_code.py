"""A student's files on the play page, in the editor and in the Arena."""

import pytest
from playwright.sync_api import expect

from tests.support.loaded import CENTER, FEATURES, FIRST_COLUMN, THINKER, save
from tests.support.pages import PlayPage, press
from tests.support.server import Server, wait_until


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    for stem, source in {"ana": CENTER, "ben": THINKER, "cleo": "x = 1\ndef (\n"}.items():
        save(folder, stem, source)
    return folder


@pytest.fixture(scope="module")
def url(folder, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("code") / "data", "--code", str(folder)) as server:
        yield server.url


def add(page, url, folder, stem, source):
    """No page waits long for a new file to be read."""
    path = save(folder, stem, source)
    wait_until(lambda: path.name in page.request.get(f"{url}/api/code").text())
    return path


def test_files_are_picked_played_and_mended_with_no_typing(page, url, folder):
    game = PlayPage(page, f"{url}/play/connect-four?time=0.2")
    menu, opponent = page.locator("#own-code"), page.locator("#player-1")
    menu.select_option(label="ana.py's evaluation")
    expect(opponent).to_contain_text("Alpha-beta · ana.py")
    press(page, "Minimax")
    expect(opponent).to_contain_text("Minimax · ana.py")

    menu.select_option(label="ben.py")
    expect(opponent).to_contain_text("ben.py")
    game.click_move("1")
    expect(page.get_by_test_id("thinking-nodes")).to_have_text("56")
    expect(page.locator("#depth-rows tr").first).to_contain_text("−40")

    menu.select_option(label="cleo.py (broken)")
    expect(opponent).to_contain_text("cleo.py")
    game.type_move("7")
    expect(game.message).to_contain_text("cleo.py, line 2: SyntaxError")
    save(folder, "cleo", FIRST_COLUMN)
    expect(game.moves).to_have_text(["1", "6", "7", "1"])
    expect(page.get_by_test_id("thinking-nodes")).to_have_text("–")
    expect(game.message).to_be_empty()


def test_the_settings_seat_a_player_against_an_evaluation(page, url):
    game = PlayPage(page, f"{url}/play/connect-four")
    expect(page.locator("#own-code option", has_text="ben.py")).to_have_count(1)
    press(page, "Settings")
    page.get_by_label("Just watch").check()
    first, second = page.locator("#settings .engine").all()
    for engine in (first, second):
        engine.get_by_label("Level").select_option("")
    first.get_by_label("Algorithm").select_option(label="ben.py")
    second.get_by_label("Algorithm").select_option("pvs")
    second.get_by_label("Weights or code").select_option(label="ana.py's evaluation")
    second.get_by_label("Depth").fill("1")
    press(page, "Apply to this game")
    expect(page.locator("#player-1")).to_contain_text("Selective (PVS) · ana.py · depth 1")
    expect(game.moves.nth(0)).to_have_text("6")
    expect(game.moves.nth(1)).to_have_text("4")


def test_a_feature_is_weighed_and_says_when_its_file_is_gone(page, url, folder):
    path = add(page, url, folder, "dev", FEATURES)
    page.goto(f"{url}/weights/connect-four?weights=zero&position=12")
    row = page.locator("[data-feature=left_edge]")
    expect(row).to_contain_text("Stones in the first column.")
    page.locator("[name=left_edge]").fill("9")
    expect(page.locator("#total")).to_have_text("+9")
    press(page, "Save")
    expect(page.locator("#set-status")).to_contain_text("Saved")
    path.unlink()
    page.reload()
    expect(row).to_contain_text("dev.py is not loaded")
    expect(page.locator("[name=left_edge]")).to_have_value("9")
    page.locator("[name=left_edge]").fill("0")
    expect(page.locator("#ranking li")).to_have_count(7)


def test_a_round_robin_of_picked_files_shows_pairings_and_forfeits(page, url, folder):
    path = add(page, url, folder, "eve", "def choose(board, seconds):\n    return 1 / 0\n")
    page.goto(f"{url}/arena/connect-four")
    for name in ("Level 4", "Level 6", "eve.py"):
        page.locator(f"label:has([data-player='{name}'])").click()
    page.get_by_label("Games a pairing").fill("2")
    press(page, "Start round robin")
    expect(page.locator("#forfeits")).to_contain_text("eve.py forfeited 2 of 2 games")
    expect(page.locator("#forfeits")).to_contain_text("eve.py, line 2: ZeroDivisionError")
    expect(page.locator("#pairing-rows td")).to_have_text(
        ["1. Level 2", "·", "2", "2. eve.py", "0", "·"]
    )
    path.unlink()
