"""A game needs only its rules: here, one that is lost by one's own move."""

from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

import pytest

from search import Board, Engine, SettingError
from search.core.catalog import GAMES
from search.core.features import FeatureList, Reading
from search.core.game import Game
from search.core.position import Position
from search.native import methods, scramble


class _Heap(NamedTuple):
    left: int
    turn: int


@methods
class MisereNim(Position, _Heap):
    """Take one to three. Whoever takes the last loses."""

    def side_to_move(self) -> int:
        return self.turn

    def generate_moves(self, moves) -> int:
        for taken in range(1, 4):
            moves[taken - 1] = taken
        return min(self.left, 3)

    def play(self, move: int) -> "MisereNim":
        return MisereNim(self.left - move, 1 - self.turn)

    def passed(self) -> "MisereNim":
        return self.play(0)

    def is_lost(self) -> bool:
        return False

    def is_won(self) -> bool:
        return self.left == 0

    def is_drawn(self) -> bool:
        return False

    def key(self) -> int:
        return scramble(2 * self.left + self.turn)

    def own_view(self) -> "MisereNim":
        return self

    def opposite(self) -> "MisereNim":
        return self.passed()

    def grid(self):
        return ("x" * self.left,)


FEATURES = FeatureList()
FEATURES.add("Turn", "Being the second player.")(lambda view: Reading(view.turn, 0))
NIM = Game(
    name="nim",
    title="Nim",
    folder=Path(__file__).parent,
    players=("One", "Two"),
    rules=(),
    example="9",
    opening_plies=0,
    notation=SimpleNamespace(
        read_position=lambda text: (MisereNim(int(text or 9), 0), text),
        read_move=lambda position, text: int(text),
        write_move=lambda position, move: str(move),
        ending=lambda position: ("the last one was taken", []),
    ),
    features=FEATURES,
    presets={"hand-set": {}},
    scale=1,
    ladder=[],
)


@pytest.fixture(autouse=True)
def _on_offer(monkeypatch):
    monkeypatch.setitem(GAMES, NIM.name, NIM)


@pytest.mark.parametrize("algorithm", ["minimax", "alphabeta", "pvs", "best", "mcts"])
@pytest.mark.parametrize("heap", range(1, 10))
def test_every_search_knows_that_one_more_than_a_multiple_of_four_loses(algorithm, heap):
    info = Engine(algorithm=algorithm, nodes=20_000, compiled=False).choose(Board("nim", f"{heap}"))
    assert info.proven == ("loss" if heap % 4 == 1 else "win")
    assert heap % 4 == 1 or int(info.move) == (heap - 1) % 4


def test_the_player_who_did_not_move_can_be_the_winner():
    assert Board("nim", "2").play("2").outcome.winner == 1


def test_it_says_that_it_has_no_network():
    with pytest.raises(SettingError, match="No network"):
        Engine(algorithm="puct").choose(Board("nim"))
