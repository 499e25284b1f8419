"""What pages and games may ask about the files of `serve --code`, and the answers with none.

`webapp/usercode/loaded.py` answers when there are some.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

from search import Board, Engine, InputError
from search.core.catalog import Catalog
from search.core.hooks import refuse_user_code
from search.engine.player import PlayerKind, Role
from search.evaluation.user_features import UserFeature
from search.process.errors import CodeError
from webapp.engines import path_of

MayBeMended = Callable[[Exception, str | None], bool]
"""Whether a save since may have mended an error, given the path of the player's file."""


@dataclass(frozen=True)
class UserFile:
    """What a file defined when it was last read, or else why it could not be read."""

    path: Path
    error: CodeError | None = None
    names: frozenset[str] = frozenset()
    features: tuple[UserFeature, ...] = ()
    is_player: bool = False
    """Whether it chooses its moves itself, when it is given no other setting."""
    version: str = ""

    @property
    def stem(self) -> str:
        return self.path.stem


class UserFiles:
    """Use it on the loop only. No name that a server is sent can make it load a file."""

    def __init__(self) -> None:
        self.catalog = Catalog(takes_paths=False)

    @contextmanager
    def watched(self, say: Callable[[str], None]) -> Iterator[None]:
        """For as long as the server runs."""
        yield

    def listed(self) -> list[UserFile]:
        """Those that are not games, broken ones too."""
        return []

    def find(self, stem: str) -> UserFile:
        """It raises if the file is broken."""
        return _not_loaded(stem)

    def fault_of(self, stem: str) -> str | None:
        """Why a file is not offered as a game."""
        return None

    def as_saved(self, engine: Engine, game: str) -> tuple[Engine, PlayerKind]:
        """By its files as they are now. They may have been saved, moved or brought back."""
        if engine.settings.code:
            _not_loaded(Path(engine.settings.code).stem)
        return engine, engine.kind(game)

    def has_evaluation(self, engine: Engine, game: str) -> bool:
        """Whether it judges by its file's `evaluate`. One whose file is broken or gone does not."""
        with suppress(InputError):
            if engine.settings.code:
                return self.as_saved(engine, game)[1].role is Role.EVALUATE
        return False

    def value_of(self, feature: UserFeature, board: Board) -> int:
        return _not_loaded(feature.stem)

    def saves_from_now(self) -> MayBeMended:
        return lambda error, code: False


def _not_loaded(stem: str) -> NoReturn:
    path_of(stem)
    refuse_user_code()
