import re

from playwright.sync_api import expect

from tests.support.pages import PlayPage, press

PATIENCE = 120_000


def test_from_a_slider_to_a_game_against_the_tuned_set(page):
    page.goto("/weights/connect-four?weights=zero")
    page.get_by_label("Center stones, slider").fill("10")
    # The match has a new seed each time, so its verdict is sure only if the gain is large.
    for name, weight in {"twos": "4", "threats": "12", "parity_threats": "24"}.items():
        page.locator(f"[name={name}]").fill(weight)
    press(page, "Is it better?")
    expect(page.locator("#match-conclusion")).to_contain_text("Better:", timeout=PATIENCE)
    page.get_by_role("link", name="This match's page").click()
    expect(page.locator("#run-status")).to_have_text("Finished")
    page.go_back()
    expect(page.locator("#match-conclusion")).to_contain_text("Better:")
    page.get_by_label("Name for your copy").fill("Centered")
    press(page, "Save")
    expect(page.locator("#set-status")).to_contain_text("Saved")

    press(page, "Tune")
    expect(page.get_by_label("Start from")).to_have_value("Centered")
    page.get_by_label("Method").select_option("gradient")
    page.get_by_text("More settings").click()
    page.get_by_label("Iterations").fill("4")
    press(page, "Start tuning")
    expect(page.locator("#run-status")).to_have_text("Finished", timeout=PATIENCE)
    expect(page.locator("#details-title")).to_have_text("Training loss and held-out loss")
    expect(page.locator(".chart canvas")).to_have_count(3)
    press(page, "Save as a new set")
    expect(page.locator("#saved")).to_contain_text("Gradient descent from Centered")
    run = page.url
    page.get_by_role("link", name="Game 2", exact=True).click()
    expect(page.locator("#sheet button").first).to_be_visible()

    page.goto("/arena/connect-four")
    page.get_by_label("Plot Gradient descent from Centered").check()
    expect(page.locator("#overlay canvas")).to_be_visible()
    page.goto(run)
    press(page, "Play against it")
    page.wait_for_url(re.compile("/play/"))
    play = PlayPage(page)
    expect(page.locator("#player-1")).to_contain_text("Gradient descent from Centered")
    play.click_move("4")
    expect(play.moves).to_have_count(2)


def test_a_painted_feature_joins_the_set_and_the_score(page):
    page.goto("/weights/tic-tac-toe?weights=zero&position=1")
    press(page, "A feature of your own")
    page.locator("#paint-board svg").click(position={"x": 20, "y": 20})
    page.get_by_label("Feature's name").fill("Top left")
    press(page, "Add to a new copy")
    expect(page.locator("[data-feature=top_left] .contribution")).to_have_text("−5")

    press(page, "Cells of Top left")
    expect(page.locator("#paint-board .piece")).to_have_attribute("data-cell", "1")
    page.locator("#paint-board svg").click(position={"x": 20, "y": 20})
    page.locator("#paint-board svg").click()
    press(page, "Keep these cells")
    expect(page.locator("[data-feature=top_left] .contribution")).to_have_text("0")
    expect(page.locator("[name=top_left]")).to_have_value("5")


def test_picked_and_typed_players_meet_and_their_standings_fit_a_phone(page, server):
    name = "Odd,depth=1 " + "w" * 40
    document = {"name": name, "weights": {"center": 1}}
    server.post("/api/weights/tic-tac-toe/sets", {"weights": document, "origin": document})
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto("/arena/tic-tac-toe")
    page.get_by_text("Type the list").click()
    page.get_by_label("Players").fill("Level 2\nname=Typed,depth=1")
    expect(page.locator("[data-player]:checked")).to_have_attribute("data-player", "Level 2")
    page.get_by_label(f"Weights: {name}").check()
    page.get_by_label("Games a pairing").fill("2")
    press(page, "Start round robin")
    expect(page.locator("#run-status")).to_have_text("Finished", timeout=PATIENCE)
    players = page.locator("#table td:first-child").all_inner_texts()
    assert sorted(players) == ["Level 2", "Typed", f"Weights: {name}"]
    expect(page.locator("#table td:visible").last).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    is_cut = "cells => cells.some(it => it.scrollWidth > it.clientWidth)"
    assert not page.locator("#pairing-rows td").evaluate_all(is_cut)


def test_the_networks_plots_are_drawn_once_they_are_asked_for(page):
    page.goto("/arena/tic-tac-toe")
    page.get_by_text("How the network learned").click()
    expect(page.locator("#training canvas:visible")).to_have_count(2)
