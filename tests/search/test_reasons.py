"""Every reason for a move is true, by rules that share no code with the engine's."""

import itertools
import pkgutil
import random
from collections import Counter

import pytest

from search import Board, Engine, Info, Weights, load_weights
from search.coach.coaching import coaching
from search.coach.lines import advantages, line_end
from search.coach.reasons import LONGEST, move_reason
from search.coach.sentences import MoveReason, words
from search.core.catalog import GAMES
from search.games.checkers.coach import exchanges
from search.games.checkers.coach.sentences import Plan
from search.games.connect_four.coach.sentences import Line, Tactic
from tests.support.boards import follow, random_boards
from tests.support.claims.checkers import CheckersClaims, Squares
from tests.support.claims.placing import Columns, Marks, PlacingClaims, perfect_result
from tests.support.data import reference_lines
from tests.support.references import minimax

CLAIMS = {"connect-four": PlacingClaims, "checkers": CheckersClaims, "tic-tac-toe": PlacingClaims}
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
IN_ANY_GAME = {"ONLY_MOVE", "DRAWS", "OVERLOOKS_WIN", "WINS", "TACTIC_WINS_SOON", "TACTIC_LOSES"}
NEVER_SAID = {"tic-tac-toe": {"ONLY_MOVE", "WINS"}}
"""Its only move ends the game, and each of its wins begins with a tactic."""
FEWEST_REASONS = 800
PLAYERS = [
    *({"level": it} for it in (1, 1, 2, 3, 5)),
    {"algorithm": "mcts", "rollouts": 100},
    {"algorithm": "best", "nodes": 3000},
]
OF_NOISE = {MoveReason.NOISE_BREAKS_TIE, MoveReason.NOISE_HIDES_GAINS, MoveReason.NOISE_DECIDES}
OF_THE_SEARCH = {*OF_NOISE, *Plan} | {
    MoveReason[it]
    for it in ("TIED", "PREFERRED", "BEST_LINE", "BEST_SCORE", "WIN_RATE", "NARROW_LEAD", "NO_TIME")
}
PROOFS = {
    MoveReason.WINS: lambda own, others, **_: own == 1,
    MoveReason.TACTIC_WINS: lambda own, others, **_: own == 1,
    MoveReason.TACTIC_WINS_SOON: lambda own, others, **_: own == 1,
    MoveReason.ONLY_WIN: lambda own, others, **_: own == 1 > max(others),
    MoveReason.TACTIC_LOSES: lambda own, others, **_: own == max(others) == -1,
    MoveReason.LOST: lambda own, others: own == max(others) == -1,
    MoveReason.HOLDS_OUT: lambda own, others, plies: own == max(others) == -1,
    MoveReason.ONLY_DRAW: lambda own, others: own == 0 > max(others),
    MoveReason.HOLDS_DRAW: lambda own, others: own == 0 >= max(others),
    MoveReason.AVOIDS_LOSSES: lambda own, others, count: (
        own == 0 >= max(others) and others.count(-1) == count
    ),
    MoveReason.AVOIDS_SOME_LOSSES: lambda own, others, count: (
        own == 0 >= max(others) and others.count(-1) >= count
    ),
    MoveReason.OTHERS_LOSE: lambda own, others: max(others) < 0,
    MoveReason.DRAWS_AT_LEAST: lambda own, others: own >= 0,
}
"""Whether a reason fits the results of the move and of the other moves, which are 1, 0 or −1."""


def said(board, **settings):
    engine, game = Engine(**{"seed": 1} | settings), board.game.name
    info = engine.choose(board)
    return info, move_reason(board, info, engine.weights(game), engine.settings_for(game))


def of_move(board, move):
    return move_reason(board, Info(move=move, pv=[move]))


def plain_twin(game, start=""):
    if game == "checkers":
        return Squares.of(start or Board(game).position)
    return follow(Marks() if game == "tic-tac-toe" else Columns(), start)


def reasons_of_many_games(game, positions):
    """In each new position of seeded games, an engine's move and a random one are explained."""
    seen, chance = set(), random.Random(1)
    while len(seen) < positions:
        board, state = Board(game), plain_twin(game)
        while not board.outcome and len(board.moves) < 100:
            move = chance.choice(board.legal_moves())
            if board.position not in seen:
                seen.add(board.position)
                info, reason = said(board, seed=len(seen), **chance.choice(PLAYERS))
                yield state, info.move, reason
                yield state, move, of_move(board, move)
                move = move if chance.random() < 0.15 else info.move
            board, state = board.play(move), state.play(move)


@pytest.mark.slow
@pytest.mark.parametrize("game", CLAIMS)
def test_every_tactic_is_confirmed_by_plain_rules_and_every_kind_occurs(game):
    claims, kinds = CLAIMS[game], set()
    for _, start, moves, _ in (it for it in BY_EYE if it[0] == game):
        *before, move = moves.split()
        reason = of_move(Board.replay(game, start, before), move)
        kinds |= claims(follow(plain_twin(game, start), before), [move]).confirm(reason)
    tactics = pkgutil.resolve_name(f"search.games.{GAMES[game].folder.name}.coach.sentences:Tactic")
    wanted = {*tactics, *(MoveReason[it] for it in IN_ANY_GAME - NEVER_SAID.get(game, set()))}
    for count, (state, move, reason) in enumerate(reasons_of_many_games(game, 1001)):
        assert len(words(reason, GAMES[game])) <= LONGEST
        is_long_proof = reason.kind in PROOFS and not hasattr(claims, reason.kind.name.lower())
        if reason.kind not in OF_THE_SEARCH and not is_long_proof:
            kinds |= claims(state, [move]).confirm(reason)
        if count >= FEWEST_REASONS and wanted <= kinds:
            break
    assert wanted <= kinds


def test_the_plain_rules_refuse_a_true_reason_for_another_move():
    state, block = follow(Columns(), "11223"), Tactic.BLOCK(rival=0, line=Line.BOTTOM_ROW())
    assert PlacingClaims(state, ["4"]).confirm(block) == {Tactic.BLOCK}
    for move, reason in [
        ("5", block),
        ("4", Tactic.BLOCK(rival=0, line=Line.ROW(row=2))),
        ("4", Tactic.BLOCK(rival=1, line=Line.BOTTOM_ROW())),
        ("4", MoveReason.STOPPED()),
    ]:
        with pytest.raises(AssertionError):
            PlacingClaims(state, [move]).confirm(reason)


@pytest.mark.parametrize(("game", "start", "moves", "sentence"), BY_EYE)
def test_a_tactic_that_can_be_seen_by_eye_is_named(game, start, moves, sentence):
    *before, move = moves.split()
    assert words(of_move(Board.replay(game, start, before), move), GAMES[game]) == sentence


def test_a_shot_that_two_other_programs_agree_on_is_said_to_win():
    shots = [it for it in reference_lines("checkers/shots.jsonl") if it["depth"] == 1]
    offers = [it for it in shots if "x" not in it["best"][0]]
    kinds = [of_move(Board("checkers", it["fen"]), it["best"][0]).kind.name for it in offers]
    assert len(kinds) > 10
    assert set(kinds) <= {"SHOT", "SHOT_WITH_KINGS", "OPEN_SHOT"}


def test_captures_too_tangled_to_count_out_quickly_get_no_tactic(monkeypatch):
    board = Board("checkers", "W:W14,17,21,32:B5,6,7,15")
    monkeypatch.setattr(exchanges, "MOST_NODES", 2)
    assert said(board, depth=2)[1].kind in OF_THE_SEARCH


def confirm_proof(reason, move, results):
    if not (fits := PROOFS.get(reason.kind)):
        return None
    others = [it for other, it in results.items() if other != move]
    assert fits(results[move], others, **reason.arguments), reason
    return reason.kind


PROVERS = [
    {"level": 5},
    {"algorithm": "mcts", "rollouts": 500},
    {"algorithm": "best", "nodes": 50_000},
]


@pytest.mark.slow
def test_what_is_said_to_be_proven_agrees_with_solved_positions():
    kinds = set()
    cases = reference_lines("connect-four/columns.jsonl")[::3]
    for case, player in zip(cases, itertools.cycle([*PROVERS, PROVERS[-1]]), strict=False):
        scores = {str(at): it for at, it in enumerate(case["columns"], 1) if it is not None}
        info, reason = said(Board("connect-four", case["moves"]), **player)
        results = {move: (it > 0) - (it < 0) for move, it in scores.items()}
        kinds.add(confirm_proof(reason, info.move, results))
        # A score is 22 less the stones that the winner has at the end.
        stones, plies = len(case["moves"]), reason.arguments.get("plies")
        if reason.kind is MoveReason.HOLDS_OUT:
            assert scores[info.move] == max(scores.values())
            assert 22 + scores[info.move] - (stones + 1) // 2 == plies / 2
        elif plies:
            still_needed = 22 - scores[info.move] - stones // 2 - 1
            assert still_needed <= plies / 2
            assert info.source == "search" or still_needed == plies / 2
    assert len(kinds - {None}) >= 5


def test_what_is_said_to_be_proven_in_tic_tac_toe_agrees_with_trying_every_game():
    kinds = set()
    for board, player in itertools.product(random_boards("tic-tac-toe", 60), PROVERS):
        state = follow(Marks(), board.moves)
        results = {it: -perfect_result(state.play(it)) for it in state.moves()}
        info, reason = said(board, **player)
        kinds.add(confirm_proof(reason, info.move, results))
    assert len(kinds - {None}) >= 4


def test_a_misjudgment_is_named_exactly_when_plain_minimax_prefers_another_move(game):
    counts = Counter()
    for seed, board in enumerate(random_boards(game, 30)):
        weights = Engine(weights="hand-set").weights(game)
        info, reason = said(board, depth=1, noise=30, weights=weights, seed=seed)
        if reason.kind in OF_THE_SEARCH:
            scores = {it: -minimax(board.play(it), 0, weights, True) for it in board.legal_moves()}
            is_blamed = reason.kind in OF_NOISE
            assert is_blamed == (scores[info.move] < max(scores.values()))
            if is_blamed:
                assert scores[reason.arguments["other"]] == max(scores.values())
            counts[is_blamed] += 1
    assert len(counts) == 2


def test_no_misjudgment_is_named_without_noise(game):
    for board, algorithm in itertools.product(random_boards(game, 30), ("alphabeta", "pvs")):
        assert said(board, algorithm=algorithm, depth=2)[1].kind not in OF_NOISE


@pytest.mark.parametrize(
    ("values", "ending"),
    [
        ({"center": 5}, "more center stones"),
        ({"open_lines": 1}, "fewer possible fours for Yellow"),
    ],
)
def test_the_features_that_decided_are_named_with_the_side_that_they_belong_to(values, ending):
    info, reason = said(Board("connect-four"), depth=1, weights=values)
    assert info.move == "4"
    assert words(reason, GAMES["connect-four"]) == f"Preferred to column 3, as it promises {ending}"


def named(board, *ends_and_weights):
    found = advantages(board, *ends_and_weights)
    return [[(it.feature.name, it.is_more, it.rival) for it in gains] for gains in found]


def test_two_features_are_named_where_the_second_matters_too():
    board = Board("connect-four")
    ends = line_end(board, ["4"]), line_end(board, ["1"])
    both, one = (Weights.of("connect-four", {"center": it, "open_lines": 1}) for it in (5, 50))
    center, fours = ("center", True, None), ("open_lines", False, 1)
    assert named(board, *ends, one) == [[center]]
    assert named(board, *ends, both) == [[center, fours], [center]]
    line = MoveReason.BEST_LINE(depth=1, gains=advantages(board, *ends, both)[0])
    assert words(line, board.game).endswith(
        " fewer possible fours for Yellow, and more center stones"
    )


def test_a_painted_feature_goes_by_its_title():
    painted = {"corner": {"cells": [7]}}
    weights = Weights.of("connect-four", {"corner": 5}, features=painted)
    _, reason = said(Board("connect-four"), depth=1, weights=weights)
    assert words(reason, GAMES["connect-four"]).endswith("more of “Corner”")


def test_a_crowning_is_not_called_the_loss_of_a_man():
    board, weights = Board("checkers", "B:W6,30:B12"), load_weights("material", "checkers")
    start, crowned = line_end(board, []), line_end(board, ["12-16", "6-2"])
    assert advantages(board, crowned, start, weights) == []
    assert named(board, start, crowned, weights) == [[("kings", False, 1)]]


@pytest.mark.parametrize(
    ("start", "line", "plan"),
    [
        ("B:W21,32:B1,22", "22-26 21-17 26-30", Plan.CROWNING(plies=3)),
        ("B:W21,32:B1,26", "1-5 21-17 26-30", None),
        ("B:W19,32:B1,10", "1-5 19-15 10x19", Plan.GAIN(count=1, plies=3)),
        ("B:W19,32:B1,10", "10-15 19x10 1-5", Plan.LOSS(count=1)),
        ("", "11-15 22-18 15x22", None),
        ("", "11-15 22-18 15x22 25x18", None),
    ],
)
def test_a_plan_is_read_from_the_line_but_not_from_half_of_an_exchange(start, line, plan):
    board = Board("checkers", start)
    assert coaching(board.game).plan(board, line_end(board, line.split()).moves) == plan


def test_monte_carlo_gives_its_share_of_the_rollouts(game):
    info, reason = said(Board(game), algorithm="mcts", rollouts=1000)
    share = MoveReason.ROLLOUTS(share=info.candidates[0].visits / 1000, rollouts=1000)
    assert reason.arguments["rollouts"] == share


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
    rules = GAMES[game]
    named = {
        *coaching(rules).features,
        *coaching(rules).upgrades,
        *coaching(rules).upgrades.values(),
    }
    assert named <= {it.name for it in rules.features}
