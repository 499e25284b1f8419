"""A bad network, and an impatient user."""

import contextlib
import json
import re

from playwright.sync_api import expect

from tests.support.server import wait_until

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


def requests_of_a_double_click(control, pattern):
    """The matching requests that it makes. None is answered before the second click."""
    page = control.page
    with held(page, pattern) as waiting:
        click_twice(control)
        # Playwright hands over a request only while it is being waited on.
        wait_until(lambda: page.wait_for_timeout(50) or waiting)
    return waiting


def expect_in_view(page, words):
    expect(page.get_by_text(words).first).to_be_in_viewport()


def go_back(page):
    """A page out of the back/forward cache fires no `load`, which Playwright would wait for."""
    address = page.url
    page.evaluate("setTimeout(() => history.back())")
    expect(page).not_to_have_url(address)
    expect(page.locator("html:not([hidden]) body:not([aria-disabled])")).to_be_visible()


class Line:
    """The page's websocket, whose messages can be held back, refused or cut off."""

    def __init__(self, page):
        self.page, self._ends, self._is_cut = page, [], False
        self._holds, self._held, self._refusals = None, [], {}
        self.sent = []
        page.route_web_socket("**/socket.io/**", self._connect)

    @contextlib.contextmanager
    def held(self, pattern=""):
        """From the first answer that matches, all wait until the block ends."""
        self._holds = pattern
        yield
        while self._held:
            self._pass_one()
        self._holds = None

    def pass_answer(self):
        """Let what is held through, up to the next answer to a request."""
        while not self._pass_one().startswith("43"):
            pass

    def _pass_one(self):
        wait_until(lambda: self._held or self.page.wait_for_timeout(10))
        end, message = self._held.pop(0)
        end.send(message)
        return message

    @contextlib.contextmanager
    def refused(self, event, words="Not today."):
        self._refusals[event] = words
        yield words
        del self._refusals[event]

    @contextlib.contextmanager
    def cut(self):
        self._is_cut = True
        self._close_all()
        expect(self.page.locator("#status")).to_contain_text("Connection lost")
        yield
        # A connection that came during the closing would otherwise be left unanswered.
        self._is_cut = False
        self._close_all()

    def emit(self, event):
        self._ends[-2].send(f'42["{event}"]')

    def _close_all(self):
        while self._ends:
            self._ends.pop().close()

    def _connect(self, browser):
        self._ends.append(browser)
        if self._is_cut:
            return
        server = browser.connect_to_server()
        self._ends.append(server)

        def to_server(message):
            number, event = re.match(r'(?:42(\d+)\["(\w+))?', message).groups()
            self.sent.append(event)
            if event in self._refusals:
                browser.send(f"43{number}{json.dumps([{'error': self._refusals[event]}])}")
            else:
                server.send(message)

        def to_browser(message):
            if self._held or (self._holds is not None and re.match(self._holds, message)):
                self._held.append((browser, message))
            else:
                browser.send(message)

        browser.on_message(to_server)
        server.on_message(to_browser)
