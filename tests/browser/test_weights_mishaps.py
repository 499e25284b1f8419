"""The editor on a bad network, in two tabs, and with an impatient user."""

import re
import secrets
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.network import (
    UNREACHABLE,
    cut,
    go_back,
    held,
    refused,
    requests_of_a_double_click,
)
from tests.support.pages import press, press_and_confirm

EDITOR = "/weights/tic-tac-toe"
SETS = "**/api/weights/*/sets"
PAINTED = {"edge": {"cells": [2], "piece": "any"}}


@pytest.fixture
def name():
    return f"Set {secrets.token_hex(4)}"


@pytest.fixture
def open_set(page, server, name):
    """Save a set and open it. Gives a function that reads its stored weights."""

    def open_set(features=PAINTED, position="", **weights):
        document = {"name": name, "weights": {"center": 100} | weights, "features": features}
        server.post(f"/api{EDITOR}/sets", {"weights": document, "origin": {"center": 0}})
        page.goto(f"{EDITOR}?weights={name}&position={position}")
        expect(page.locator("#set-status")).to_contain_text("Saved")
        return lambda: server.get(f"{EDITOR}/file", params={"weights": name}).json()["weights"]

    return open_set


def field(page, name):
    return page.locator(f"[name='{name}']")


def paint(page):
    press(page, "A feature of your own")
    page.locator("#paint-board svg").click(position={"x": 20, "y": 20})
    page.get_by_label("Feature's name").fill("Top left")


@pytest.mark.parametrize("text", ["20000", "1,000"])
def test_a_beginning_is_not_stored_though_the_field_is_left_first(page, open_set, text):
    stored = open_set()
    field(page, "center").select_text()
    with page.expect_response("**/sets/*"):
        page.keyboard.insert_text(text[0])
    with held(page, "**/explain"):
        page.keyboard.type(text[1:])
        page.keyboard.press("Tab")
        page.keyboard.press("Tab")
    expect(page.locator("#set-status")).to_contain_text("earlier value")
    assert stored()["center"] == 100


@pytest.mark.parametrize("finish", ["Enter", "Tab"])
def test_a_number_is_scored_at_once_but_stored_only_when_finished(page, open_set, finish):
    stored = open_set(position="5")
    field(page, "center").fill("2000")
    for _ in range(2):
        expect(page.locator("[data-feature=center] .contribution")).to_have_text("−2000")
        expect(page.locator("#set-status")).to_contain_text("Press Enter")
        assert stored()["center"] == 100
        page.reload()
    expect(field(page, "center")).to_be_enabled()
    field(page, "center").press(finish)
    expect(page.locator("#set-status")).to_contain_text("Saved")
    assert stored()["center"] == 2000


def test_a_slider_is_stored_when_it_is_released(page, open_set):
    stored = open_set()
    page.locator("[data-feature=center] [type=range]").hover()
    page.mouse.down()
    expect(page.locator("#set-status")).to_contain_text("Press Enter")
    assert stored()["center"] == 100
    page.mouse.up()
    expect(page.locator("#set-status")).to_contain_text("Saved")
    assert stored()["center"] == float(field(page, "center").input_value()) != 100


def test_a_number_that_was_stored_with_no_answer_can_be_taken_back(page, open_set):
    stored = open_set()
    with cut(page, "**/sets/*"):
        with held(page, "**/explain"):
            field(page, "center").fill("2000")
            page.keyboard.press("Enter")
            page.route("**/sets/*", lambda route: (route.fetch(), route.abort()), times=1)
        expect(page.locator("#set-status")).to_contain_text("Not saved")
        assert stored()["center"] == 2000
        field(page, "center").fill("100")
        page.keyboard.press("Enter")
    expect(page.locator("#set-status")).to_contain_text("Saved")
    assert stored()["center"] == 100


def test_an_edit_made_during_a_cut_is_reported_in_view_and_saved_after_it(page, open_set):
    stored = open_set()
    page.set_viewport_size({"width": 390, "height": 500})
    page.locator("#add-feature").scroll_into_view_if_needed()
    with cut(page):
        field(page, "edge").fill("7")
        page.keyboard.press("Enter")
        expect(page.locator(".toast")).to_contain_text(f"Not saved: {UNREACHABLE}")
        expect(page.locator("#total")).to_have_text("–")
    expect(page.locator("#set-status")).to_contain_text("Saved")
    expect(page.locator(".toast")).to_have_count(0)
    assert stored()["edge"] == 7


@pytest.mark.parametrize("action", ["Save", "Copy", "Add to a new copy"])
def test_a_copy_is_made_once_under_the_typed_name(page, name, action):
    page.goto(f"{EDITOR}?weights=zero")
    page.get_by_label("Name for your copy").fill(name)
    if action.startswith("Add"):
        paint(page)
    with refused(page, SETS) as words:
        press(page, action)
        expect(page.get_by_text(words)).to_be_in_viewport()
    requests = requests_of_a_double_click(page.get_by_role("button", name=action, exact=True), SETS)
    expect(page.locator("#set-choice")).to_have_value(name)
    assert len(requests) == 1


def test_weights_that_could_not_be_read_are_not_saved_in_their_old_state(page, name):
    page.goto(f"{EDITOR}?weights=zero")
    expect(page.locator("#total")).to_have_text("0")
    with refused(page, "**/explain") as words:
        field(page, "center").fill("9")
        press(page, "Save")
        expect(page.locator("#set-error")).to_have_text(words)
    expect(page.locator("#set-choice")).to_have_value("zero")


def test_after_back_the_menu_names_the_set_even_if_it_was_renamed(page, server, open_set, name):
    open_set()
    set_id = parse_qs(urlsplit(page.url).query)["set"][0]
    page.locator("#set-choice").select_option("zero")
    expect(page.get_by_label("Name for your copy")).to_be_enabled()
    assert server.request("PATCH", f"/api{EDITOR}/sets/{set_id}", json={"name": f"{name}x"}).ok
    go_back(page)
    expect(page.locator("#set-choice")).to_have_value(f"{name}x")
    expect(field(page, "center")).to_have_value("100")


@pytest.mark.parametrize("odd", ["3", "constructor"])
def test_each_painted_row_shows_its_own_figures_whatever_its_name(page, open_set, odd):
    open_set(PAINTED | {odd: {"cells": [1], "piece": "any"}}, "1", **{"edge": 2, odd: 7})
    expect(page.locator(f"[data-feature='{odd}'] .contribution")).to_have_text("−7")
    expect(page.locator("[data-feature=edge] .contribution")).to_have_text("0")
    expect(page.locator(f"#error-{odd}")).to_be_empty()
    press(page, "Reset")
    expect(field(page, odd)).to_have_value("0")


def test_reset_brings_back_painted_features_and_a_copy_leaves_the_name(page, server, name):
    def stored():
        return server.get(f"{EDITOR}/file", params={"weights": name}).json()

    origin = {
        "name": "First",
        "weights": {"edge": 3, "top": 5},
        "features": PAINTED | {"top": {"cells": [1], "piece": "any"}},
    }
    moved = {"edge": {"cells": [8], "piece": "any"}}
    edited = {"name": name, "weights": {"edge": 4}, "features": moved}
    server.post(f"/api{EDITOR}/sets", {"weights": edited, "origin": origin})
    before = stored()
    page.goto(f"{EDITOR}?weights={name}")
    press(page, "Reset")
    expect(field(page, "top")).to_have_value("5")
    assert (stored()["features"], stored()["weights"]["edge"]) == (origin["features"], 3)
    press(page, "Undo")
    expect(field(page, "edge")).to_have_value("4")
    expect(page.locator("#set-status")).to_contain_text("Saved")

    page.get_by_label("Name", exact=True).fill(f"{name} too")
    press(page, "Copy")
    expect(page.locator("#set-choice")).to_have_value(f"{name} too")
    assert stored() == before


def test_a_removal_that_fails_says_so(page, open_set):
    open_set()
    with cut(page):
        press_and_confirm(page, "Remove Edge")
        expect(page.locator(".toast")).to_contain_text(UNREACHABLE)


@pytest.mark.parametrize("edited", [["center"], ["center", "edge"]])
def test_a_second_tab_goes_on_saving_after_a_feature_is_removed(page, open_set, edited):
    stored = open_set()
    other = page.context.new_page()
    other.goto(page.url)
    expect(other.locator("#set-status")).to_contain_text("Saved")
    press_and_confirm(page, "Remove Edge")
    expect(field(page, "edge")).to_have_count(0)
    with held(other, "**/explain"):
        for feature in edited:
            field(other, feature).fill("8")
        other.keyboard.press("Enter")
    expect(field(other, "edge")).to_have_count(0)
    expect(other.locator("#set-status")).to_contain_text("Saved")
    assert stored() == {"center": 8, "corners": 0, "threats": 0}


def test_a_second_tab_follows_a_new_name(page, open_set, name):
    open_set()
    other = page.context.new_page()
    other.goto(page.url)
    page.get_by_label("Name", exact=True).fill(f"{name}x")
    press(page, "Save")
    expect(page.locator("#set-choice")).to_have_value(f"{name}x")
    field(other, "center").fill("8")
    expect(other.get_by_label("Name", exact=True)).to_have_value(f"{name}x")
    expect(other).to_have_url(re.compile(f"{name[4:]}x"))


def test_one_match_is_played_and_shown_only_beside_its_weights(page, open_set, server):
    open_set()
    requests = requests_of_a_double_click(
        page.get_by_role("button", name="Is it better?"), "**/match"
    )
    expect(page.locator("#match")).to_be_visible()
    assert len(requests) == 1
    server.post("/api" + page.locator("#match-link").get_attribute("href"), {"action": "cancel"})
    field(page, "center").fill("-100")
    expect(page.locator("#match")).to_be_hidden()
    expect(page.locator("#match-link")).to_be_hidden()
    field(page, "center").fill("100")
    expect(page.locator("#match")).to_be_visible()


def test_moves_made_while_the_server_is_slow_all_count(page):
    page.goto("/weights/connect-four?position=")
    expect(page.locator("#board svg.live")).to_be_visible()
    with held(page, "**/explain"):
        board = page.get_by_test_id("board")
        width = board.bounding_box()["width"]
        for column in (4, 4, 5):
            board.click(position={"x": (column - 0.5) * width / 7, "y": width / 2})
    expect(page.locator("#position")).to_have_value("445")
    page.locator("#position").fill("99")
    page.keyboard.press("Enter")
    expect(page.locator("#board-message")).not_to_be_empty()
    press(page, "Take back a move")
    expect(page.locator("#position")).to_have_value("44")
