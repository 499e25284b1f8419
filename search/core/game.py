"""All that a game provides. Other code asks a `Game` what it can do, and never for its name."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, NamedTuple, Protocol

from search.core.errors import InvalidTextError, quoted, suggestion
from search.core.evaluator import WeightedSum, weighted_sum
from search.core.features import FeatureList
from search.core.oracle import NoOracle, Oracle
from search.core.position import P
from search.core.words import Words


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

    def read_grid(self, rows: Sequence[str], turn: int | None) -> str:
        """The text of the position with this `grid`, or an error that says why there is none."""

    def diagram(self, position: P) -> list[str]:
        """The lines that show the position in a terminal."""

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


class RecordFormat(Protocol):
    """How games are kept in files. `search/records` has the types, and the usual format."""

    SUFFIX: str
    SUMMARY: str
    KEEPS_TAGS: bool

    def read(self, game: str, text: str) -> Iterator[Any]: ...

    def read_moves(self, board: Any, text: str) -> list[str]: ...

    def write(self, record: Any) -> str: ...

    def resembles(self, text: str) -> bool:
        """Whether the text is plainly in this format, and so is no other game's."""


class Solver(Protocol):
    """Exact scores, for `solve`. It takes a `Board`."""

    def solution(self, board: Any, book: bool, threads: int, all_moves: bool) -> Any: ...

    def moves_to_win(self, board: Any, score: int) -> int: ...

    def forget(self) -> None: ...


class TableStore(Protocol):
    """Endgame tables on disk, for `plyglass endgames`."""

    USUAL_PIECES: int
    MAX_PIECES: int

    def table_file(self, pieces: int) -> Path: ...

    def ensure(self, pieces: int, advance: Callable[[float], None]) -> Path: ...


class PuzzleMaker(Protocol):
    """A game's puzzles. `search/coach/puzzles` has the types."""

    def make(self, seed: int) -> Iterator[Any]: ...

    def goal(self, puzzle: Any) -> Any: ...


@dataclass(frozen=True, eq=False)
class Game(Generic[P]):
    """A field with a default may be left out."""

    name: str
    title: str
    folder: Path
    players: tuple[str, str]
    rules: tuple[str, ...]
    example: str
    """A position from the middle of a game, for a page that needs one to show."""
    opening_plies: int
    """How many random moves begin a match game."""
    notation: Notation[P]
    features: FeatureList
    presets: Mapping[str, Mapping[str, float]]
    scale: float
    """The score at which the side to move expects 73% of the points, with the usual weights."""
    ladder: Sequence[tuple[int, bool, float]]
    """Depth, quiescence and noise, for each level below the top."""
    top_level_nodes: int = 5_000_000
    top_level_weights: str | None = None
    """The preset that the top level was measured with, if that is not `default`."""
    review_nodes: int = 1_200_000
    draw_margin: float = 0
    """The score of a strong search from which strong play wins half of the time."""
    result_scale: float | None = None
    """Each such step beyond the margin multiplies the odds of a win by e. Usually `scale`."""
    words: Words = field(default_factory=Words)
    piece_kinds: Mapping[str, str] = field(default_factory=lambda: {"any": "Pieces"})
    """What a painted feature may count, each with its plural."""
    piece_names: Mapping[str, str] = field(default_factory=dict)
    """What each letter of `pieces` is called, in a game that can `arrange` them."""
    turn_round: Callable[[int], int] = lambda cells: cells
    """A bitboard of the opposite view, as the side to move sees it."""
    arrange: Callable[[str, int], str] | None = None
    """For a game whose pieces can be set up freely: a position's text, from `pieces` and a turn."""
    ballots: Callable[[], Sequence[Sequence[str]]] | None = None
    """The moves of each opening, where people customarily begin from one that is drawn by lot."""
    idle_limit: int | None = None
    """This many reversible plies in a row draw the game."""
    horizon_example: str = ""
    """The lab's settings for a position that a search misjudges without quiescence."""
    senses: Senses | None = None
    record_format: RecordFormat | None = None
    best_play: Callable[[Any], Any] | None = None
    """Makes the `Runner` of `best` from a `Task`. Without one, `best` is `pvs`."""
    empty_oracle: Oracle = field(default_factory=NoOracle)
    """It has the type of the oracle that `best` uses, so `pvs` is compiled once for both."""
    solver: Solver | None = None
    tables: TableStore | None = None
    puzzles: PuzzleMaker | None = None
    learn_patterns: Callable[[int, int, int, int], Iterator[Any]] | None = None
    """From generations, games in each, a seed and threads: what each generation has learned."""
    learn_value_network: Callable[[int, int, int, int, Path], Iterator[Any]] | None = None
    """The same, with a folder for keeping the games."""
    file: Path | None = None
    """Where a user's own game is written."""
    is_remote: bool = False
    """Whether that file may run only in child processes."""
    evaluate: Callable[[Any], float] | None = None
    """That file's evaluation of a `Board`, if it has one."""
    evaluator: type[WeightedSum] = field(init=False)

    @property
    def is_own(self) -> bool:
        """A user's own game is plain Python, which no kernel can take. It has no features."""
        return self.file is not None

    @property
    def is_balloted(self) -> bool:
        return self.ballots is not None

    @property
    def art(self) -> str:
        """The name of the script and the style sheet that draw it."""
        return "own" if self.is_own else self.name

    def affordable(self, nodes: int) -> int:
        """For a search that no user has sized, given what a compiled game can afford."""
        return min(nodes, self.review_nodes) if self.is_own else nodes

    def __post_init__(self) -> None:
        object.__setattr__(self, "evaluator", weighted_sum(self.name, self.features))


GAMES: dict[str, Game[Any]] = {}
"""`search/games/registry.py` fills this, when `search` is imported."""

OFFERED: dict[str, Game[Any]] = {}
"""Users' own games that a server has loaded, by their files' stems."""

FINDERS: list[Callable[[str], Game[Any] | None]] = []
"""Each may know a name that is not in `GAMES`. The registry adds the one for users' own games."""


def all_games() -> dict[str, Game[Any]]:
    return GAMES | OFFERED


def find_game(name: str) -> Game[Any]:
    """The game called `name`, in any letter case. A path makes this run its file."""
    if game := GAMES.get(str(name).strip().lower()):
        return game
    return next(filter(None, (find(name) for find in FINDERS)), None) or listed_game(name)


def listed_game(name: object) -> Game[Any]:
    """For a name from a browser or from inside a file, which must never be taken for a path."""
    games = all_games()
    if game := games.get(str(name)) or games.get(str(name).strip().lower()):
        return game
    raise InvalidTextError(f"There is no game called {quoted(name)}. {suggestion(name, games)}")


def shipped_weights(folder: Path, name: str = "default") -> dict[str, float]:
    """The tuned weights in one of a game's own weights files."""
    return dict(json.loads((folder / f"{name}.json").read_bytes())["weights"])
