"""What names stand for: the built-in games, and the files and games that a program offers."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, ParamSpec, Protocol, TypeVar

from search.core.errors import InvalidTextError, quoted, suggestion
from search.core.game import Game, Part
from search.core.hooks import Hook, refuse_user_code

P = ParamSpec("P")
T = TypeVar("T")

GAMES: dict[str, Game[Any]] = {}
"""`search/games/registry.py` fills this, when `search` is imported."""


class Waiter(Protocol):
    def __call__(self, file: Path | None, work: Callable[[], T], /) -> T:
        """Do `work`, which blocks until the code in `file` has answered."""


@dataclass(eq=False)
class Catalog:
    """Each server has its own. Anything else uses `PROGRAM`."""

    files: Callable[[], list[Path]] = list
    """The users' files that a bare stem may stand for. Only the program's starter may choose."""
    games: dict[str, Game[Any]] = field(default_factory=dict)
    """The games among those files, by stem."""
    takes_paths: bool = True
    """Whether a game may be named by a path, which runs that file."""
    wait: Waiter | None = None
    """If there is one, users' games run only in child processes."""

    def file(self, stem: str) -> Path | None:
        return next((it for it in self.files() if it.stem == stem), None)

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """For this thread or greenlet alone. `with_catalog` passes it on to another."""
        token = _current.set(self)
        try:
            yield
        finally:
            _current.reset(token)


PROGRAM = Catalog()
_current = ContextVar("catalog", default=PROGRAM)
catalog = _current.get


def with_catalog(function: Callable[P, T]) -> Callable[P, T]:
    """`function`, using the present catalog on whichever thread or greenlet calls it."""
    present = catalog()

    def call(*arguments: P.args, **keywords: P.kwargs) -> T:
        with present.in_use():
            return function(*arguments, **keywords)

    return call


def isolating_games() -> AbstractContextManager[None]:
    """In the block, a user's game that is looked up runs only in child processes."""
    return replace(catalog(), wait=lambda file, work: work()).in_use()


@Hook
def game_in_file(name: str) -> Game[Any] | None:
    """The game in the file that `name` stands for, if it stands for one."""
    return None


@Hook
def offered_files(paths: Sequence[Path]) -> Callable[[], list[Path]]:
    """For a `Catalog`: lists the Python files among `paths`, and in those that are folders."""
    return refuse_user_code() if paths else list


def all_games() -> dict[str, Game[Any]]:
    return GAMES | catalog().games


def find_game(name: str) -> Game[Any]:
    """The game called `name`, in any letter case. A path makes this run its file."""
    text, offer = str(name).strip(), catalog()
    known = GAMES.get(text.lower()) or offer.games.get(text)
    return known or (offer.takes_paths and game_in_file(name)) or listed_game(name)


def listed_game(name: object) -> Game[Any]:
    """For a name from a browser or from inside a file, which must never be taken for a path."""
    games = all_games()
    if game := games.get(str(name)) or games.get(str(name).strip().lower()):
        return game
    raise InvalidTextError(f"There is no game called {quoted(name)}. {suggestion(name, games)}")


def first_with(part: Part[T]) -> tuple[Game[Any], T] | None:
    """The first built-in game that has `part`, and the part."""
    return next(((game, it) for game in GAMES.values() if (it := part.of(game))), None)
