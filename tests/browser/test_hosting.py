import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.pages import PlayPage, press
from tests.support.server import SHARED, Client, Server


@pytest.fixture
def browsers(browser, shared_server, watch):
    pages = [browser.new_page(base_url=shared_server.url) for _ in range(2)]
    for page in pages:
        watch(page.context)
    yield pages
    for page in pages:
        page.close()


def link_in(page, label):
    """The path of a link, since the server's public name leads nowhere here."""
    return page.get_by_label(label, exact=True).last.input_value().removeprefix(SHARED[1])


def is_accessible(page):
    return [it["id"] for it in Axe().run(page).response["violations"]] == []


def test_a_game_is_private_until_it_is_shared_and_can_then_be_copied(browsers):
    ada, bob = browsers
    play = PlayPage(ada, "/play/connect-four?side=both")
    play.type_move("4")
    expect(play.status).to_have_text("Yellow to move")
    ada.goto("/games")
    ada.get_by_role("link", name="Person – Person").click()
    assert bob.goto(ada.url).status == 404

    press(ada, "Share")
    expect(ada.get_by_role("dialog")).to_be_visible()
    assert is_accessible(ada)
    bob.goto(link := link_in(ada, "The read-only link"))
    press(bob, "Make a copy")
    expect(bob).to_have_url(re.compile("/games/connect-four/"))
    press(ada, "Stop sharing")
    expect(ada.get_by_text("The link no longer works.")).to_be_visible()
    assert bob.goto(link).status == 404
    bob.goto("/games")
    expect(bob.get_by_role("heading", name="1 game")).to_be_visible()


def test_the_private_link_brings_ones_weights_to_another_browser(browsers):
    laptop, phone = browsers
    laptop.goto("/weights/checkers")
    laptop.get_by_label("Name for your copy").fill("Carried")
    press(laptop, "Save")
    press(laptop, "Share")
    expect(laptop.get_by_role("dialog")).to_be_visible()
    phone.goto(link_in(laptop, "The read-only link"))
    expect(phone.get_by_role("heading", name="Carried")).to_be_visible()
    assert is_accessible(phone)

    laptop.goto("/you")
    assert is_accessible(laptop)
    phone.goto(link_in(laptop, "Your private link"))
    assert is_accessible(phone)
    press(phone, "Use my data in this browser")
    expect(phone.get_by_role("link", name="Play Checkers")).to_be_visible()
    assert phone.goto("/weights/checkers?weights=Carried").ok


def test_a_tab_that_is_turned_away_says_so_and_joins_later(page, tmp_path):
    with Server(tmp_path / "data", *SHARED, "--limit", "all_tabs=1") as server:
        with Client(server.visitor()):
            play = PlayPage(page, f"{server.url}/play/connect-four")
            expect(play.message).to_contain_text("The server is full")
        expect(play.status).to_have_text("Your move, Red")
