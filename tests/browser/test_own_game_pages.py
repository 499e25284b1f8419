"""A user's game on the play page, and diagrams on the set-up page."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from search import Board
from tests.support.own_games import OWN
from tests.support.pages import PlayPage
from tests.support.server import Server


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    wide = tmp_path_factory.mktemp("games") / "wide.py"
    wide.write_text(Path(OWN["nim"]).read_text().replace("(3, 4, 5)", "(100, 100)"))
    files = wide, OWN["connect_n"], OWN["breakthrough"], OWN["kalah"]
    options = (it for file in files for it in ("--code", str(file)))
    with Server(tmp_path_factory.mktemp("games-server"), *options) as running:
        yield running


def click_cell(play, column, row, width, height):
    box = play.board.locator("svg").bounding_box()
    across, down = (column + 0.5) / width, (row + 0.5) / height
    play.page.mouse.click(box["x"] + box["width"] * across, box["y"] + box["height"] * down)


def test_a_users_game_is_played_by_its_cells_or_from_the_list(page, host):
    offers = page.locator(".offers button")
    play = PlayPage(page, f"{host.url}/play/connect_n?side=both")
    expect(offers).to_have_count(8)
    click_cell(play, 2, 0, 8, 7)
    expect(play.moves).to_have_text(["3"])

    play = PlayPage(page, f"{host.url}/play/breakthrough?side=both")
    expect(offers).to_have_count(13)
    click_cell(play, 1, 3, 5, 5)
    click_cell(play, 2, 2, 5, 5)
    expect(play.moves).to_have_text(["b2-c3"])

    play = PlayPage(page, f"{host.url}/play/kalah?side=both")
    offers.get_by_text("3").dblclick()
    expect(offers).to_have_text(list("12456"))
    expect(play.moves).to_have_text(["3"])
    expect(play.board).to_contain_text("4 4 0 5 5 5")


def test_a_wide_tree_is_thinned_and_a_line_of_many_words_is_previewed(page, host):
    play = PlayPage(page, f"{host.url}/play/wide?side=second&algorithm=alphabeta&depth=2")
    expect(play.moves).to_have_text(["take 1 from 0"])
    expect(page.locator(".tree-top .branch:not(.ply-2)")).to_have_count(30)
    steps = page.get_by_test_id("thinking-pv").locator("[data-step]")
    expect(steps).to_have_count(2)
    steps.last.focus()
    expect(page.locator("main")).to_contain_text("Preview: 2 plies into the line")


@pytest.mark.parametrize(
    ("game", "position", "pieces"), [("connect-four", "44436", 5), ("checkers", "W:WK5:B4,9", 3)]
)
def test_a_pasted_diagram_is_set_up_and_played_from(page, game, position, pieces):
    board = Board(game, position)
    play = PlayPage(page, f"/games/{game}/setup")
    page.locator("#position").fill(str(board))
    expect(play.board.locator(".piece:not(.ghost)")).to_have_count(pieces)
    page.get_by_role("link", name="Play from here").click()
    expect(play.status).to_contain_text(f"Your move, {board.game.players[1]}")
