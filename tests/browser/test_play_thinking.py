"""The verdict, the reason and the picture of the search, on the play page and the front page."""

import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from search import Board, Engine
from search.core.catalog import GAMES
from tests.support.pages import PlayPage, violations, with_motion

BRANCHES = """tree => [...tree.querySelectorAll(".branch")].map(it => {
    const xs = it.getAttribute("d").match(/ ([\\d.]+) \\d+V\\d+H([\\d.]+)/);
    return [it.dataset.line, Number(it.dataset.size), xs[2] - xs[1]];
})"""

MOMENTS = """() => {
    const [at, marked] = [id => document.querySelector(`[data-testid=${id}]`), ".foreseen, .arrow"];
    window.moments = [];
    new MutationObserver(() => moments.push({
        plies: at("move-list").children.length,
        depth: at("thinking-depth").textContent,
        line: at("thinking-pv").textContent,
        size: Number(at("thinking-tree").dataset.size),
        tried: at("board").querySelector(marked)?.dataset.move,
    })).observe(document.body, { childList: true, subtree: true });
}"""
ON_SHOW = """main => {
    const isShown = it => it.checkVisibility({ visibilityProperty: true })
        && !it.closest("[data-testid=board], [data-testid=move-list], .visually-hidden");
    const controls = "a, button, input, select, summary, textarea, [tabindex]";
    const texts = document.createTreeWalker(main, NodeFilter.SHOW_TEXT);
    const words = [...main.querySelectorAll("select")].filter(isShown).map(it => it.value);
    while (texts.nextNode())
        if (isShown(texts.currentNode.parentElement)) words.push(texts.currentNode.data);
    return {
        controls: [...main.querySelectorAll(controls)].filter(isShown).map(it => it.outerHTML),
        numbers: words.join(" ").match(/\\d+([.,]\\d+)*/g),
    };
}"""
OPENINGS = [("connect-four", "4"), ("checkers", "11-15")]


def sizes_of(tree):
    moves = {it.move: it.size for it in tree.replies}
    return moves | {f"{it.move}\t{to.move}": to.size for it in tree.replies for to in it.replies}


def assert_pictured(picture, tree):
    expect(picture).to_have_attribute("data-size", str(tree.size))
    drawn = picture.evaluate(BRANCHES)
    assert {line: size for line, size, _ in drawn} == sizes_of(tree)
    _, most, widest = max(drawn, key=lambda it: it[1])
    for _, size, width in drawn:
        assert width == pytest.approx(widest * size / most, abs=0.005)


def searched(board, **settings):
    search = Engine(**settings).start(board)
    search.result()
    return search


@pytest.mark.parametrize(
    ("game", "settings"),
    [
        ("connect-four", {"algorithm": "alphabeta", "depth": 6}),
        ("checkers", {"algorithm": "mcts", "rollouts": 400}),
    ],
)
@with_motion
def test_each_branch_is_as_wide_as_its_count_also_after_a_reload(page, game, settings):
    query = "&".join(f"{name}={value}" for name, value in settings.items())
    play = PlayPage(page, f"/play/{game}?side=second&seed=1&{query}")
    expect(play.moves).to_have_count(1)
    tree = searched(Board(game), seed=1, **settings).tree()
    assert_pictured(page.get_by_test_id("thinking-tree"), tree)
    page.reload()
    assert_pictured(page.get_by_test_id("thinking-tree"), tree)


def test_the_front_page_pictures_a_real_search(page):
    page.goto("/")
    search = searched(Board("connect-four", "4443355322"), depth=8, seed=0)
    assert_pictured(page.locator("#sample-tree"), search.tree())


@pytest.mark.parametrize(("game", "move"), OPENINGS)
@pytest.mark.browser_context_args(viewport={"width": 1366, "height": 768})
def test_the_default_page_is_calm_and_its_thinking_is_on_the_first_screen(page, game, move):
    play = PlayPage(page, f"/play/{game}?seed=1")
    play.type_move(move)
    expect(play.moves).to_have_count(2)
    verdict, details = page.get_by_test_id("verdict"), page.get_by_test_id("details")
    expect(verdict).to_have_attribute("data-chance", re.compile(r"\d"))
    expect(verdict).not_to_contain_text("wins")
    expect(page.locator("#idea")).to_have_text(GAMES[game].ladder[2].idea)
    shown = page.locator("main").evaluate(ON_SHOW)
    assert 10 < len(shown["controls"]) <= 20
    assert 10 < len(shown["numbers"]) <= 35
    assert page.evaluate("document.documentElement.scrollHeight") <= 768
    page.locator("#more summary").click()
    assert violations(page) == []
    page.keyboard.press("Escape")
    expect(page.locator("#resign")).to_be_hidden()

    page.set_viewport_size({"width": 390, "height": 750})
    for mark in ("board", "reason", "thinking-tree"):
        expect(page.get_by_test_id(mark)).to_be_in_viewport(ratio=1)
    details.check()
    page.reload()
    expect(page.get_by_test_id("thinking-nodes")).to_be_visible()
    expect(verdict).to_contain_text("Red wins in" if game == "connect-four" else "even")
    page.set_viewport_size({"width": 1366, "height": 768})
    assert page.evaluate("document.documentElement.scrollHeight") <= 768
    play.press("Analyze")
    expect(page.locator("#thinking-caption")).to_contain_text("Analysis")
    assert page.evaluate("document.documentElement.scrollHeight") <= 768
    page.set_viewport_size({"width": 320, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


@with_motion
def test_a_small_search_is_seen_depth_by_depth_before_its_move_is_made(page):
    """The page's clock is not held, so a slow machine may skip steps, but never invents one."""
    settings = {"level": 3, "depth": 3, "seed": 1}
    play = PlayPage(page, f"/play/connect-four?{urlencode(settings)}")
    page.evaluate(MOMENTS)
    play.type_move("4")
    expect(play.moves).to_have_count(2)
    before = [it for it in page.evaluate("moments") if it["plies"] == 1]
    rows = Engine(**settings).analyze(Board("connect-four", "4"))
    true = [("–", ""), *((str(it.depth), " ".join(it.pv)) for it in rows)]
    seen = list(dict.fromkeys((it["depth"], it["line"]) for it in before))
    assert seen == [it for it in true if it in seen]
    assert len(seen) >= 3
    assert len({it["tried"] for it in before if it.get("tried")}) > 1
    assert [it["size"] for it in before] == sorted(it["size"] for it in before)


@pytest.mark.parametrize(
    "query",
    [
        "connect-four?level=3&weights=zero&seed=2",
        "connect-four?level=10",
        "connect-four?algorithm=random",
        "checkers?level=10&position=B:WK32:BK1,K2",
        "checkers?level=3&position=B:W14,32:B9",
    ],
)
def test_the_picture_marks_the_move_played_also_after_a_reload(page, query):
    play = PlayPage(page, f"/play/{query}&side=second")
    picture = page.get_by_test_id("thinking-tree")
    for then in (page.reload, lambda: None):
        expect(play.moves).to_have_count(1)
        move = play.moves.inner_text()
        expect(picture).to_have_attribute("data-move", move)
        expect(picture.locator(".twig.played b")).to_have_text(move)
        expect(picture.locator(".twig.played")).to_be_visible()
        if "zero" in query:
            expect(picture.locator(".twig.tied")).to_have_count(6)
            expect(page.locator("#tree-key")).to_contain_text("toss-up")
        then()


def test_one_click_changes_the_opponent_and_each_move_keeps_its_search(page):
    play = PlayPage(page, "/play/connect-four?depth=3&weights=hand-set&time=0.1")
    play.type_move("4")
    expect(play.moves).to_have_count(2)
    reason = page.get_by_test_id("reason").inner_text()
    details = page.get_by_test_id("details")
    details.uncheck()
    play.press("Monte Carlo")
    expect(details).to_be_checked()
    play.type_move("1")
    expect(play.moves).to_have_count(4)
    assert play.counter("rollouts") > 0
    page.locator("#level").select_option("7")
    expect(page.locator("#player-1")).to_have_text(re.compile("Level 7$"))
    expect(details).not_to_be_checked()

    page.reload()
    play.wait_for_turn()
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#no-reason")).to_have_text("A person chose this move.")
    page.keyboard.press("ArrowLeft")
    expect(page.get_by_test_id("thinking-depth")).to_have_text("3")
    expect(page.get_by_test_id("reason")).to_have_text(reason)
    played = play.moves.nth(1).inner_text()
    expect(page.get_by_test_id("thinking-tree")).to_have_attribute("data-move", played)
    expect(page.get_by_test_id("why")).to_have_attribute("href", re.compile(r"/why/[\w-]+/2$"))


def test_with_two_engines_the_sliders_follow_the_search_on_show_until_a_side_is_picked(page):
    play = PlayPage(page, "/play/connect-four?side=none&first.level=2&second.level=3")
    expect(play.moves.nth(2)).to_be_visible()
    play.press("Pause")
    whose = page.get_by_label("Whose weights")
    for ply, seat in ((0, "0"), (1, "1")):
        play.moves.nth(ply).get_by_role("button").click()
        expect(whose).to_have_value(seat)
    whose.select_option("Red")
    expect(page.locator("#sliders [name=center]")).to_have_value("0")
    expect(whose).to_have_value("0")


def test_ghosts_follow_the_best_line_and_hiding_the_panel_gives_nothing_away(page):
    play = PlayPage(page, "/play/connect-four?side=second&depth=4")
    expect(play.moves).to_have_count(1)
    play.press("Show Red's plan")
    expect(play.board.locator(".foreseen")).to_have_text(["2", "3", "4"])
    ghosts = play.board.locator(".foreseen").evaluate_all("all => all.map(it => it.dataset.move)")
    assert ghosts == page.get_by_test_id("thinking-pv").inner_text().split()[1:]
    expect(play.board.locator(".standing")).to_have_count(7)
    play.press("Hide the thinking")
    expect(play.board.locator(".foreseen, .standing")).to_have_count(0)
    for mark in ("verdict", "reason", "thinking-tree", "thinking-pv"):
        expect(page.get_by_test_id(mark)).to_be_hidden()
    expect(page.locator("#evaluation")).to_be_hidden()


@with_motion
def test_the_engines_marks_leave_the_board_to_the_person_until_they_are_asked_for(page):
    play = PlayPage(page, "/play/connect-four?depth=4")
    tags, marks = play.board.locator(".standing"), play.board.locator(".foreseen, .standing")
    for plies, move in ((2, "4"), (4, "3")):
        play.type_move(move)
        expect(play.moves).to_have_count(plies)
        expect(marks).to_have_count(0)
        page.locator("#tree-key").hover()
        expect(tags).to_have_count(7)
        page.mouse.move(0, 0)
        expect(marks).to_have_count(0)
        play.press("Show Yellow's plan")
        expect(tags).to_have_count(7)
    play.press("Hide Yellow's plan")
    expect(marks).to_have_count(0)
    for _ in range(2):
        page.keyboard.press("ArrowLeft")
    expect(tags.locator("circle")).to_have_count(7)


def test_the_engines_marks_are_on_the_board_while_it_thinks(page):
    play = PlayPage(page, "/play/connect-four?side=second&algorithm=mcts&time=60")
    expect(play.board.locator(".standing")).to_have_count(7)
    expect(play.board.locator(".foreseen").first).to_be_visible()
    play.press("Move now")
    expect(play.moves).to_have_count(1)


def test_the_length_of_a_solved_game_is_not_called_a_searchs_depth(page):
    PlayPage(page, "/play/tic-tac-toe?side=second&depth=2")
    expect(page.get_by_test_id("thinking-depth")).to_have_text("2")
    expect(page.locator("#solved-depth")).to_be_hidden()
    PlayPage(page, "/play/connect-four?side=second&level=10")
    expect(page.get_by_test_id("thinking-depth")).to_have_text("41")
    expect(page.locator("#solved-depth")).to_be_visible()
    expect(page.locator("#searched-depth")).to_be_hidden()


@with_motion
def test_the_picture_never_goes_blank_while_the_solver_reports(page):
    play = PlayPage(page, "/play/connect-four?level=10")
    page.get_by_test_id("thinking-tree").evaluate("""tree => {
        window.drawn = [];
        new MutationObserver(() => drawn.push(!!tree.querySelector(".branch")))
            .observe(tree, { childList: true, subtree: true });
    }""")
    play.type_move("4")
    expect(play.moves).to_have_count(2)
    expect(page.locator("#thinking")).not_to_have_class(re.compile("busy"))
    drawn = page.evaluate("drawn")
    assert all(drawn[drawn.index(True) :])


@pytest.mark.parametrize(("game", "count"), [("connect-four", 0), ("checkers", 1)])
def test_flip_and_draw_are_offered_only_where_they_are_of_use(page, game, count):
    play = PlayPage(page, f"/play/{game}?side=second")
    expect(play.moves).to_have_count(1)  # Before the first move, there is no game to draw.
    page.locator("#more summary").click()
    for name in ("Flip the board", "Offer a draw"):
        expect(page.get_by_role("button", name=name)).to_have_count(count)


@pytest.mark.browser_context_args(viewport={"width": 740, "height": 360})
def test_a_refusal_is_whole_and_clear_of_the_board_on_a_phone_held_sideways(page):
    play = PlayPage(page, "/play/checkers?side=both")
    play.click_squares(9, 18)
    expect(play.message).to_contain_text("one square diagonally")
    expect(play.message).to_be_in_viewport(ratio=1)
    board = play.board.bounding_box()
    assert play.message.bounding_box()["x"] > board["x"] + board["width"]
