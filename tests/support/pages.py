"""A person's view of the play page: where things are on the screen."""

import re

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.support.server import wait_until

with_motion = pytest.mark.browser_context_args(reduced_motion="no-preference")


def press(page, name):
    """On the play page, it opens the menu for a button that is in there."""
    named = {"name": name, "exact": True}
    if (
        page.locator("#more:not([open])")
        .get_by_role("button", **named, include_hidden=True)
        .count()
    ):
        page.locator("#more summary").click()
    page.get_by_role("button", **named).click()


def press_and_confirm(page, name):
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, name)


def violations(page, only=None):
    """Each rule of accessibility that the page breaks, and where. Axe's whole report is slow."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    return page.evaluate(
        """async options => (await axe.run(options)).violations
            .map(it => [it.id, it.nodes[0].html.slice(0, 150)])""",
        {"resultTypes": ["violations"]} | ({"runOnly": only} if only else {}),
    )


class PlayPage:
    def __init__(self, page, address=None):
        self.page = page
        self.status = page.get_by_test_id("status")
        self.moves = page.get_by_test_id("move-list").locator("li")
        self.message = page.locator("#message")
        self.board = page.get_by_test_id("board")
        if address:
            page.goto(address)
        expect(self.board.locator("svg")).to_be_visible()
        expect(page.locator("#status")).not_to_have_text("Connecting…")

    def point(self, across, down):
        box = self.board.bounding_box()
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def column(self, number):
        return self.point((int(number) - 0.5) / 7, 0.5)

    def square(self, number):
        """With Black at the bottom."""
        row, place = divmod(int(number) - 1, 4)
        return self.point((7.5 - 2 * place - (1 - row % 2)) / 8, (7.5 - row) / 8)

    def click_squares(self, *numbers):
        for number in numbers:
            self.page.mouse.click(*self.square(number))

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=4)
        self.page.mouse.up()

    def click_move(self, move):
        if move.isdigit():
            self.page.mouse.click(*self.column(move))
        else:
            self.click_squares(*re.split("[-x]", move))

    def type_move(self, move):
        self.page.get_by_test_id("move-input").fill(move)
        self.page.keyboard.press("Enter")

    def press(self, name):
        press(self.page, name)

    def wait_for_turn(self):
        expect(self.board.locator("svg.live")).to_be_visible()

    def move_after(self, board):
        """Playwright's own wait looks twice a second, which would double the time of a game."""
        wait_until(lambda: self.moves.count() > len(board.moves) or self.page.wait_for_timeout(30))
        return self.moves.nth(len(board.moves)).inner_text()

    def counter(self, name):
        return int(
            re.sub(r"\D", "", self.page.get_by_test_id(f"thinking-{name}").inner_text()) or 0
        )
