"""A frame says where each side's threats are, unless its reader may have no help."""

import random

from search import Board
from tests.support.friends import alternate, seated
from tests.support.puzzles import threats_on
from webapp.frames import frame


def test_a_frames_threats_are_the_empty_cells_that_would_complete_four():
    rng, shared = random.Random(1), 0
    for _ in range(12):
        board = Board("connect-four")
        while not board.outcome:
            expected = [
                sorted(7 * (row - 1) + column for column, row in threats_on(board, seat))
                for seat in (0, 1)
            ]
            assert list(frame(board)["threats"]) == expected
            shared += bool(set(expected[0]) & set(expected[1]))
            board = board.play(rng.choice(board.legal_moves()))
        assert list(frame(board)["threats"]) == [[], []]
    assert shared


def test_friends_get_no_threats_until_their_game_is_over_but_a_watcher_does(shared_server):
    with seated(shared_server, visitors=3) as (ada, bob, watcher):
        alternate(ada, bob, "44553")
        assert not any("threats" in it for it in bob.now()["frames"] + bob.state["legal"])
        assert watcher.now()["frames"][-1]["threats"] == [[2, 6], []]
        assert bob.do("resign") is None
        assert bob.now()["frames"][-1]["threats"] == [[2, 6], []]
