import re

import pytest
from playwright.sync_api import expect

from search import Board, Engine
from tests.support.pages import PlayPage, press_and_confirm, with_motion
from tests.support.server import wait_until

PHONE = {"width": 390, "height": 844}
TWO_ROUTES = "/play/checkers?side=both&position=B:W6,7,14,15,32:B2"


def play_to_the_end(play, game):
    """Play by mouse, as well as a deep search does, and return the finished board."""
    board = Board(game)
    while not board.outcome:
        if board.turn == 0:
            play.wait_for_turn()
            play.click_move(Engine(depth=10, weights="hand-set").choose(board).move)
        board = board.play(play.move_after(board))
    return board


def test_a_whole_game_of_connect_four_by_mouse(page):
    play = PlayPage(page, "/play/connect-four?depth=1&weights=zero")
    play_to_the_end(play, "connect-four")
    expect(play.status).to_have_text("Red wins: four in a row")
    assert play.board.locator(".mark.winning").count() >= 4


def test_a_whole_game_of_checkers_by_mouse(page):
    play = PlayPage(page, "/play/checkers?depth=1&quiescence=off&weights=zero")
    board = play_to_the_end(play, "checkers")
    expect(play.status).to_contain_text("Black wins")
    assert any(move.count("x") > 1 for move in board.moves[::2]), "no multi-jump was played"
    assert play.board.locator(".seat-0 .crown").count() > 0


@pytest.mark.parametrize(("algorithm", "counter"), [("alphabeta", "depth"), ("mcts", "rollouts")])
@with_motion
def test_the_thinking_rises_before_the_move_arrives(page, algorithm, counter):
    play = PlayPage(page, f"/play/checkers?algorithm={algorithm}&time=600&side=second")
    first = wait_until(lambda: play.counter(counter))
    wait_until(lambda: play.counter(counter) > first)
    expect(page.get_by_test_id("thinking-pv")).to_contain_text("-")
    expect(play.moves).to_have_count(0)
    play.press("Move now")
    expect(play.moves).to_have_count(1)
    assert play.counter("nodes") > 0


@with_motion
def test_a_capture_with_two_routes_lets_the_player_pick(page):
    play = PlayPage(page, TWO_ROUTES)
    expect(play.board.locator(".mark.forced")).to_have_count(1)
    play.click_squares(2, 18)
    expect(play.message).to_contain_text("2 routes")
    play.click_squares(11)
    expect(play.moves).to_have_text(["2x11x18"])


def test_escape_takes_back_half_a_jump(page):
    play = PlayPage(page, TWO_ROUTES)
    play.click_squares(2, 11)
    page.keyboard.press("Escape")
    play.click_squares(2, 9, 18)
    expect(play.moves).to_have_text(["2x9x18"])


@with_motion
def test_a_piece_can_be_dragged_and_a_refusal_says_why(page):
    play = PlayPage(page, "/play/checkers?side=both")
    play.click_squares(9, 18)
    expect(play.message).to_contain_text("one square diagonally")
    play.drag(play.square(11), play.square(15))
    expect(play.moves).to_have_text(["11-15"])


def test_keys_play_walk_and_take_back(page):
    play = PlayPage(page, "/play/connect-four?side=both")
    for key in ["Home", "ArrowLeft", *"445"]:
        page.keyboard.press(key)
    expect(play.moves).to_have_text(["4", "4", "5"])
    page.keyboard.press("ArrowLeft")
    expect(play.board.locator(".piece")).to_have_count(2)
    page.keyboard.press("Home")
    expect(play.board.locator(".piece")).to_have_count(0)
    page.keyboard.press("End")
    play.press("Take back")
    expect(play.moves).to_have_text(["4", "4"])


def test_analysis_follows_the_position_shown_and_its_line_can_be_previewed(page):
    play = PlayPage(page, "/play/connect-four?side=both&position=445")
    play.type_move("5")
    play.press("Analyze")
    expect(page.get_by_test_id("verdict")).to_contain_text("Red wins in 2")
    page.locator("#thinking-pv [data-step='3']").hover()
    expect(play.board.locator(".piece")).to_have_count(7)
    page.mouse.move(0, 0)
    page.keyboard.press("Home")
    expect(page.locator("#thinking-caption")).to_contain_text("Yellow to move")


def test_a_reload_and_a_second_tab_continue_the_game(page):
    play = PlayPage(page, "/play/checkers?side=both")
    play.type_move("11x15")
    expect(play.moves).to_have_text(["11-15"])
    second = PlayPage(page.context.new_page(), page.url)
    page.reload()
    second.type_move("23-19")
    expect(play.moves).to_have_text(["11-15", "23-19"])


def test_a_move_made_while_the_server_is_down_is_played_once(page, own_server):
    play = PlayPage(page, f"{own_server.url}/play/connect-four?depth=2")
    play.type_move("4")
    expect(play.moves).to_have_count(2)
    own_server.kill()
    expect(play.status).to_contain_text("Connection lost")
    play.click_move("1")
    own_server.start()
    expect(play.moves).to_have_text(["4", re.compile(r"\d"), "1", re.compile(r"\d")])
    expect(play.status).to_contain_text("Your move")


def test_the_settings_keep_what_was_typed_until_it_is_right(page):
    play = PlayPage(page, "/play/connect-four")
    play.press("Settings")
    page.get_by_label("Just watch").check()
    red, yellow = (page.get_by_role("group", name=f"Engine for {it}") for it in ("Red", "Yellow"))
    for engine in (red, yellow):
        engine.get_by_label("Level").select_option("")
    red.get_by_label("Depth").fill("many")
    yellow.get_by_label("Algorithm").select_option("mcts")
    yellow.get_by_label("Rollouts").fill("100")
    play.press("Start new game")
    expect(page.locator("#settings .error")).to_contain_text("depth must be")
    red.get_by_label("Depth").fill("2")
    play.press("Start new game")
    expect(page.locator("#player-1")).to_contain_text("100 rollouts")
    play.press("Pause")
    expect(play.status).to_contain_text("Paused")
    plies = play.moves.count()
    play.press("Step")
    expect(play.moves).to_have_count(plies + 1)


@pytest.mark.parametrize("size", [(1280, 800), (390, 844)])
def test_the_board_needs_no_scrolling(page, game, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    box = PlayPage(page, f"/play/{game}").board.bounding_box()
    assert box["y"] + box["height"] <= size[1]
    assert box["width"] > 0.5 * size[0]
    assert page.evaluate("document.documentElement.scrollWidth") <= size[0]


def test_analysis_writes_the_exact_outcome_above_every_column(page):
    play = PlayPage(page, "/play/connect-four?side=both")
    play.press("Analyze")
    expect(play.board.locator(".outcome")).to_have_count(7)
    expect(page.locator("#thinking-source")).to_have_text("Opening book")
    # In one step, since the page may redraw them at any moment.
    outcomes = play.board.evaluate(
        """board => [...board.querySelectorAll(".outcome")]
            .map(it => [it.getBoundingClientRect().x, it.textContent])"""
    )
    expected = [
        "loses in 20",
        "loses in 21",
        "draw",
        "wins in 21",
        "draw",
        "loses in 21",
        "loses in 20",
    ]
    assert [text for _, text in sorted(outcomes)] == expected


@with_motion
def test_pausing_leaves_the_search_on_the_screen(page):
    play = PlayPage(page, "/play/checkers?side=none&time=600")
    wait_until(lambda: play.counter("depth") > 3)
    play.press("Pause")
    expect(page.locator("#thinking-caption")).to_contain_text("paused")
    assert play.counter("depth") > 3


def test_the_networks_prior_is_shown_beside_the_visits_here_and_in_the_lab(page):
    play = PlayPage(page, "/play/connect-four?side=second&algorithm=puct&rollouts=300")
    expect(play.moves).to_have_count(1, timeout=90_000)
    expect(page.locator("#visit-rows tr").first.locator("td").nth(2)).to_contain_text("%")
    expect(page.locator("#prior-heading")).to_be_visible()
    page.get_by_role("link", name="Why?").click()
    page.get_by_role("link", name="Step by step").click()
    expect(page.locator("#levels th").nth(1)).to_have_text("Prior")


@pytest.mark.parametrize("advice", ["Hint", "Threat?"])
def test_advice_and_the_columns_outcomes_are_shown_together(page, advice):
    play = PlayPage(page, "/play/connect-four?side=both&moves=41414")
    play.press("Threat?")
    expect(play.message).to_contain_text("threatens to win")
    play.press("Analyze")
    expect(play.board.locator(".outcome")).to_have_count(7)
    play.press(advice)
    play.press(advice)
    expect(play.message).to_contain_text(re.compile("(play|with)( column)? 4"))
    expect(play.board.locator(".outcome")).to_have_count(7)


def test_analysis_writes_the_outcome_of_the_only_column_left(page):
    position = "121212343434565656212121434343656565"
    assert Board("connect-four", position).legal_moves() == ["7"]
    play = PlayPage(page, f"/play/connect-four?side=both&position={position}")
    play.press("Analyze")
    expect(play.board.locator(".outcome")).to_have_text(["draw"])


def test_a_hint_ends_with_the_game(page):
    play = PlayPage(page, "/play/connect-four?side=second&moves=41414")
    page.keyboard.type("hh")
    expect(play.message).to_have_text("Hint: play 4.")
    press_and_confirm(page, "Resign")
    expect(play.status).to_contain_text("resigned")
    expect(play.message).to_be_empty()
    expect(play.board.locator(".mark.hint, .arrow")).to_have_count(0)


def test_every_slip_with_a_checker_is_explained(page):
    play = PlayPage(page, "/play/checkers?side=both")
    play.click_squares(22)
    expect(play.message).to_contain_text("the other side")
    play.click_squares(15)
    expect(play.message).to_contain_text("Pick a piece")
    play.drag(play.square(11), play.point(2.5 / 8, 4.5 / 8))
    expect(play.message).to_contain_text("dark squares")
    play.drag(play.square(6), play.square(10))
    expect(play.message).to_contain_text("square 10 is occupied")
    play.drag(play.square(9), play.square(22))
    expect(play.message).to_contain_text("square 22 is occupied")
    expect(play.moves).to_have_count(0)


@pytest.mark.parametrize("game", ["checkers", "connect-four"])
@pytest.mark.browser_context_args(viewport=PHONE, has_touch=True, is_mobile=True)
@with_motion
def test_on_a_phone_a_touch_of_the_board_ends_a_preview(page, game):
    play = PlayPage(page, f"/play/{game}?side=second&depth=4")
    play.wait_for_turn()
    expect(page.locator("#thinking-depth")).to_have_text("4")
    page.locator("#thinking-pv [data-step='3']").tap()
    expect(play.message).to_contain_text("Preview: 3 plies")
    play.board.tap()
    play.wait_for_turn()
    expect(play.message).to_be_empty()
    expect(play.moves).to_have_count(1)


def test_apply_remembers_the_level_and_never_ignores_a_typed_position(page):
    play = PlayPage(page, "/play/connect-four")
    play.press("Settings")
    page.get_by_label("Start a new game from").fill("4455")
    play.press("Apply to this game")
    expect(play.board.locator(".piece")).to_have_count(4)
    page.keyboard.press("1")
    expect(play.moves).to_have_count(2)
    play.press("Settings")
    page.get_by_role("group", name="Engine for Yellow").get_by_label("Level").select_option("6")
    page.get_by_label("Start a new game from").fill("11")
    play.press("Apply to this game")
    expect(page.locator("#settings .error")).to_contain_text("choose Start new game")
    page.get_by_label("Start a new game from").clear()
    play.press("Apply to this game")
    expect(page.locator("#settings")).to_be_hidden()
    page.goto("/play/connect-four")
    expect(page.locator("#player-1")).to_contain_text("Level 6")
