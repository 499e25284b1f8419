from search import Board
from search.games.checkers.ballots import ballots
from tests.support.data import reference_path


def test_the_deck_is_the_tournament_deck():
    lines = reference_path("checkers/ballots.txt").read_text().splitlines()
    published = [it.split() for it in lines if "barred" not in it]
    ours, theirs = (
        sorted(Board.replay("checkers", "", it).position for it in deck)
        for deck in (ballots(), published)
    )
    assert ours == theirs
