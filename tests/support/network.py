"""A bad network, and an impatient user."""

import contextlib

from playwright.sync_api import expect

UNREACHABLE = "The server cannot be reached"


@contextlib.contextmanager
def held(page, pattern):
    """Keep matching requests waiting until the block ends. Gives the list of those made."""
    waiting = []
    page.route(pattern, lambda route: waiting.append(route))
    yield waiting
    for route in waiting:
        route.continue_()
    page.unroute(pattern)


@contextlib.contextmanager
def cut(page, pattern="**/api/**"):
    """Matching requests get no answer."""
    page.route(pattern, lambda route: route.abort())
    yield
    page.unroute(pattern)


@contextlib.contextmanager
def refused(page, pattern, words="Not today."):
    page.route(pattern, lambda route: route.fulfill(status=429, json={"error": words}))
    yield words
    page.unroute(pattern)


def click_twice(control, pause=150):
    """Two clicks on one spot, whatever is there by the second."""
    expect(control).to_be_enabled()
    control.scroll_into_view_if_needed()
    box, page = control.bounding_box(), control.page
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.click(*spot)
    page.wait_for_timeout(pause)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)


def expect_in_view(page, words):
    expect(page.get_by_text(words).first).to_be_in_viewport()


def go_back(page):
    """A page out of the back/forward cache fires no `load`, which Playwright would wait for."""
    address = page.url
    page.evaluate("history.back()")
    expect(page).not_to_have_url(address)
    expect(page.locator("html:not([hidden]) body:not([aria-disabled])")).to_be_visible()
