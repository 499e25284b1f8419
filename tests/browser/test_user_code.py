"""A student's players, features and games on the play page, in the editor and in the Arena."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.loaded import CENTER, FEATURES, FIRST_COLUMN, THINKER, save
from tests.support.pages import PlayPage, press
from tests.support.runs import TUNING
from tests.support.server import Server, wait_until
from tests.support.user_games import OWN


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    for stem, source in {"ana": CENTER, "ben": THINKER, "cleo": "x = 1\ndef (\n"}.items():
        save(folder, stem, source)
    for name in ("connect_n", "breakthrough", "kalah"):
        shutil.copy(OWN[name], folder)
    save(folder, "wide", Path(OWN["nim"]).read_text().replace("(3, 4, 5)", "(100, 100)"))
    return folder


@pytest.fixture(scope="module")
def site(folder, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("code") / "data", "--code", str(folder)) as server:
        yield server


def add(page, folder, stem, source):
    """No page waits long for a new file to be read."""
    path = save(folder, stem, source)
    wait_until(lambda: path.name in page.request.get("/api/code").text())
    return path


def test_files_are_picked_played_and_mended_with_no_typing(page, folder):
    game = PlayPage(page, "/play/connect-four?time=0.2")
    menu, opponent = page.locator("#user-code"), page.locator("#player-1")
    menu.select_option(label="ana.py's evaluation")
    expect(opponent).to_contain_text("Alpha-beta · ana.py")
    press(page, "Minimax")
    expect(opponent).to_contain_text("Minimax · ana.py")

    menu.select_option(label="ben.py")
    expect(opponent).to_contain_text("ben.py")
    game.click_move("1")
    expect(page.get_by_test_id("thinking-nodes")).to_have_text("56")
    expect(page.locator("#depth-rows tr").first).to_contain_text("+40")
    expect(game.moves).to_have_count(2)

    menu.select_option(label="cleo.py (broken)")
    expect(opponent).to_contain_text("cleo.py")
    game.type_move("7")
    expect(game.message).to_contain_text("cleo.py, line 2: SyntaxError")
    save(folder, "cleo", FIRST_COLUMN)
    expect(game.moves).to_have_text(["1", "6", "7", "1"])
    expect(page.get_by_test_id("thinking-nodes")).to_have_text("–")
    expect(game.message).to_be_empty()


def test_the_settings_seat_a_player_against_an_evaluation(page):
    game = PlayPage(page, "/play/connect-four")
    expect(page.locator("#user-code option", has_text="ben.py")).to_have_count(1)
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


def test_a_feature_is_weighed_and_says_when_its_file_is_gone(page, folder):
    path = add(page, folder, "dev", FEATURES)
    page.goto("/weights/connect-four?weights=zero&position=12")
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


def test_a_round_robin_of_picked_files_shows_pairings_and_forfeits(page, folder):
    path = add(page, folder, "eve", "def choose(board, seconds):\n    return 1 / 0\n")
    page.goto("/arena/connect-four")
    for name in ("Level 4", "Level 6", "eve.py"):
        page.locator(f"label:has([data-player='{name}'])").click()
    page.get_by_label("Games a pairing").fill("2")
    press(page, "Start round robin")
    expect(page.locator("#run-status")).to_have_text("Finished", timeout=120_000)
    expect(page.locator("#forfeits")).to_contain_text("eve.py forfeited 2 of 2 games")
    expect(page.locator("#forfeits")).to_contain_text("eve.py, line 2: ZeroDivisionError")
    expect(page.locator("#pairing-rows td")).to_have_text(
        ["1. Level 2", "·", "2", "2. eve.py", "0", "·"]
    )
    path.unlink()


def test_a_run_with_many_features_can_be_played_against(page, folder):
    feature = '@search.feature\ndef pattern_{}(board):\n    "{}"\n    return 0\n'
    features = (feature.format(it, "Counts a pattern of marks. " * 5) for it in range(32))
    path = add(page, folder, "many", "import search\n" + "".join(features))
    form = TUNING | {"code": ["many"]}
    run = page.request.post("/api/arena/tic-tac-toe/tuning", data=form).json()
    page.request.post(f"/api{run['address']}", data={"action": "cancel"})
    page.goto(run["address"])
    expect(page.locator("#run-status")).to_have_text("Canceled")
    page.locator("#play-against").dispatch_event("click")  # An iteration would take too long.
    expect(page.locator("#player-1")).to_contain_text("zero")
    assert "pattern_31" in page.url
    path.unlink()


def click_cell(play, column, row, width, height):
    box = play.board.locator("svg").bounding_box()
    across, down = (column + 0.5) / width, (row + 0.5) / height
    play.page.mouse.click(box["x"] + box["width"] * across, box["y"] + box["height"] * down)


def test_a_users_game_is_played_by_its_cells_or_from_the_list(page):
    offers = page.locator(".offers button")
    play = PlayPage(page, "/play/connect_n?side=both")
    expect(offers).to_have_count(8)
    click_cell(play, 2, 0, 8, 7)
    expect(play.moves).to_have_text(["3"])

    play = PlayPage(page, "/play/breakthrough?side=both")
    expect(offers).to_have_count(13)
    click_cell(play, 1, 3, 5, 5)
    click_cell(play, 2, 2, 5, 5)
    expect(play.moves).to_have_text(["b2-c3"])

    play = PlayPage(page, "/play/kalah?side=both")
    offers.get_by_text("3").dblclick()
    expect(offers).to_have_text(list("12456"))
    expect(play.moves).to_have_text(["3"])
    expect(play.board).to_contain_text("4 4 0 5 5 5")


def test_a_users_game_is_set_up_by_its_cells_and_played_to_the_end(page):
    rows = "/".join(["........"] * 6)
    play = PlayPage(page, f"/games/connect_n/setup?position={rows}/xx......:x")
    expect(play.board.locator(".number")).to_have_text(list("12345678"))
    expect(play.board.locator(".piece")).to_have_count(2)
    click_cell(play, 2, 6, 8, 7)
    expect(page.locator("#position")).to_have_value(f"{rows}/xxx.....:x")
    page.get_by_role("link", name="Play from here").click()
    page.wait_for_url("**/play/**")
    page.locator(".offers button").get_by_text("4").click()
    expect(play.status).to_have_text("X wins")


def test_the_lab_has_legible_text_and_keeps_a_wide_trees_root_in_view(page):
    page.set_viewport_size({"width": 1280, "height": 800})
    page.goto("/lab/kalah/tree?depth=1")
    assert page.locator(".node .printed").first.bounding_box()["height"] >= 12
    page.goto("/lab/wide/tree?depth=1")
    expect(page.locator(".node.current")).to_be_in_viewport(ratio=1)
    page.locator(".node.run").click()
    expect(page.locator(".node")).to_have_count(1 + 200)
    page.goto("/lab/wide/mcts?rollouts=3")
    expect(page.locator("[data-key=root]")).to_be_in_viewport(ratio=1)


def test_a_wide_tree_is_thinned_and_a_line_of_many_words_is_previewed(page):
    play = PlayPage(page, "/play/wide?side=second&algorithm=alphabeta&depth=2")
    expect(play.moves).to_have_text(["take 1 from 0"])
    expect(page.locator(".tree-top .branch:not(.ply-2)")).to_have_count(30)
    steps = page.get_by_test_id("thinking-pv").locator("[data-step]")
    expect(steps).to_have_count(2)
    steps.first.press("ArrowRight")
    expect(page.locator("main")).to_contain_text("Preview: 2 plies into the line")


def test_the_editor_tries_a_files_features_only_when_there_are_some(page, folder):
    page.goto("/weights/tic-tac-toe")
    expect(page.locator("#is-it-better")).to_be_visible()
    expect(page.locator("#try-features")).to_have_count(0)
    path = add(page, folder, "flat", "import search\n@search.feature\ndef one(board): return 1\n")
    page.reload()
    page.get_by_label("File", exact=True).select_option("flat.py")
    press(page, "Try the features")
    sentence = page.locator("#trial-sentence")
    expect(sentence).to_contain_text("No better: no feature of flat.py", timeout=120_000)
    page.reload()
    expect(page.locator("#trial-notes")).to_contain_text("it was 1 in every position")
    expect(page.locator("#result-actions")).to_be_hidden()

    first = page.url
    press(page, "Try again")
    expect(page).not_to_have_url(first)
    expect(page.locator("h1")).to_contain_text("flat.py")
    other = add(page, folder, "early", path.read_text().replace("one", "two"))
    page.goto("/weights/tic-tac-toe")
    expect(page.get_by_label("File", exact=True)).to_have_value("flat")
    other.unlink()

    save(folder, "flat", path.read_text().replace("return 1", "return (1"))
    wait_until(lambda: "flat.py, line 3: SyntaxError" in page.request.get(page.url).text())
    assert "cleo.py" not in page.request.get(page.url).text()  # It is broken, but has no feature.
    path.unlink()
