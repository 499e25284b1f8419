"""Solving, failing and practicing, by mouse and by keyboard."""

import pytest
from playwright.sync_api import expect

from tests.support.network import UNREACHABLE, cut, go_back
from tests.support.pages import PlayPage, violations, with_motion
from tests.support.puzzles import in_stock


@pytest.fixture
def site(shared_server):
    """There each test is a new visitor."""
    return shared_server


def by_mouse(play, move):
    play.wait_for_turn()
    play.click_move(move)


def by_keyboard(play, move):
    play.wait_for_turn()
    if move.isdigit():
        play.page.keyboard.press(move)
    else:
        play.type_move(move)


def stop(clock):
    """So that a refutation is not taken back before the test has looked at it."""
    clock.pause_at(3600)


def black_to_move():
    found = (in_stock("checkers", "two-for-one shot", it) for it in range(20))
    return next(it for it in found if it[1].position.startswith("B"))


@pytest.mark.parametrize(("game", "move"), [("connect-four", by_keyboard), ("checkers", by_mouse)])
@with_motion
def test_a_puzzle_is_solved_and_stays_solved(page, game, move):
    name, puzzle, _ = black_to_move() if game == "checkers" else in_stock(game, "win in 2")
    play = PlayPage(page, f"/puzzles/{game}?id={name}")
    for it in puzzle.solution[::2]:
        move(play, it)
    expect(play.status).to_have_text("Solved!")
    page.keyboard.press("Enter")
    expect(play.status).to_contain_text("to move and win")
    go_back(page)
    expect(play.moves).to_have_text(puzzle.solution)
    expect(page.get_by_test_id("puzzles-solved")).to_have_text("1")


@pytest.mark.parametrize(("game", "move"), [("connect-four", by_mouse), ("checkers", by_keyboard)])
def test_a_wrong_try_is_refuted_on_the_board(page, clock, game, move):
    name, puzzle, wrong = black_to_move() if game == "checkers" else in_stock(game, "win in 2")
    play = PlayPage(page, f"/puzzles/{game}?id={name}")
    stop(clock)
    move(play, wrong)
    expect(play.status).to_have_text("Not that move")
    clock.run_for(1300)
    reply = play.moves.nth(1).inner_text()
    expect(page.get_by_test_id("puzzle-feedback")).to_contain_text(f" {reply}, and")
    clock.run_for(20_000)
    expect(play.moves).to_have_count(0)
    play.press("Show solution")
    expect(play.status).to_have_text("The solution")
    expect(page.locator("#missed")).to_have_text("1")
    page.keyboard.press("End")
    expect(play.moves).to_have_text(puzzle.solution)


def test_a_double_click_on_a_cut_network_is_one_move_and_a_reload_keeps_it(page):
    name, puzzle, _ = in_stock("connect-four", "win in 3")
    play = PlayPage(page, f"/puzzles/connect-four?id={name}")
    with cut(page):
        page.mouse.dblclick(*play.column(puzzle.solution[0]))
        expect(play.message).to_contain_text(UNREACHABLE)
    expect(play.moves).to_have_text(puzzle.solution[:2])
    page.reload()
    expect(play.moves).to_have_text(puzzle.solution[:2])
    expect(page.locator("#missed")).to_have_text("0")
    play.press("Hint")
    expect(play.board.locator(".mark.hint")).to_have_count(3)
    play.press("Hint")
    advice = f"Play column {puzzle.solution[2]}."
    expect(page.get_by_test_id("puzzle-feedback")).to_contain_text(advice)


@pytest.mark.parametrize("move", [by_mouse, by_keyboard])
def test_the_mistake_of_a_game_just_lost_is_practiced(page, clock, move):
    # Yellow has three in column 2, and Red can block it.
    play = PlayPage(page, "/play/connect-four?level=3&moves=424212")
    move(play, "7")
    page.get_by_role("link", name="Review").click()
    expect(page.locator("#tally-0")).to_contain_text("blunder")
    page.get_by_role("link", name="Practice my mistakes").click()
    expect(play.status).to_have_text("Red to move: do better than column 7")
    stop(clock)
    move(play, "7")
    expect(play.status).to_have_text("Not that move")
    page.keyboard.press("End")
    expect(play.moves).to_have_text(["7", "2"])
    play.press("Try again")
    move(play, "2")
    expect(play.status).to_contain_text("Solved")


def test_an_idea_is_introduced_and_threats_are_marked_on_request(page):
    def expect_threats(*cells):
        marks = page.locator(".threat")
        expect(marks).to_have_count(len(cells))
        assert marks.evaluate_all("all => all.map(it => +it.dataset.cell)") == list(cells)

    page.goto("/puzzles/connect-four")
    page.get_by_role("link", name="two threats at once").click()
    expect_threats(2, 6)
    assert violations(page) == []
    page.get_by_role("link", name="Start the puzzles").click()
    switch = page.get_by_role("switch", name="Mark threats")
    expect(switch).not_to_be_checked()
    page.keyboard.press("x")
    expect(switch).to_be_checked()

    play = PlayPage(page, "/play/connect-four?side=both&moves=4455")
    expect(page.locator(".favored.seat-0")).to_have_text(["1", "3", "5"])
    by_keyboard(play, "3")
    expect_threats(2, 6)
    page.keyboard.press("ArrowLeft")
    expect_threats()
    for key in ("End", "b", "ArrowLeft", "ArrowLeft", "ArrowDown", "ArrowDown"):
        page.keyboard.press(key)
        expect_threats(2, 6)
    said = "Column 2, row 1: empty. A threat for Red. The row favors Red"
    expect(play.board.locator("[aria-live]")).to_have_text(said)
    switch.click()
    expect_threats()


def test_a_shared_servers_menu_is_whole_on_the_narrowest_phone(page):
    page.set_viewport_size({"width": 320, "height": 640})
    page.goto("/progress")
    assert page.locator(".site nav").evaluate("it => it.scrollWidth - it.clientWidth") == 0
