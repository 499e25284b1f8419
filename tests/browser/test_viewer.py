"""The review and set-up pages on a bad network, and under impatient hands."""

import random
import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from search import Board
from tests.support.network import UNREACHABLE, click_twice, cut, go_back, held, refused
from tests.support.pages import PlayPage, press_and_confirm

BLUNDERED = "/games/connect-four/view?moves=1212121"
ENDING = "B:WK32:BK1,K2"


def wander(plies):
    """Kings' moves, with no capture."""
    board, chance = Board("checkers", ENDING), random.Random(1)
    while len(board.moves) < plies:
        afters = [board.unclaimed().play(it) for it in board.unclaimed().legal_moves()]
        quiet = [it for it in afters if it.state.is_quiet() and not it.state.is_lost()]
        board = chance.choice(quiet) if quiet else board.previous.previous
    return board.moves


def test_a_review_resumes_after_a_cut(page):
    with cut(page):
        page.goto(BLUNDERED)
        expect(page.locator("#message")).to_contain_text(UNREACHABLE)
    expect(page.locator("#tally-1")).to_contain_text("blunder")
    expect(page.locator("#message")).to_be_empty()
    expect(page.locator("svg.live")).to_be_visible()


def test_a_blunder_is_told_in_words_and_the_board_marks_the_better_move(page):
    viewer = PlayPage(page, "/games/connect-four/view?moves=4455326#ply=3")
    expect(page.locator("#tally-0")).to_have_text("1 blunder")
    expect(page.locator("#verdict")).to_contain_text("win into a loss; column 4 keeps the win")
    expect(page.locator("#verdict")).not_to_contain_text("It turns")
    ring = page.locator(".arrow .halo").bounding_box()
    assert ring["x"] < viewer.column(4)[0] < ring["x"] + ring["width"]
    baselines = page.locator("#sheet button").evaluate_all(
        """moves => moves.slice(0, 4).map(move => {
            const text = document.createRange();
            text.selectNodeContents(move);
            return text.getBoundingClientRect().bottom;
        })"""
    )
    assert len(set(baselines)) == 1


def test_a_resignation_is_named_in_the_review_and_is_a_loss_in_the_library(page):
    play = PlayPage(page, "/play/tic-tac-toe?depth=1")
    play.wait_for_turn()
    play.type_move("5")
    expect(play.moves).to_have_count(2)
    press_and_confirm(page, "Resign")
    page.get_by_role("link", name="Review").click()
    expect(page.locator("#ending")).to_contain_text("O won in 1 move: X resigned")
    link = page.locator(f"[href='{urlsplit(page.url).path}']")
    row = page.get_by_role("listitem").filter(has=link)
    page.goto("/games")
    expect(row).to_contain_text("Lost in 1 move")


def test_a_refused_review_says_so_and_goes_on_at_the_next_step(page):
    with refused(page, "**/judge") as words:
        page.goto(BLUNDERED)
        expect(page.locator("#message")).to_contain_text(words)
        expect(page.locator("#tally-0")).to_have_text("Stopped at 0 of 7")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#tally-1")).to_contain_text("blunder")


def test_moves_tried_before_the_server_answers_are_all_kept(page):
    with held(page, "**/position"):
        viewer = PlayPage(page, "/games/connect-four/view")
        click_twice(viewer.board)
        viewer.click_move("5")
        viewer.type_move("6")
    expect(page.locator("#sheet button")).to_have_text([re.compile(f"^{it}") for it in "456"])
    viewer.type_move("9")
    expect(viewer.message).to_contain_text("not a column")
    expect(page.get_by_test_id("move-input")).to_have_value("9")


def test_the_better_line_says_when_it_fails_and_back_returns_to_the_move(page):
    viewer = PlayPage(page, f"{BLUNDERED}#ply=6")
    expect(page.locator("#tally-1")).to_contain_text("blunder")
    with refused(page, "**/position") as words:
        viewer.press("Show the better line")
        expect(viewer.message).to_have_text(words)
    click_twice(page.locator("#show-better"))
    expect(viewer.status).to_have_text("Side line: Yellow played 1")
    viewer.press("Back to the game")
    expect(viewer.status).to_have_text("Red played 1")
    page.get_by_role("link", name="Try again from here").click()
    expect(viewer.status).to_have_text("Your move, Yellow")
    go_back(page)
    expect(page.locator("#sheet [aria-current]")).to_have_attribute("data-number", "3.")


def test_a_reviews_work_for_each_move_does_not_grow_with_the_game(page):
    sent = []

    def judge(route):
        sent.append(route.request.post_data_json)
        info = {"move": "1-5", "pv": [], "standing": "a draw", "expected": 0.5}
        route.fulfill(json={"info": info, "grade": {"label": None, "chance": 0.5, "loss": 0}})

    page.route("**/judge", judge)
    page.add_init_script(
        """window.added = 0;
        new MutationObserver(changes => changes.forEach(it => added += it.addedNodes.length))
            .observe(document, {childList: true, subtree: true})"""
    )
    moves = wander(200)
    page.goto(f"/games/checkers/view?position={ENDING}&moves={'+'.join(moves)}")
    expect(page.locator("#tally-1")).to_have_text("No mistakes", timeout=90_000)
    assert len(sent) == len(moves)
    assert 4 < max(len(it["moves"]) for it in sent) <= 80
    for ply, it in enumerate(sent):
        whole = Board.replay("checkers", ENDING, moves[:ply])
        assert Board.replay("checkers", it["start"], it["moves"]) == whole
    assert page.evaluate("added") < 20 * len(moves)
    page.close()


@pytest.mark.parametrize(
    ("game", "position", "pieces"), [("checkers", "W:W30:B9", 2), ("connect-four", "445", 3)]
)
@pytest.mark.parametrize("use", ["Play from here", "Analyze"])
def test_set_up_uses_a_pasted_position_however_slow_the_server(page, game, position, pieces, use):
    board = PlayPage(page, f"/games/{game}/setup")
    with held(page, "**/position"):
        page.locator("#position").fill(position)
        click_twice(page.get_by_role("link", name=use))
    expect(board.status).to_have_text(re.compile("Your move, (White|Yellow)|(White|Yellow) to"))
    expect(board.board.locator(".piece:not(.ghost)")).to_have_count(pieces)
    go_back(page)
    expect(page.locator("#position")).to_have_value(position)


def test_set_up_offers_no_use_of_a_bad_position_and_outlasts_a_cut(page):
    board = PlayPage(page, "/games/checkers/setup")
    page.locator("#position").fill("B:W30:B99")
    expect(page.locator("#problem")).to_contain_text(re.compile("^Not a legal position: .*99"))
    expect(page.locator("#uses [href]")).to_have_count(0)
    page.locator("#position").fill("B:W30:B9")
    expect(board.board.locator(".piece")).to_have_count(2)
    with cut(page):
        board.click_squares(10)
        expect(page.locator("#problem")).to_contain_text(UNREACHABLE)
    expect(page.locator("#position")).to_have_value("B:W30:B9,10")
    expect(page.locator("#problem")).to_be_empty()


def test_set_up_keeps_quick_moves_and_takes_back_once(page):
    board = PlayPage(page, "/games/connect-four/setup")
    with held(page, "**/position"):
        for column in "123":
            board.click_move(column)
    expect(page.locator("#position")).to_have_value("123")
    click_twice(page.locator("#clear"))
    board.click_move("7")
    expect(page.locator("#position")).to_have_value("127")


def test_given_moves_are_nobodys_mistakes_and_another_try_meets_the_same_engine(page):
    """O's 2 loses by force, but was given. X, a person, then makes the only winning move."""
    play = PlayPage(page, "/play/tic-tac-toe?level=7&moves=5+2+1+3")
    play.type_move("9")
    page.get_by_role("link", name="Review").click()
    expect(page.locator(".tally")).to_have_text(["No mistakes"] * 2)
    expect(page.locator("#practice")).to_be_hidden()
    page.locator("#sheet .blunder").first.click()
    expect(play.status).to_have_text("Given move: O played 2")
    page.get_by_role("link", name="Try again from here, as O").click()
    expect(page.locator("#player-0 .who")).to_have_text("Level 7")
