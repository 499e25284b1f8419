"""Analyze has something to show on a board whose game is over."""

from playwright.sync_api import expect


def test_set_up_analyzes_the_moves_that_ended_the_game_and_offers_no_play(page):
    page.goto("/games/connect-four/setup?position=4455667")
    expect(page.locator("#uses [href]")).to_have_text(["Analyze"])
    page.get_by_role("link", name="Analyze").click()
    expect(page.locator("#sheet button")).to_contain_text(list("4455667"))


def test_the_play_page_analyzes_the_position_before_the_last_move(page):
    page.goto("/play/connect-four?side=both&moves=4455667")
    expect(page.get_by_test_id("status")).to_contain_text("Red wins")
    page.get_by_role("button", name="Analyze").click()
    expect(page.locator("#thinking-caption")).to_have_text("Analysis at ply 6, Red to move")
