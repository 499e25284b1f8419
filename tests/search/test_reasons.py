"""Every sentence about a move is true, by rules that share no code with the engine's."""

import itertools
import random
import re
from collections import Counter

import pytest

from search import Board, Engine, Info, Weights, load_weights
from search.coach.coaching import coaching
from search.coach.lines import advantages, line_end
from search.coach.reasons import LONGEST, reason
from search.core.catalog import GAMES
from search.games.checkers import exchanges
from tests.support.boards import follow, random_boards
from tests.support.claims.checkers import CHECKERS, Squares
from tests.support.claims.placing import CONNECT_FOUR, PLACING, Columns, Marks, perfect_result
from tests.support.claims.plain import COUNTS
from tests.support.data import reference_lines
from tests.support.references import minimax

CLAIMS = {"connect-four": CONNECT_FOUR, "checkers": CHECKERS, "tic-tac-toe": PLACING}
LONE_KINGS = "1-5 32-28 5-1 28-32"
BY_EYE = [
    ("connect-four", "11223", "4", "Blocks Red's three on the bottom row"),
    ("connect-four", "3344", "5", "Makes two threats at once, in columns 2 and 6"),
    ("connect-four", "334", "5", "Stops Red from making two threats at once"),
    ("connect-four", "11223", "7", "Overlooks that Red can now win with column 4"),
    (
        "connect-four",
        "476553644766",
        "5",
        "Blocks Yellow's three and stacks two threats in column 7",
    ),
    ("connect-four", "141742612152722717144776424566556655", "3", "The only move"),
    ("connect-four", "25777131474464721445661723361221266555533", "3", "Draws: the board is full"),
    ("tic-tac-toe", "1593", "7", "Blocks O's two and makes two threats at once, in cells 4 and 8"),
    ("checkers", "", "12-16 23-19", "Trades a man for a man"),
    # After 13x22, White may take back one man by 26x17, or two by 25x18x11 and lose another.
    ("checkers", "", "11-15 22-17 9-13 24-20", "Forces an exchange of pieces"),
    ("checkers", "", "12-16 23-19 16x23 26x19", "Takes back a man"),
    ("checkers", "W:W14,17,21,32:B5,6,7,15", "14-10", "Gives one man to win two"),
    (
        "checkers",
        "W:W13,17,18,20,21,22,23,25,26:B5,6,9,10,11,12,14,16,27",
        "18-15",
        "Sets off captures that win a piece",
    ),
    ("checkers", "W:WK3,K4,13,15:B6,9,K14,16,17", "15-10", "Forces an exchange of pieces"),
    ("checkers", "B:W19,27,29:B1,8,11,12", "11-16", "Threatens to take the man on 19"),
    ("checkers", "B:W17,21:B3,6,12,14,K24", "6-10", "Blocks White's jump over the man on 14"),
    ("checkers", "W:WK20:BK9,K28", "20-24", "Overlooks that Black can now win with 28x19"),
    ("checkers", "B:W21:B1,26", "26-31", "Crowns a king"),
    ("checkers", "B:W5:B1,20", "20-24", "Leaves White with no move"),
    (
        "checkers",
        "B:WK32:BK1",
        f"{LONE_KINGS} {LONE_KINGS}",
        "Draws: the same position occurred for the third time",
    ),
]
"""Random games seldom reach some of these."""
NEVER_SAID = {"tic-tac-toe": {"only_move", "forced_win"}}
"""Its only move ends the game, and each of its wins begins with a tactic."""
PLAYERS = [
    *({"level": it} for it in (1, 1, 2, 3, 5)),
    {"algorithm": "mcts", "rollouts": 100},
    {"algorithm": "best", "nodes": 3000},
]
OF_THE_SEARCH = re.compile(
    "Misjudges on purpose: |A close call |Preferred to |Best at depth |Expects to |At this depth "
    "|No other move scored |Got |Had no time "
)
OF_A_PROOF = re.compile(
    "Every move loses|Every other move loses by force|Holds the draw|The only move that|Makes sure"
)


def said(board, **settings):
    engine, game = Engine(**{"seed": 1} | settings), board.game.name
    info = engine.choose(board)
    return info, reason(board, info, engine.weights(game), engine.settings_for(game))


def of_move(board, move):
    return reason(board, Info(move=move, pv=[move]))


def plain_twin(game, start=""):
    if game == "checkers":
        return Squares.of(start or Board(game).position)
    return follow(Marks("X", "O") if game == "tic-tac-toe" else Columns("Red", "Yellow"), start)


def sentences_of_many_games(game, positions):
    """In each new position of seeded games, an engine's move and a random one are explained."""
    seen, chance = set(), random.Random(1)
    while len(seen) < positions:
        board, state = Board(game), plain_twin(game)
        while not board.outcome and len(board.moves) < 100:
            move = chance.choice(board.legal_moves())
            if board.position not in seen:
                seen.add(board.position)
                info, sentence = said(board, seed=len(seen), **chance.choice(PLAYERS))
                yield state, info.move, sentence
                yield state, move, of_move(board, move)
                move = move if chance.random() < 0.15 else info.move
            board, state = board.play(move), state.play(move)


@pytest.mark.parametrize("game", CLAIMS)
def test_every_tactic_is_confirmed_by_plain_rules_and_every_kind_occurs(game):
    claims, kinds = CLAIMS[game], set()
    for state, move, sentence in sentences_of_many_games(game, 1001):
        assert len(sentence) <= LONGEST
        if not (OF_THE_SEARCH.match(sentence) or OF_A_PROOF.match(sentence)):
            kinds.update(claims.confirm(state, move, sentence))
    for _, start, moves, sentence in (it for it in BY_EYE if it[0] == game):
        *before, move = moves.split()
        kinds.update(claims.confirm(follow(plain_twin(game, start), before), move, sentence))
    assert claims.kinds.keys() - kinds <= NEVER_SAID.get(game, set())


def test_the_plain_rules_refuse_a_true_sentence_about_another_move():
    state = follow(Columns("Red", "Yellow"), "11223")
    assert CONNECT_FOUR.confirm(state, "4", "Blocks Red's three on the bottom row") == ["block"]
    for move, sentence in [
        ("5", "Blocks Red's three on the bottom row"),
        ("4", "Blocks Red's three on row 2"),
        ("4", "Blocks Yellow's three on the bottom row"),
        ("4", "Looks good"),
    ]:
        with pytest.raises(AssertionError):
            CONNECT_FOUR.confirm(state, move, sentence)


@pytest.mark.parametrize(("game", "start", "moves", "sentence"), BY_EYE)
def test_a_tactic_that_can_be_seen_by_eye_is_named(game, start, moves, sentence):
    *before, move = moves.split()
    assert of_move(Board.replay(game, start, before), move) == sentence


def test_a_shot_that_two_other_programs_agree_on_is_said_to_win():
    shots = [it for it in reference_lines("checkers/shots.jsonl") if it["depth"] == 1]
    offers = [it for it in shots if "x" not in it["best"][0]]
    sentences = [of_move(Board("checkers", it["fen"]), it["best"][0]) for it in offers]
    assert len(sentences) > 10
    assert [it for it in sentences if " win " not in it] == []


def test_captures_too_tangled_to_count_out_quickly_get_no_tactic(monkeypatch):
    board = Board("checkers", "W:W14,17,21,32:B5,6,7,15")
    monkeypatch.setattr(exchanges, "MOST_NODES", 2)
    assert OF_THE_SEARCH.match(said(board, depth=2)[1])


def claimed_results(sentence):
    """What a sentence says of the move's result, and whether it fits the other moves' results."""
    for pattern, result, fits in [
        ("as no other move can", 1, lambda others: max(others) < 1),
        (r"Forces a win|; \w+ wins", 1, lambda others: True),
        ("Every move loses|is lost against", -1, lambda others: max(others) < 0),
        ("The only move that holds the draw", 0, lambda others: max(others) < 0),
        ("Holds the draw; no", 0, lambda others: max(others) < 1),
        ("Holds the draw, where", 0, lambda others: max(others) < 1 and _counts(sentence, others)),
        ("Every other move loses by force", None, lambda others: max(others) < 0),
    ]:
        if re.search(pattern, sentence):
            return pattern, result, fits
    return None


def _counts(sentence, others):
    least, word = re.search(r"where (at least )?(\w+)", sentence).groups()
    return others.count(-1) >= COUNTS[word] if least else others.count(-1) == COUNTS[word]


def confirm_proof(sentence, move, results):
    if claim := claimed_results(sentence):
        pattern, result, fits = claim
        assert result in (None, results[move]), sentence
        assert fits([it for other, it in results.items() if other != move]), sentence
        return pattern
    assert not sentence.startswith("Makes sure") or results[move] >= 0
    return None


PROVERS = [
    {"level": 5},
    {"algorithm": "mcts", "rollouts": 500},
    {"algorithm": "best", "nodes": 50_000},
]


def test_what_is_said_to_be_proven_agrees_with_solved_positions():
    kinds = set()
    cases = reference_lines("connect-four/columns.jsonl")[::3]
    for case, player in zip(cases, itertools.cycle([*PROVERS, PROVERS[-1]]), strict=False):
        scores = {str(at): it for at, it in enumerate(case["columns"], 1) if it is not None}
        info, sentence = said(Board("connect-four", case["moves"]), **player)
        results = {move: (it > 0) - (it < 0) for move, it in scores.items()}
        kinds.add(confirm_proof(sentence, info.move, results))
        # A score is 22 less the stones that the winner has at the end.
        stones = len(case["moves"])
        if turns := re.search(r"wins? within (\d+)", sentence):
            still_needed = 22 - scores[info.move] - stones // 2 - 1
            assert still_needed <= int(turns[1])
            assert info.source == "search" or still_needed == int(turns[1])
        if turns := re.search(r"longest, for (\d+)", sentence):
            assert scores[info.move] == max(scores.values())
            assert 22 + scores[info.move] - (stones + 1) // 2 == int(turns[1])
    assert len(kinds - {None}) >= 5


def test_what_is_said_to_be_proven_in_tic_tac_toe_agrees_with_trying_every_game():
    kinds = set()
    for board, player in itertools.product(random_boards("tic-tac-toe", 60), PROVERS):
        state = follow(Marks("X", "O"), board.moves)
        results = {it: -perfect_result(state.play(it)) for it in state.moves()}
        info, sentence = said(board, **player)
        kinds.add(confirm_proof(sentence, info.move, results))
    assert len(kinds - {None}) >= 4


def test_a_misjudgment_is_named_exactly_when_plain_minimax_prefers_another_move(game):
    counts = Counter()
    for seed, board in enumerate(random_boards(game, 30)):
        weights = Engine(weights="hand-set").weights(game)
        info, sentence = said(board, depth=1, noise=30, weights=weights, seed=seed)
        if OF_THE_SEARCH.match(sentence):
            scores = {it: -minimax(board.play(it), 0, weights, True) for it in board.legal_moves()}
            is_blamed = "isjudg" in sentence
            assert is_blamed == (scores[info.move] < max(scores.values()))
            if is_blamed:
                assert scores[re.search(r"\d[\dx-]*", sentence)[0]] == max(scores.values())
            counts[is_blamed] += 1
    assert len(counts) == 2


def test_no_misjudgment_is_named_without_noise(game):
    for board, algorithm in itertools.product(random_boards(game, 30), ("alphabeta", "pvs")):
        assert "isjudg" not in said(board, algorithm=algorithm, depth=2)[1]


@pytest.mark.parametrize(
    ("values", "ending"),
    [
        ({"center": 5}, "more center stones"),
        ({"open_lines": 1}, "fewer possible fours for Yellow"),
    ],
)
def test_the_features_that_decided_are_named_with_the_side_that_they_belong_to(values, ending):
    info, sentence = said(Board("connect-four"), depth=1, weights=values)
    assert info.move == "4"
    assert sentence == f"Preferred to column 3, as it promises {ending}"


def test_two_features_are_named_where_the_second_matters_too():
    board = Board("connect-four")
    ends = line_end(board, ["4"]), line_end(board, ["1"])
    both, one = (Weights.of("connect-four", {"center": it, "open_lines": 1}) for it in (5, 50))
    assert advantages(board, *ends, one) == ["more center stones"]
    assert advantages(board, *ends, both) == [
        "fewer possible fours for Yellow, and more center stones",
        "more center stones",
    ]


def test_a_painted_feature_goes_by_its_title():
    painted = {"corner": {"cells": [7]}}
    weights = Weights.of("connect-four", {"corner": 5}, features=painted)
    assert said(Board("connect-four"), depth=1, weights=weights)[1].endswith("more of “Corner”")


def test_a_crowning_is_not_called_the_loss_of_a_man():
    board, weights = Board("checkers", "B:W6,30:B12"), load_weights("material", "checkers")
    start, crowned = line_end(board, []), line_end(board, ["12-16", "6-2"])
    assert advantages(board, crowned, start, weights) == []
    assert advantages(board, start, crowned, weights) == ["fewer kings for White"]


@pytest.mark.parametrize(
    ("start", "line", "plan"),
    [
        ("B:W21,32:B1,22", "22-26 21-17 26-30", "Expects to crown this man within 2 moves"),
        ("B:W21,32:B1,26", "1-5 21-17 26-30", None),
        ("B:W19,32:B1,10", "1-5 19-15 10x19", "Expects to win a piece within 2 moves"),
        ("B:W19,32:B1,10", "10-15 19x10 1-5", "Expects to lose a piece, and sees nothing better"),
        ("", "11-15 22-18 15x22", None),
        ("", "11-15 22-18 15x22 25x18", None),
    ],
)
def test_a_plan_is_read_from_the_line_but_not_from_half_of_an_exchange(start, line, plan):
    board = Board("checkers", start)
    assert coaching(board.game).plan(board, line_end(board, line.split()).moves) == plan


def test_monte_carlo_gives_its_share_of_the_rollouts(game):
    info, sentence = said(Board(game), algorithm="mcts", rollouts=1000)
    share = int(re.match(r"Got (\d+)% of the 1,000 rollouts", sentence)[1])
    assert abs(10 * share - info.candidates[0].visits) <= 5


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
        assert 0 < len(said(board, **settings)[1]) <= LONGEST


def test_a_game_has_words_only_for_features_that_it_has(game):
    rules = GAMES[game]
    named = {
        *coaching(rules).features,
        *coaching(rules).upgrades,
        *coaching(rules).upgrades.values(),
    }
    assert named <= {it.name for it in rules.features}
