"""What "Why not mine?" says holds by a plain minimax, or else it says that it cannot know."""

import random
import re

import pytest

from search import Board, Engine
from search.algorithms.registry import ALGORITHMS
from search.engine.settings import TOP_LEVEL
from tests.support.boards import follow
from tests.support.data import PROJECT
from tests.support.loaded import CENTER, save
from tests.support.server import Client, Server
from webapp.play.views import SearchView

WIN = 100
KALAH = PROJECT / "examples" / "kalah.py"
RESULTS = {"wins": 1, "draws": 0, "loses": -1}
KNOWN = {}
PLAYERS = [
    *(f"algorithm={name}&nodes=3000&seed=1" for name in ALGORITHMS),
    *(f"level={level}&seed=1" for level in range(1, TOP_LEVEL + 1)),
]


def values(board):
    """Of each move, for the side that makes it. A win in n plies is worth WIN − n."""
    if (pieces := tuple(board.grid)) not in KNOWN:
        KNOWN[pieces] = {it: value_after(board.play(it)) for it in board.legal_moves()}
    return KNOWN[pieces]


def value_after(board):
    if board.outcome:
        return 0 if board.outcome.winner is None else WIN - 1
    reply = max(values(board).values())
    return sign(reply) - reply


def sign(value):
    return (value > 0) - (value < 0)


def late_position(game, seed):
    """One with three moves or more, none of which wins at once."""
    chance, plies = random.Random(seed), 32 if game == "connect-four" else 2 + len(seed) % 3
    while True:
        board = Board(game)
        while len(board.moves) < plies and (
            calm := [it for it in map(board.play, board.legal_moves()) if not it.outcome]
        ):
            board = chance.choice(calm)
        afters = [board.play(it) for it in board.legal_moves()]
        if len(board.moves) == plies and len(afters) >= 3 and not any(it.outcome for it in afters):
            return board


def holds(heading, board, chosen, move):
    exact = values(board)
    best, mine = exact[chosen], exact[move]
    results = rf"with best play it (\w+), and {chosen} (\w+)\."
    worse = f"{move} is worse than {chosen}, because of the reply (.): {results}"
    if said := re.fullmatch(worse, heading):
        reply = values(board.play(move))[said[1]]
        return -sign(reply) == RESULTS[said[2]] == sign(mine) < sign(best) == RESULTS[said[3]]
    if said := re.fullmatch(f"{move} is better than {chosen}: {results}", heading):
        return RESULTS[said[1]] == sign(mine) > sign(best) == RESULTS[said[2]]
    if said := re.fullmatch(rf"{move} is just as good: it (\w+)\b.* {chosen}( does)?\.", heading):
        return mine == best and sign(mine) == RESULTS[said[1]]
    said = re.fullmatch(rf"{move} also (\w+), (but later|and sooner) than {chosen}\.", heading)
    is_later = said[2] == "but later"
    is_timed_right = mine != best and is_later == (abs(mine) < abs(best))
    return sign(mine) == sign(best) == RESULTS[said[1]] and is_timed_right


def check(answer, board):
    [chosen] = [it["move"] for it in answer["candidates"] if not it["answer"]]
    exact = values(board)
    assert [it["move"] for it in answer["candidates"]] == list(exact)
    for line in answer["candidates"]:
        value, proof = exact[line["move"]], line["proof"]
        assert proof["proven"] == ["draw", "win", "loss"][sign(value)]
        assert not value or proof["plies"] == WIN - abs(value)
        assert line["proven"] in (None, proof["proven"])
        assert line["proven"] or line["bound"] in (None, "exact")
        if line["answer"]:
            assert holds(line["answer"]["heading"], board, chosen, line["move"]), line["answer"]
    return chosen


def why_not(server, board, player):
    """The engine's move from `board`, the address of its Why?, and the answer for every move."""
    game, side = board.game.name, ("second", "first")[board.turn]
    with Client(server, game, f"side={side}&moves={'+'.join(board.moves)}&{player}") as tab:
        tab.thought(lambda it: it["move"])
        tab.ask("move_now")  # It has chosen, and would only wait out its time.
        tab.until_ply(len(board.moves) + 1)
    address = f"/lab/{game}/why/{tab.id}/{len(tab.moves)}"
    return tab.moves[-1], address, server.post(f"/api{address}/moves").json()


def said(answer):
    found = (it for it in answer["candidates"] if it["answer"])
    return {it["move"]: " ".join([it["answer"]["heading"], *it["answer"]["notes"]]) for it in found}


def question(board, **settings):
    return {"moves": " ".join(board.moves), "settings": settings}


@pytest.mark.slow
@pytest.mark.parametrize("game", ["tic-tac-toe", "connect-four"])
@pytest.mark.parametrize("player", PLAYERS)
def test_after_any_player_each_answer_agrees_with_the_exact_values(server, game, player):
    board = late_position(game, player)
    move, address, answer = why_not(server, board, player)
    assert check(answer, board) == move
    assert "Why not mine?" in server.get(address).text


@pytest.mark.slow
@pytest.mark.parametrize("game", ["tic-tac-toe", "connect-four"])
@pytest.mark.parametrize("algorithm", ["minimax", "alphabeta", "pvs"])
def test_so_does_each_in_the_lab_at_any_depth(server, game, algorithm):
    for depth in ("1", "4", "9"):
        board = late_position(game, algorithm + depth)
        asked = question(board, algorithm=algorithm, depth=depth, seed="1")
        chosen = check(server.post(f"/api/lab/{game}/moves", asked).json(), board)
        assert chosen == server.post(f"/api/lab/{game}/tree", asked).json()["info"]["move"]


def test_after_a_selective_search_every_opening_of_tic_tac_toe_draws(server):
    move, _, answer = why_not(server, Board("tic-tac-toe"), "algorithm=pvs&depth=20")
    assert {it["proven"] for it in answer["candidates"]} == {"draw"}
    assert all(it.endswith(f"draws, as {move} does.") for it in said(answer).values())


def test_an_average_is_shown_as_a_share_of_the_points_against_random_moves(server):
    def share(board):
        if board.outcome:
            return {0: 1, None: 0.5, 1: 0}[board.outcome.winner]
        if len(board.moves) == 2 + 6:
            return 0.5
        shares = [share(board.play(it)) for it in board.legal_moves()]
        return sum(shares) / len(shares) if board.turn else max(shares)

    board = follow(Board("tic-tac-toe"), "51")
    move, address, answer = why_not(server, board, "algorithm=expectimax&depth=6")
    for other, words in said(answer).items():
        is_lower = share(board.play(other)) < share(board.play(move)) - 0.001
        assert ("averages lower" in words) == is_lower
    for line in answer["candidates"]:
        assert line["lead"]["text"] == f"{share(board.play(line['move'])):.1%}"
        assert line["lead"]["text"] in server.get(address).text

    panel = SearchView(engine := Engine(algorithm="expectimax", depth=6), board)
    panel.search = engine.start(board)
    panel.search.result()
    for line in panel.to_json()["info"]["candidates"]:
        assert line["lead"]["text"] == f"{share(board.play(line['move'])):.1%}"


@pytest.mark.parametrize("player", ["level=3", "algorithm=mcts&rollouts=99", "algorithm=random"])
def test_where_nothing_is_proven_it_says_that_it_cannot_know(server, player):
    for words in said(why_not(server, Board("checkers"), player)[2]).values():
        assert "cannot know" in words
        assert not re.search("is worse|is better than|as good", words)


@pytest.fixture(scope="module")
def with_code(tmp_path_factory):
    folder = tmp_path_factory.mktemp("code")
    save(folder, "kalah", KALAH.read_text())
    with Server(tmp_path_factory.mktemp("lab") / "data", "--code", str(folder)) as server:
        yield server, folder


@pytest.mark.slow
def test_an_extra_move_is_not_called_the_reply(with_code):
    extra_turns = 0
    for board in (follow(Board(KALAH), it) for it in ("1", "6")):
        answer = with_code[0].post("/api/lab/kalah/moves", question(board, depth="3")).json()
        lines = {it["move"]: it["pv"] for it in answer["candidates"]}
        for move, words in said(answer).items():
            if named := re.search(r"the reply (\d)(?: after the extra moves? ([\d, ]+))?\.", words):
                before = [move, *re.findall(r"\d", named[2] or "")]
                assert follow(board, before).turn != board.turn
                assert lines[move][: len(before) + 1] == [*before, named[1]]
                extra_turns += len(before) > 1
    assert extra_turns


@pytest.mark.slow
@pytest.mark.parametrize(("view", "more"), [("moves", {}), ("branches", {"paths": [[]]})])
def test_an_open_tree_takes_nothing_from_a_later_version_of_its_file(with_code, view, more):
    server, folder = with_code
    save(folder, "ana", CENTER)
    asked = question(Board("connect-four"), code="ana", depth="1")
    versions = server.post("/api/lab/connect-four/tree", asked).json()["versions"]
    asked |= {"versions": versions} | more
    assert server.post(f"/api/lab/connect-four/{view}", asked).ok
    save(folder, "ana", CENTER.replace("1000", "7"))
    assert "ana.py has changed" in server.post(f"/api/lab/connect-four/{view}", asked).text


@pytest.mark.slow
def test_the_lab_names_the_line_of_a_syntax_error(with_code):
    server, folder = with_code
    save(folder, "ben", "def evaluate(board):\n    return (\n")
    asked = question(Board("connect-four"), code="ben", depth="1")
    assert "ben.py, line 2: SyntaxError" in server.post("/api/lab/connect-four/tree", asked).text
    assert 'value="ben"' in server.get("/lab/connect-four/tree").text
