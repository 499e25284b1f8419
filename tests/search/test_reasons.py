"""Every reason for a move is true, by rules that share no code with the engine's."""

import itertools
import random

import pytest

from search import Board, Engine, Info, Weights
from search.coach import advice, placing
from search.coach.coaching import Reason, coaching
from search.coach.facts import Facts
from search.coach.reasons import hint_reason, move_reason
from search.coach.review import grade
from search.coach.sentences import LONGEST, Danger, MoveReason, Remark, words
from search.coach.threats import threat
from search.core.catalog import GAMES
from search.games.checkers.coach import exchanges
from search.games.checkers.coach import sentences as checkers
from search.games.connect_four.coach import sentences as connect_four
from search.games.tic_tac_toe.coach import sentences as tic_tac_toe
from tests.support.boards import follow, random_boards
from tests.support.claims.checkers import CheckersClaims, Squares
from tests.support.claims.placing import Columns, ConnectFourClaims, Marks, TicTacToeClaims
from tests.support.claims.search import SearchClaims, perfect_results
from tests.support.data import reference_lines

CLAIMS = {
    "connect-four": ConnectFourClaims,
    "checkers": CheckersClaims,
    "tic-tac-toe": TicTacToeClaims,
}
KINDS = {
    "connect-four": {
        *placing.Tactic,
        *placing.Danger,
        *connect_four.Tactic,
        *connect_four.Danger,
        *connect_four.Aim,
    },
    "checkers": {*checkers.Tactic, *checkers.Danger, *checkers.Aim},
    "tic-tac-toe": {*tic_tac_toe.Aim, placing.Tactic.FORK, placing.Tactic.PREVENTION},
}
BEFORE_A_SHOT = "B:W19,20,21,22,23,24,25,26,29,30,31:B1,2,3,4,7,8,9,10,12,13,14"
BY_EYE = [
    ("connect-four", "11223", "4", "Blocks Red's three on the bottom row"),
    ("connect-four", "3344", "5", "Makes two threats at once, in columns 2 and 6"),
    ("connect-four", "334", "5", "Stops Red from making an open three on the bottom row"),
    ("connect-four", "334", "7", "Red can make two threats at once with column 5"),
    ("connect-four", "11223", "7", "Red can win with column 4"),
    (
        "connect-four",
        "476553644766",
        "5",
        "Blocks Yellow's three, and stacks two threats in column 7",
    ),
    (
        "connect-four",
        "46424474462222121666",
        "5",
        "Stacks two threats for later, on rows 2 and 3 of column 3",
    ),
    ("tic-tac-toe", "1593", "7", "Blocks O's two, and makes two threats at once, in cells 4 and 8"),
    (
        "checkers",
        "",
        "12-16 23-19",
        "Trades a man for a man: Black must jump, and White jumps back",
    ),
    # After 13x22, White may take back one man by 26x17, or two by 25x18x11 and lose another.
    ("checkers", "", "11-15 22-17 9-13 24-20", "Forces an exchange of pieces"),
    ("checkers", "", "11-15 23-19 12-16", "White can take the man on 16 for nothing"),
    (
        "checkers",
        "",
        "11-15 24-19 15x24 28x19",
        "Recaptures the man on 24, landing in the center, unlike 27x20",
    ),
    (
        "checkers",
        "W:W14,17,21,32:B5,6,7,15",
        "14-10",
        "Gives the man on 10 in a shot: after 7x14, 17x10x1 takes two men",
    ),
    (
        "checkers",
        "W:WK6,13,22:B5,10,11,15,16,K19,21",
        "22-18",
        "Plays a shot: Black must jump, and comes out behind",
    ),
    (
        "checkers",
        "B:WK1,12,13,16,20,23,28,29,30,31:B3,4,7,8,10,15",
        "15-19",
        "Attacks the man on 23, offering a trade",
    ),
    ("checkers", "W:W14:B5,6,13,20,21,K26,K32", "14-10", "Black can win with 6x15"),
    ("checkers", "B:W19,27,29:B1,8,11,12", "11-16", "Threatens to take the man on 19"),
    (
        "checkers",
        "B:W17,21:B3,6,12,14,K24",
        "6-10",
        "Saves the man on 14, by filling the square behind it",
    ),
    (
        "checkers",
        "W:WK2,K4,K5,14,28:BK17,K32",
        "14-9",
        "Saves the man on 14, which Black was about to take",
    ),
    ("checkers", "W:WK20:BK9,K28", "20-24", "Black can win with 28x19"),
    ("checkers", "B:W6,14:B5,13,K17,K31", "17x10x1", "Takes White's last pieces"),
    (
        "checkers",
        "B:W6,24,29:B2,20",
        "20x27",
        "Takes the man on 24, and keeps the back row, unlike 2x9",
    ),
    (
        "checkers",
        "W:W17,18,20,25,28,29,30,31,32:B1,2,3,4,6,7,8,9,10,26",
        "30x23",
        "Takes the man on 26; 31x22 would allow a shot",
    ),
    ("checkers", BEFORE_A_SHOT, "1-5", "Sets up a shot: it threatens 14-17, which wins a piece"),
    (
        "checkers",
        BEFORE_A_SHOT,
        "1-5 22-18",
        "Stops Black's shot 14-17, which would have won a piece",
    ),
    (
        "connect-four",
        "65265452557222421747",
        "3",
        "Forces Yellow to block column 3; then column 3 makes a double threat",
    ),
    (
        "connect-four",
        "553454144667565562223",
        "3",
        "Blocks Red's three on a diagonal, but Red can win on top of it",
    ),
    (
        "connect-four",
        "642664644422661473772272173311331315",
        "7",
        "In any other column, Yellow would win on top",
    ),
    ("checkers", "B:W21:B1,26", "26-31", "Crowns a king, which can move backward too"),
    ("checkers", "B:W5:B1,20", "20-24", "Leaves White with no move"),
]
"""Random games seldom reach some of these."""
FEWEST_POSITIONS = 200
PLAYERS = [
    *({"depth": it, "quiescence": False, "weights": "zero", "variety": 0} for it in (1, 2)),
    {"depth": 3, "weights": "hand-set", "variety": 0.03},
    {"depth": 2, "noise": 20},
    {"algorithm": "mcts", "rollouts": 100},
    {"algorithm": "best", "nodes": 3000},
]


def said(board, **settings):
    engine, game = Engine(**{"seed": 1} | settings), board.game.name
    info = engine.choose(board)
    return info, move_reason(board, info, engine.weights(game), engine.settings_for(game))


def sentence(game, position, **settings):
    return words(said(Board(game, position), **settings)[1], GAMES[game])


def plain_twin(game, start=""):
    if game == "checkers":
        return Squares.of(start or Board(game).position)
    return follow(Marks() if game == "tic-tac-toe" else Columns(), start)


def confirm_facts(game, board, state, move):
    facts, claims = Facts(board, move), CLAIMS[game](state, [move])
    for fact in filter(None, (facts.tactic, *facts.aims)):
        for reason in fact.wordings:
            claims.confirm(reason)
    return claims.kinds


def positions_of_many_games(game):
    """Each new position of seeded games, and what an engine made of it."""
    seen, chance = set(), random.Random(1)
    for _ in range(40):
        board, state = Board(game), plain_twin(game)
        while not board.outcome and len(board.moves) < 90:
            move, player = chance.choice(board.legal_moves()), chance.choice(PLAYERS)
            if board.position not in seen:
                seen.add(board.position)
                info, reason = said(board, seed=len(seen), **player)
                yield board, state, move, (player, info, reason)
                move = move if chance.random() < 0.1 else info.move
            board, state = board.play(move), state.play(move)


@pytest.mark.slow
@pytest.mark.parametrize("game", CLAIMS)
def test_all_that_is_said_is_confirmed_by_plain_rules_and_every_kind_occurs(game):
    kinds = set()
    for _, start, moves, _ in (it for it in BY_EYE if it[0] == game):
        *before, move = moves.split()
        board, state = Board.replay(game, start, before), follow(plain_twin(game, start), before)
        kinds |= confirm_facts(game, board, state, move)
    for count, (board, state, move, found) in enumerate(positions_of_many_games(game)):
        player, info, reason = found
        assert len(words(reason, board.game)) <= LONGEST
        SearchClaims(CLAIMS[game](state, [info.move]), info, player).confirm(reason)
        for it in {move, info.move}:
            kinds |= confirm_facts(game, board, state, it)
        if count >= FEWEST_POSITIONS and KINDS[game] <= kinds:
            break
    assert KINDS[game] <= kinds


def test_the_plain_rules_refuse_a_true_reason_for_another_move():
    state, line, block = follow(Columns(), "11223"), connect_four.Line, placing.Tactic.BLOCK
    true = block(rival=0, length=3, line=line.BOTTOM_ROW())
    assert ConnectFourClaims(state, ["4"]).confirm(true) == {block}
    for move, reason in [
        ("5", true),
        ("4", block(rival=0, length=3, line=line.ROW(row=2))),
        ("4", block(rival=1, length=3, line=line.BOTTOM_ROW())),
        ("4", Danger.WIN(rival=0, reply="4")),
        ("4", MoveReason.STOPPED()),
    ]:
        with pytest.raises(AssertionError):
            ConnectFourClaims(state, [move]).confirm(reason)


@pytest.mark.parametrize(("game", "start", "moves", "expected"), BY_EYE)
def test_a_tactic_that_can_be_seen_by_eye_is_named(game, start, moves, expected):
    *before, move = moves.split()
    fact = Facts(Board.replay(game, start, before), move).tactic
    assert words(fact.reason, GAMES[game]) == expected


def test_a_draw_by_rule_is_named():
    board = Board.replay("checkers", "B:WK32:BK1", ("1-5 32-28 5-1 28-32 " * 2).split()[:-1])
    reason = hint_reason(board, Info(move="28-32", pv=["28-32"]))
    assert words(reason, board.game) == "Draws: the same position occurred for the third time"


def test_a_shot_that_two_other_programs_agree_on_is_said_to_win():
    shots = [it for it in reference_lines("checkers/shots.jsonl") if it["depth"] == 1]
    offers = [it for it in shots if "x" not in it["best"][0]]
    facts = [Facts(Board("checkers", it["fen"]), it["best"][0]).tactic for it in offers]
    assert len(facts) > 10
    assert {it.reason.kind.name for it in facts} <= {"SHOT", "NAMED_SHOT", "OPEN_SHOT"}


@pytest.mark.parametrize(
    ("position", "move", "untrue"),
    [
        # The man that 11-16 gives comes back, and 5-9 is not the only step to 9.
        ("B:W12,18,19,22,23,24,27,28,31:B1,2,3,4,6,9,10,11,15,20,K21", "4-8", "11-16"),
        ("W:W18,21,22,23,25,28,29,30,31,32:B3,4,5,6,7,11,12,13,15,16", "18-14", "square 9"),
    ],
)
def test_a_loss_that_can_be_made_good_is_not_claimed(position, move, untrue):
    aims = [
        words(it.reason, GAMES["checkers"]) for it in Facts(Board("checkers", position), move).aims
    ]
    assert aims
    assert untrue not in " ".join(aims)


def test_captures_too_tangled_to_count_out_quickly_get_no_tactic(monkeypatch):
    monkeypatch.setattr(exchanges, "MOST_NODES", 2)
    assert Facts(Board("checkers", "W:W14,17,21,32:B5,6,7,15"), "14-10").tactic is None


BLIND = {"depth": 1, "quiescence": False, "weights": "zero", "variety": 0}


def test_a_search_is_not_credited_with_what_it_cannot_see():
    said_of = {}
    for seed in range(30):
        info, reason = said(Board("connect-four", "11223"), seed=seed, **BLIND)
        said_of[info.move] = words(reason, GAMES["connect-four"])
    assert said_of["4"] == "Blocks Red's three on the bottom row, though it cannot see that"
    assert said_of["7"] == "Overlooks that Red can win with column 4"
    sighted = sentence("connect-four", "11223", **BLIND | {"depth": 2})
    assert sighted == "Blocks Red's three on the bottom row"


def test_the_center_is_a_motive_only_for_weights_that_like_it():
    liked = sentence("connect-four", "", **BLIND | {"weights": {"center": 6}})
    assert liked == "Takes the center, where the most lines cross"
    for seed in range(8):
        assert sentence("connect-four", "", seed=seed, **BLIND).endswith("a toss-up among 7 moves")


@pytest.mark.parametrize(
    ("game", "weights", "expected"),
    [
        ("connect-four", {"center": -6}, "Avoids the center, which this engine dislikes"),
        (
            "checkers",
            {"men": 100, "center_men": -8},
            "Avoids the center, which this engine dislikes",
        ),
        ("checkers", {"men": 100, "edge_men": 9}, "Goes for the edge, which this engine likes"),
        (
            "connect-four",
            Weights.of("connect-four", {"corner": 5}, features={"corner": {"cells": [7]}}),
            "Goes for “Corner”, which this engine likes",
        ),
    ],
)
def test_an_unusual_weight_that_decided_is_named(game, weights, expected):
    assert sentence(game, "", depth=1, weights=weights) == expected


@pytest.mark.parametrize(
    ("game", "weights"),
    [
        ("connect-four", {"center": -6, "near_center": -1, "twos": 1}),
        ("checkers", {"men": 100, "center_men": -8, "edge_men": 7, "edge_kings": 7}),
    ],
)
def test_a_move_shows_the_taste_that_it_is_said_to_come_from(game, weights):
    kinds, player = set(), {"depth": 2, "weights": weights, "variety": 0}
    for board in random_boards(game, 50):
        info, reason = said(board, **player)
        facts = CLAIMS[game](follow(plain_twin(game), board.moves), [info.move])
        kinds |= SearchClaims(facts, info, player).confirm(reason)
    assert MoveReason.DISLIKES in kinds


PROVERS = [
    {"depth": 6},
    {"algorithm": "mcts", "rollouts": 500},
    {"algorithm": "best", "nodes": 50_000, "lines": 2},
]


def confirm_results(board, results, player):
    """Of an engine's move and of the same as a hint. Gives the remarks that were made."""
    game, (info, reason) = board.game.name, said(board, **player)
    facts = CLAIMS[game](follow(plain_twin(game), board.position), [info.move])
    claims = SearchClaims(facts, info, player, results)
    return claims.confirm(reason) | claims.confirm(hint_reason(board, info))


@pytest.mark.slow
def test_what_is_said_to_be_proven_agrees_with_solved_positions():
    kinds = set()
    for case in reference_lines("connect-four/columns.jsonl")[::5]:
        scores = {str(at): it for at, it in enumerate(case["columns"], 1) if it is not None}
        kinds |= confirm_results(Board("connect-four", case["moves"]), scores, PROVERS[-1])
    assert {Remark.ONLY_WIN, Remark.ONLY_DRAW, Remark.KEEPS_WIN, Remark.LOST} <= kinds


def test_what_is_said_to_be_proven_in_tic_tac_toe_agrees_with_trying_every_game():
    kinds = set()
    for board, player in itertools.product(random_boards("tic-tac-toe", 40), PROVERS):
        kinds |= confirm_results(board, perfect_results(follow(Marks(), board.position)), player)
    assert {Remark.KEEPS_DRAW, Remark.WINS_NEXT} <= kinds


def test_a_hint_says_what_sets_one_capture_apart_from_the_other(monkeypatch):
    monkeypatch.setitem(advice.HINT_SETTINGS, "nodes", 20_000)
    board = Board("checkers", "B:W14,15,24,27,28,31:B1,3,5,10")
    reason = hint_reason(board, advice.hint(board))
    assert words(reason, board.game) == "Takes the man on 14; 10x19 would come out a piece worse"


def columns_in(reason):
    """The reason with its sets of columns sorted, and the same with each column mirrored."""
    plain, mirrored = {}, {}
    for name, value in reason.arguments.items():
        if isinstance(value, Reason):
            plain[name], mirrored[name] = columns_in(value)
        elif isinstance(value, list) or str(value) == value in list("1234567"):
            plain[name], mirrored[name] = {int(it) for it in value}, {8 - int(it) for it in value}
        else:
            plain[name] = mirrored[name] = value
    return (reason.kind, plain), (reason.kind, mirrored)


def advice_on(position, move):
    board = Board("connect-four", position)
    danger = threat(board)
    reasons = [said(board, depth=3, weights="hand-set", variety=0.03)[1]]
    reasons += [danger.reason, danger.tactic] if danger else []
    if len(position) >= 18 or not position:
        reasons.append(grade(board, move).reason)
        reasons += [hint_reason(board, advice.hint(board))]
    return [columns_in(it) for it in reasons if it]


@pytest.mark.slow
def test_mirrored_positions_get_mirrored_sentences():
    chance, mirror = random.Random(3), str.maketrans("1234567", "7654321")
    cases = [
        (it.position, chance.choice(it.legal_moves())) for it in random_boards("connect-four", 60)
    ]
    for position, move in [("", "3"), *cases]:
        if position.strip("4") or move == "3":
            one = advice_on(position, move)
            other = advice_on(position.translate(mirror), move.translate(mirror))
            assert [it[0] for it in one] == [it[1] for it in other], (position, move)


@pytest.mark.parametrize(
    "settings",
    [
        {"algorithm": "mcts", "rollouts": 1},
        {"algorithm": "puct", "rollouts": 50},
        {"algorithm": "minimax", "nodes": 1},
        {"algorithm": "best", "nodes": 1},
        {"depth": 2, "weights": "zero"},
        {"level": 10, "nodes": 5000},
        {"level": 3, "nodes": 3},
    ],
)
def test_every_kind_of_search_has_a_short_reason(game, settings):
    for board in random_boards(game, 8):
        assert 0 < len(words(said(board, **settings)[1], board.game)) <= LONGEST


def test_a_game_has_words_only_for_features_that_it_has(game):
    assert coaching(GAMES[game]).features.keys() <= {it.name for it in GAMES[game].features}


def test_a_move_that_the_seed_could_have_picked_is_not_said_to_be_avoided():
    board, weights = Board("connect-four", "4415234465632335545147311"), {"threats": 1}
    engine = Engine(depth=1, quiescence=False, weights=weights, variety=1, seed=0)
    info, game = engine.choose(board), board.game.name
    assert "6" in info.ties
    reason = move_reason(board, info, engine.weights(game), engine.settings_for(game))
    assert "column 6" not in words(reason, board.game)
