"""Pages in a browser that lacks what Safari gained after version 16."""

import pytest
from playwright.sync_api import expect

RACK = {"light": "rgb(38, 96, 196)", "dark": "rgb(36, 80, 158)"}


@pytest.fixture(autouse=True)
def _as_safari_16(page):
    def without_light_dark(route):
        sheet = route.fetch().text().replace("light-dark(", "unknown(")
        route.fulfill(body=sheet, content_type="text/css")

    page.route("**/*.css*", without_light_dark)
    page.add_init_script("delete AbortSignal.any; delete HTMLElement.prototype.togglePopover")


def test_the_board_has_its_colors_in_each_theme_and_terms_are_explained(page):
    page.goto("/play/connect-four")
    rack = page.get_by_test_id("board").locator(".rack")
    for system, other in [("light", "dark"), ("dark", "light")]:
        page.emulate_media(color_scheme=system)
        expect(rack).to_have_css("fill", RACK[system])
        page.locator("#theme").click()
        expect(rack).to_have_css("fill", RACK[other])
        page.locator("#theme").click()
    page.get_by_role("term").first.hover()
    expect(page.locator(".meaning")).to_be_visible()
    page.mouse.move(0, 0)
    expect(page.locator(".meaning")).to_be_hidden()


def test_the_lab_draws_its_tree(page):
    page.goto("/lab/tree")
    expect(page.locator("#step-count")).to_have_text("Finished")
