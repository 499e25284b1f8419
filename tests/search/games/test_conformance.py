"""What every game has to get right. A new game gets these tests by being in the registry.

The example games get them too, but for those on what a user's game does not have.
"""

import functools
import pickle
import random

import pytest

from search import Board, Engine, IllegalMoveError, Weights, explain, perft
from search.algorithms.machinery.ordering import NO_HINT
from search.core.catalog import GAMES, find_game
from search.core.features import MAX_FEATURES, count
from search.core.position import MAX_MOVES, MAX_REVERSIBLE_PLIES, legal_moves
from search.evaluation.weights import presets
from tests.support.boards import random_boards, random_game
from tests.support.references import static_value
from tests.support.user_games import EXAMPLES

built_in_only = pytest.mark.parametrize("game", GAMES)


@pytest.fixture(params=[*GAMES, *EXAMPLES])
def game(request):
    return EXAMPLES.get(request.param, request.param)


@functools.cache
def played(game):
    return [
        board for seed in range(12 if game in GAMES else 3) for board in random_game(game, seed)
    ]


def test_a_game_has_moves_exactly_while_it_goes_on(game):
    for board in played(game):
        moves = board.legal_moves()
        assert bool(moves) == (board.outcome is None)
        assert len(set(moves)) == len(moves) <= MAX_MOVES
        assert board.inner.reversible_plies() <= MAX_REVERSIBLE_PLIES


def test_no_move_is_taken_after_the_end(game):
    *_, before, finished = random_game(game, 0)
    with pytest.raises(IllegalMoveError, match="over"):
        finished.play(before.legal_moves()[0])


def test_the_searches_see_sides_alternate_and_a_move_leaves_its_board_alone(game):
    for board in played(game):
        position = board.position
        for move in board.legal_moves():
            after = board.inner.play(board.game.notation.read_move(board.inner, move))
            assert after.side_to_move() == 1 - board.turn
            assert board.play(move).turn == (board.turn if after.must_pass() else 1 - board.turn)
        assert board.position == position
    with pytest.raises(AttributeError):
        board.start = "1"


def test_position_text_leads_back_to_the_same_position(game):
    for board in played(game):
        again = Board(game, board.position)
        assert (again.position, again.key, again.turn) == (board.position, board.key, board.turn)


def test_a_board_survives_pickling_with_its_moves(game):
    board = random_game(game, 3)[-2]
    copy = pickle.loads(pickle.dumps(board))
    assert (copy, copy.moves) == (board, board.moves)


def test_keys_tell_positions_apart(game):
    pictures = {(it.game.notation.pieces(it.inner), it.turn): it.key for it in played(game)}
    assert len(set(pictures.values())) == len(pictures)


def test_hints_for_move_ordering_are_in_range(game):
    for board in played(game):
        for move in [] if board.outcome else legal_moves(board.inner):
            assert move != 0
            assert 0 <= board.inner.move_order_score(move) < 64
            assert 0 <= board.inner.move_slot(move) < NO_HINT


@built_in_only
def test_forcing_moves_are_legal(game):
    forcing = [it.inner for it in played(game) if not (it.outcome or it.inner.is_quiet())]
    assert forcing
    for position in forcing:
        moves = [0] * MAX_MOVES
        count = position.generate_forcing_moves(moves)
        assert count > 0
        assert set(moves[:count]) <= set(legal_moves(position))


def test_a_route_shows_what_the_move_changes(game):
    notation = find_game(game).notation
    for board in played(game):
        if board.previous and board.grid:
            before = board.previous.inner
            route = notation.route(before, notation.read_move(before, board.last_move))
            pairs = zip(notation.pieces(before), notation.pieces(board.inner), strict=True)
            changed = {cell for cell, (old, new) in enumerate(pairs, 1) if old != new}
            shown = {*route.path[:1], *route.path[-1:], *route.captured}
            # Of a user's game, only the piece that moves is shown, and a pass shows nothing.
            assert shown <= changed if not board.game.is_builtin else shown == changed
            assert bool(shown) == bool(changed)


def test_compiled_rules_agree_with_interpreted_ones(game):
    def leaves(board, depth):
        if depth == 0:
            return 1
        return sum(leaves(board.play(move), depth - 1) for move in board.legal_moves())

    for board in random_boards(game, 10 if game in GAMES else 2):
        fresh = Board(game, board.position)
        assert perft(fresh, 3) == leaves(fresh, 3)


@built_in_only
def test_the_compiled_score_is_the_sum_of_the_explained_terms(game):
    chance = random.Random(1)
    for board in random_boards(game, 25):
        weights = Weights.of(
            game, {it.name: chance.uniform(-1e4, 1e4) for it in find_game(game).features}
        )
        for each in (
            Engine(algorithm="minimax", depth=1, quiescence=False, weights=weights)
            .choose(board)
            .candidates
        ):
            if not (child := board.play(each.move)).outcome:
                assert round(100 * each.score) == -static_value(child, weights)


@built_in_only
def test_every_feature_is_described_and_can_show_its_cells(game):
    features = find_game(game).features
    assert len({feature.name for feature in features}) == len(features) <= MAX_FEATURES
    assert all(feature.title and feature.description.endswith(".") for feature in features)
    boards = [board for seed in range(40) for board in random_game(game, seed)[::4]]
    zero = presets(game)["zero"]
    terms = [term for it in boards for term in explain(it, zero) if term.value]
    assert {term.feature for term in terms} == {feature.name for feature in features}
    assert all(
        term.cells_for or term.cells_against
        for term in terms
        if term.feature not in ("opposition", "patterns", "value_network")
    )


def test_the_usual_presets_and_the_example_exist(game):
    assert {"zero", "hand-set", "default"} <= set(presets(game))
    assert not any(presets(game)["zero"].values.values())
    assert Board(game, find_game(game).example).outcome is None


@built_in_only
def test_passing_changes_the_turn_and_leaves_the_pieces(game):
    for board in (it for it in played(game) if not it.outcome):
        passed, pieces = board.passed(), board.game.notation.pieces
        assert (passed.turn, pieces(passed.inner)) == (1 - board.turn, pieces(board.inner))


@built_in_only
def test_a_feature_cannot_be_added_too_late_to_be_searched(game):
    with pytest.raises(TypeError, match="No search would count late"):

        @find_game(game).features.add("Late", "Added after the game was loaded.")
        def late(view):
            return count(view.own)
