"""The line behind a grade, a hint or a threat can be played out on the board."""

from urllib.parse import urlencode

from playwright.sync_api import expect

from tests.support.pages import PlayPage

SHOT = "position=B:WK8,K15,K22:BK7,23,K24&moves=7-3"


def test_a_refutation_is_played_out_and_the_game_is_still_there(page):
    viewer = PlayPage(page, f"/games/checkers/view?{SHOT}#ply=1")
    reason = page.get_by_test_id("reason")
    expect(reason).to_contain_text("Allows a two-for-one shot, starting with 15-18")
    expect(page.locator("#practice")).to_be_hidden()
    viewer.press("Show what follows")
    expect(viewer.status).to_have_text("Side line: White played 15-18")
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    expect(viewer.status).to_have_text("Side line: White played 18x27x20")
    expect(reason).to_contain_text("two-for-one")
    viewer.press("Back to the game")
    expect(viewer.status).to_have_text("Black played 7-3")


def test_a_column_is_called_one_and_a_checkers_move_is_not_split_across_lines(page):
    page.goto("/games/connect-four/view?moves=1212127#ply=7")
    expect(page.locator("#verdict")).to_contain_text("Column 7 is a blunder")
    page.goto(f"/games/checkers/view?{SHOT}#ply=1")
    move = page.get_by_test_id("reason").get_by_text("15-18", exact=True)
    page.locator("#verdict").evaluate("it => { it.style.width = '1px' }")
    assert move.evaluate("it => it.getClientRects().length") == 1


def test_a_stored_review_is_back_at_once_after_a_reload(page):
    play = PlayPage(page, "/play/tic-tac-toe?side=both&moves=5")
    page.keyboard.type("219476")
    expect(play.moves).to_have_count(7)
    page.get_by_role("link", name="Review").click()
    expect(page.locator("#tally-1")).to_have_text("1 blunder")
    page.route("**/judge", lambda route: route.abort())
    page.reload()
    expect(page.locator("#tally-1")).to_have_text("1 blunder")
    expect(page.locator("#sheet .blunder")).to_have_text("2??")
    expect(page.get_by_role("link", name="Practice my mistakes")).to_be_visible()


def test_a_threat_says_why_and_plays_itself_out(page):
    play = PlayPage(page, "/play/checkers?side=both&position=B:WK3,13,24,29,32:B6,8,9,16")
    pieces = play.board.locator(".piece:not(.ghost)")
    play.press("Threat?")
    expect(play.message).to_contain_text("3x12x19")
    expect(page.locator("#advice-reason")).to_have_text("Takes two men (8 and 16) for nothing.")
    page.locator("#advice-line [data-step]").first.hover()
    expect(pieces).to_have_count(7)
    play.press("Play it out")
    expect(page.locator("#play-advice")).to_be_focused()
    expect(pieces).to_have_count(9)


def test_a_hint_keeps_its_line_back_until_the_move_is_asked_for(page):
    play = PlayPage(page, "/play/connect-four?side=both&moves=3344")
    play.press("Hint")
    expect(play.message).to_contain_text("Ask again")
    expect(page.locator("#advice")).to_be_hidden()
    play.press("Hint")
    expect(page.locator("#advice-reason")).to_contain_text("Makes two threats at once")
    expect(page.locator("#advice-line [data-step]")).to_have_count(3)


def test_the_opening_is_named_in_play_and_in_review(page):
    for address in ("/play/checkers?side=both&", "/games/checkers/view?"):
        page.goto(f"{address}moves=11-15+22-18+15x22")
        expect(page.locator("#opening")).to_have_text("Opening: Single Corner")


def test_a_beaten_engine_says_what_it_could_not_see_also_after_a_reload(page):
    """It stacks the center, whatever happens on the bottom row."""
    settings = urlencode({"depth": 1, "quiescence": "off", "weights": '{"center": 6}'})
    play = PlayPage(page, f"/play/connect-four?side=first&moves=44&{settings}")
    for column in "563":
        play.wait_for_turn()
        page.keyboard.press(column)
        expect(play.moves.get_by_text(column)).to_be_visible()
    expect(page.locator("#lesson")).to_contain_text("it looked only 1 ply ahead")
    page.reload()
    expect(page.locator("#lesson")).to_contain_text("went wrong on move 2, with column 4")
    expect(page.locator("#thinking-caption")).to_have_text("Yellow's search on move 2")
    expect(page.get_by_test_id("thinking-tree")).to_have_attribute("data-move", "4")
    play.press("Show the move")
    expect(page.locator("#moves [aria-current]")).to_have_text("4")
