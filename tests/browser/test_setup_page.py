"""Diagrams on the set-up page."""

import pytest
from playwright.sync_api import expect

from search import Board
from tests.support.pages import PlayPage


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
