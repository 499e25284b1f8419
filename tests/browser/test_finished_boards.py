"""Analyze has something to show on a board whose game is over."""

from playwright.sync_api import expect


def test_set_up_analyzes_the_moves_that_ended_the_game_and_offers_no_play(page):
    page.goto("/games/connect-four/setup?position=4455667")
    expect(page.locator("#uses [href]")).to_have_text(["Analyze"])
    page.get_by_role("link", name="Analyze").click()
    expect(page.locator("#sheet button")).to_contain_text(list("4455667"))
