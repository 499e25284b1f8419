"""The Arena's pages on a bad network, and with an impatient user."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.network import UNREACHABLE, cut, go_back, refused, requests_of_a_double_click
from tests.support.pages import press
from tests.support.runs import ENDLESS_TUNING, TUNING, start, until

ARENA = "/arena/tic-tac-toe"


@pytest.fixture
def run(page, server):
    """A tuning run, open in the page. Gives its address in the API."""
    address = start(server, "tuning", ENDLESS_TUNING)
    page.goto(address.removeprefix("/api"))
    yield address
    server.request("DELETE", address, json={})


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


@pytest.mark.parametrize(
    ("kind", "action"), [("tuning", "Start tuning"), ("tournament", "Start round robin")]
)
def test_a_run_starts_once_and_back_finds_the_form_as_it_was_left(page, server, kind, action):
    page.goto(ARENA)
    page.get_by_label("Method").select_option("gradient")
    page.get_by_text("More settings").click()
    page.get_by_label("Nodes a move").fill("1,000")
    page.get_by_text("Type the list").click()
    page.get_by_label("Players").fill("depth=1\ndepth=2")
    with refused(page, f"**/{kind}") as words:
        press(page, action)
        expect(page.get_by_text(words).last).to_be_in_viewport()
    requests = requests_of_a_double_click(button(page, action), f"**/{kind}")
    page.wait_for_url("**/arena/runs/*")
    assert len(requests) == 1
    address = page.url.removeprefix(server.url)
    server.post(f"/api{address}", {"action": "cancel"})

    go_back(page)
    expect(page.locator(f"[href='{address}']")).to_be_visible()
    expect(page.get_by_label("Method")).to_have_value("gradient")
    page.get_by_text("More settings").evaluate("it => it.parentNode.open = true")
    expect(page.locator("[data-method]:visible")).to_have_attribute("data-method", "gradient")
    expect(page.get_by_label("Players")).to_have_value("depth=1\ndepth=2")
    expect(button(page, action)).to_be_enabled()


def test_locks_outlast_a_change_of_the_starting_set_and_a_reload(page):
    page.goto(ARENA)
    page.get_by_text("Lock some weights").click()
    page.locator("#locks [value=corners]").check()
    page.get_by_label("Start from").select_option("zero")
    expect(page.locator("#locks :checked")).to_have_attribute("value", "corners")
    page.reload()
    expect(page.locator("#locks :checked")).to_have_attribute("value", "corners")


def test_a_plot_that_cannot_be_fetched_says_so(page, server):
    start(server, "tuning", TUNING | {"iterations": "1"})
    page.goto("/arena/connect-four")
    with cut(page):
        page.locator("[data-run]").first.check()
        expect(page.locator(".toast")).to_contain_text(UNREACHABLE)


def test_a_double_click_on_pause_does_not_resume(page, clock, server, run):
    with refused(page, re.compile(f"{run}$")) as words:
        press(page, "Pause")
        expect(page.locator(".toast")).to_have_text(words)
    actions = []
    page.on("request", lambda it: it.method == "POST" and actions.append(it.post_data_json))
    expect(button(page, "Pause")).to_be_enabled()
    # The clock stands still, so the second click is soon enough however busy the machine is.
    clock.pause_at(3600)
    press(page, "Pause")
    button(page, "Resume").click(force=True)
    clock.resume()
    expect(button(page, "Resume")).to_be_enabled()
    assert actions == [{"action": "pause"}]

    page.get_by_role("link", name="All Connect Four runs").click()
    page.wait_for_url("**/arena/connect-four")
    server.post(run, {"action": "cancel"})
    go_back(page)
    expect(page.locator("#run-status")).to_have_text("Canceled")


def test_saved_as_is_said_only_of_the_weights_that_were_saved(page, server, run):
    until(server, run, lambda view: view["iterations"])
    press(page, "Pause")
    requests = requests_of_a_double_click(button(page, "Save as a new set"), "**/sets")
    expect(page.locator("#saved")).to_contain_text("Saved as")
    expect(button(page, "Save as a new set")).to_be_disabled()
    assert len(requests) == 1

    press(page, "Resume")
    saved = requests[0].request.post_data_json["weights"]
    until(server, run, lambda view: view["weights"] != saved)
    press(page, "Cancel")
    expect(page.locator("#run-status")).to_have_text("Canceled")
    expect(button(page, "Save as a new set")).to_be_enabled()
    expect(page.locator("#saved")).to_be_hidden()


def test_a_run_is_followed_again_after_a_cut(page, run):
    expect(page.locator("#run-status")).to_contain_text("Tuning")
    with cut(page):
        expect(page.locator("#run-error")).to_contain_text(UNREACHABLE)
    expect(page.locator("#run-error")).to_be_empty()
