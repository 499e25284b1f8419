import pytest
from playwright.sync_api import expect

from tests.support.pages import violations

OVERFLOW = "it => it.scrollWidth - it.clientWidth"


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (390, "dark")])
def test_a_page_leads_to_its_part_of_a_manual_that_is_readable(page, width, scheme):
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme)
    page.goto("/lab/path")
    page.get_by_role("link", name="Manual").click()
    expect(page.get_by_role("heading", name="Paths")).to_be_in_viewport()
    if width == 390:
        page.get_by_text("Contents", exact=True).click()
    page.get_by_role("navigation", name="Manual").get_by_role("link", name="Command line").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Command line")
    assert page.locator("html").evaluate(OVERFLOW) == 0
    assert violations(page) == []


@pytest.mark.parametrize("width", [390, 1060, 1061])
def test_the_fullest_header_shows_all_its_links(page, shared_server, width):
    page.set_viewport_size({"width": width, "height": 800})
    page.goto(f"{shared_server.url}/help")
    assert page.get_by_role("navigation", name="Site").evaluate(OVERFLOW) == 0
