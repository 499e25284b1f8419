"""What a game provides. The algorithms know a game through `Position` alone."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, NamedTuple, Protocol, Self, TypeVar

from search.games.features import Feature, View
from search.native import Buffer

MAX_MOVES = 128
"""No position of any game has more legal moves."""

MAX_REVERSIBLE_PLIES = 80
"""No game goes on for longer without a move that cannot be undone."""

MOVE_SLOTS = 512
"""`Position.move_slot` is below this, less one."""

PLANES = 6


class Position(Protocol):
    """An immutable named tuple of integers. A move is one nonzero integer."""

    def side_to_move(self) -> int:
        """0 for the first player, 1 for the second."""

    def generate_moves(self, moves: Buffer) -> int:
        """Write the legal moves of an unfinished game into `moves`, and return how many."""

    def play(self, move: int) -> Self:
        """The position after a legal move."""

    def passed(self) -> Self:
        """The same board with the other side to move, for asking what it threatens."""

    def is_lost(self) -> bool:
        """Whether the side to move has lost."""

    def is_drawn(self) -> bool:
        """Whether a game that is not lost is drawn, leaving repetition aside."""

    def reversible_plies(self) -> int:
        """How many of the last moves could be undone. No earlier position can come again."""

    def key(self) -> int:
        """A random-looking number that stands for the position and the side to move."""

    def is_quiet(self) -> bool:
        """Whether the side to move has no forcing move."""

    def is_threatened(self) -> bool:
        """In a quiet position, whether the opponent would have a forcing move on its turn."""

    def generate_forcing_moves(self, moves: Buffer) -> int:
        """Like `generate_moves`, when not quiet. No move that it leaves out may be better."""

    def promise(self, move: int) -> int:
        """A guess at how good a move is, from 0 to 63, for trying the best ones first."""

    def move_slot(self, move: int) -> int:
        """Twice a small number that like moves share in different positions, plus the side."""

    def planes(self) -> tuple[int, int, int, int, int, int]:
        """What a network sees: bitboards from the view of the side to move."""

    def own_view(self) -> View:
        """What the features read."""

    def evaluate(self, weights: Buffer) -> int:
        """The sum of weight × feature, for the side to move."""


P = TypeVar("P", bound=Position)


def legal_moves(position: Position) -> list[int]:
    """The moves of `position`, for callers outside kernels. The draw rules are not applied."""
    if position.is_lost():
        return []
    moves = [0] * MAX_MOVES
    return moves[: position.generate_moves(moves)]


class Route(NamedTuple):
    """A move as a board shows it, in cell numbers."""

    path: tuple[int, ...]
    captured: tuple[int, ...] = ()


class Notation(Protocol[P]):
    """Text and pictures of a game. A game's `notation` module has these functions.

    Cells are numbered from 1, in an order that the game chooses.
    """

    def read_position(self, text: str, /) -> tuple[P, str]:
        """A checked position and its standard text. Empty text is the start."""

    def write_position(self, position: P, start: str, moves_backward: Iterable[str]) -> str:
        """The text of `position`, which some moves led to from the text `start`.

        They come latest first and on demand, so a game that needs none of them pays for none.
        """

    def read_move(self, position: P, text: str) -> int:
        """The legal move that `text` names, or an error that says why there is none."""

    def write_move(self, position: P, move: int) -> str: ...

    def route(self, position: P, move: int) -> Route: ...

    def pieces(self, position: P) -> str:
        """A letter for each cell: `x` first player, `o` second, capitals for kings, `.` empty."""

    def cells(self, position: P, bitboard: int) -> list[int]:
        """The numbers of the cells of a bitboard that belongs to `position`."""

    def ending(self, position: P) -> tuple[str, list[int]]:
        """Why a lost or drawn game is over, and the cells that show it."""


@dataclass(frozen=True)
class Senses:
    """How a network meets a game."""

    width: int
    """The bits in a plane."""
    policy_size: int
    """`move_slot`, halved, is below this."""
    most_random_plies: int
    """A training game starts after up to this many random moves."""
    symmetries: Sequence[Sequence[int]] = ()
    """Each reorders the bits of a plane, and likewise the moves, leaving the game the same."""


@dataclass(frozen=True, eq=False)
class Game(Generic[P]):
    """All that the engine and the pages need to know of a game."""

    name: str
    title: str
    players: tuple[str, str]
    rules: tuple[str, ...]
    example: str
    """A position from the middle of a game, for a page that needs one to show."""
    opening_plies: int
    """How many random moves begin a match game."""
    notation: Notation[P]
    features: Sequence[Feature]
    senses: Senses
    piece_kinds: tuple[str, ...]
    """What a painted feature may count. The first is `any`."""
    presets: Mapping[str, Mapping[str, float]]
    scale: float
    """The score at which the side to move expects 73% of the points, with the usual weights."""
    arrange: Callable[[str, int], str] | None = None
    """For a game whose pieces can be set up freely: a position's text, from `pieces` and a turn."""
    turn_round: Callable[[int], int] = lambda cells: cells
    """A bitboard of the opposite view, as the side to move sees it."""


def shipped_weights(module_file: str) -> dict[str, float]:
    """The tuned weights in `default.json`, beside a game's module."""
    return dict(json.loads(Path(module_file).with_name("default.json").read_bytes())["weights"])
