"""Why? as a player meets it."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.pages import PlayPage, press, violations


def ask_why(page, address):
    """Open Why? from a game in which the engine moves first, and give its move."""
    move = PlayPage(page, f"{address}&side=second").moves.first.inner_text()
    page.get_by_test_id("why").click()
    expect(page.get_by_test_id("lab-choice")).to_have_attribute("data-move", move)
    return move


@pytest.mark.parametrize(
    ("query", "words"),
    [("algorithm=pvs&depth=7", "MAX chooses"), ("algorithm=mcts&rollouts=200", "Rollout 200.")],
)
def test_a_short_answer_comes_first_and_the_steps_one_click_further(page, query, words):
    move = ask_why(page, f"/play/checkers?{query}")
    page.reload()
    expect(page.locator("#candidates .chosen td").first).to_have_text(move)
    expect(page.locator(f".tree-top path[data-line='{move}']")).to_be_visible()
    assert violations(page) == []
    expect(page.locator("main input")).to_have_count(0)
    page.get_by_role("link", name="Step by step").click()
    expect(page.locator("#story")).to_contain_text(words)
    expect(page.get_by_test_id("lab-choice")).to_have_attribute("data-move", move)


def test_a_book_move_shows_every_exact_outcome(page):
    ask_why(page, "/play/connect-four?algorithm=best&nodes=50000")
    expect(page.locator("#candidates td:nth-child(2)")).to_have_text(
        [re.compile(it) for it in ["Red wins in 21", *["Draw"] * 2, *["Yellow wins"] * 4]]
    )


def test_why_not_mine_says_when_noise_decided_and_adds_up(page):
    assert ask_why(page, "/play/connect-four?depth=1&weights=hand-set&noise=300&seed=1") != "4"
    press(page, "4")
    expect(page.locator("#refutation")).to_contain_text("Noise decided")
    expect(page.locator("#refutation")).to_contain_text("Misjudgment")
    *parts, total = (
        [float(it.replace("−", "-")) for it in row.split("\t")[1:]]
        for row in page.locator("#refutation tbody tr").all_inner_texts()
    )
    assert [sum(it) for it in zip(*parts, strict=True)] == pytest.approx(total)
