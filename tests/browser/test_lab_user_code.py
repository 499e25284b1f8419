import re

import pytest
from playwright.sync_api import expect

from tests.support.pages import PlayPage
from tests.support.server import Server
from tests.support.solutions import NEGAMAX, WRONG

EVALUATE = "def evaluate(board):\n    return 7 if board.position[-1:] == '2' else 9\n"


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    path = tmp_path_factory.mktemp("code") / "ana.py"
    path.write_text(EVALUATE)
    return path


@pytest.fixture(scope="module")
def site(file, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("lab") / "data", "--code", str(file)) as server:
        yield server


def test_a_slip_is_marked_in_both_trees_until_the_file_is_mended(page, file):
    file.write_text(WRONG["alpha never raised"][0])
    page.goto("/lab/tic-tac-toe/code")
    expect(page.locator("#check-message")).to_contain_text("never cuts")
    expect(page.locator("#own-canvas .wrong:not(.pruned)")).to_have_count(1)
    expect(page.locator("#textbook-canvas .wrong.pruned")).to_have_count(1)

    file.write_text(NEGAMAX)
    page.get_by_role("button", name="Search").click()
    expect(page.locator("#check")).to_contain_text("passes")
    expect(page.locator(".wrong")).to_have_count(0)
    page.locator("#own-canvas [data-key='1']").click()
    expect(page).to_have_url(re.compile("node=1"))
    page.reload()
    expect(page.locator("#selected")).to_contain_text("After 1")


def test_why_repeats_a_search_by_the_users_evaluation_until_that_changes(page, file):
    file.write_text(EVALUATE)
    play = PlayPage(page, "/play/connect-four?code=ana&depth=1")
    play.wait_for_turn()
    play.type_move("4")
    expect(play.moves).to_have_count(2)
    page.get_by_test_id("why").click()
    page.locator("#my-moves").get_by_role("button", name="3").click()
    expect(page.locator("#refutation")).to_contain_text("−9 for Yellow")
    page.get_by_role("link", name="Step by step").click()
    expect(page.locator("#story")).to_contain_text("The value is −7, and MAX chooses 2")
    expect(page.locator("#canvas")).to_contain_text("static −9")

    file.write_text(EVALUATE.replace("7", "8"))
    page.reload()
    expect(page.locator("main")).to_contain_text("ana.py has changed")
