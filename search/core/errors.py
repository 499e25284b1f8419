"""What can be wrong with a user's input. Each message is one line that names the cause."""

import difflib
import textwrap
from collections.abc import Collection, Iterable

MAX_QUOTED = 60
MAX_LISTED = 400


class InputError(ValueError):
    """The base of every error that is the input's fault."""


class InvalidTextError(InputError):
    """The text is not a game's name, a position or a move."""


class PositionError(InvalidTextError):
    """The text is not a position. Its arguments are the text, and what is wrong with it."""

    def __str__(self) -> str:
        return f"Position {quoted(self.args[0])}: {self.args[1]}."


class IllegalMoveError(InputError):
    """The move is well written, but the rules do not allow it here."""


class AmbiguousMoveError(InputError):
    """More than one legal move fits the text."""


class GameOverError(InputError):
    """The game has ended, so there is nothing to search."""


class SettingError(InputError):
    """An engine setting is unknown, out of range, or of no use to the algorithm."""


class WeightError(InputError):
    """A weight, or the file or name that should give weights, is unusable."""


def described(value: object) -> str:
    """For a message about something that should have been text."""
    return f"the {type(value).__name__} {quoted(value)[1:-1]}"


def quoted(value: object) -> str:
    """`value` on one short line, for a message. Its end is kept, as that is what names a file."""
    text = "a huge number" if isinstance(value, int) and value.bit_length() > 200 else str(value)
    half = MAX_QUOTED // 2
    return repr(text if len(text) <= MAX_QUOTED else f"{text[:half]}…{text[-half:]}")


def require_known(kind: str, name: object, known: Collection[str]) -> None:
    """Refuse a name that is not one of those of its `kind`, such as "setting called"."""
    if name not in known:
        raise SettingError(f"There is no {kind} {quoted(name)}. {suggestion(name, known)}")


def suggestion(name: object, known: Iterable[str]) -> str:
    """A sentence with the known name nearest to `name`, or with all of them if none is near."""
    names = list(known)
    nearest = difflib.get_close_matches(str(name)[:MAX_QUOTED].lower(), names, n=1)
    if nearest:
        return f"Did you mean {nearest[0]!r}?"
    return f"Choose from: {textwrap.shorten(', '.join(names), MAX_LISTED, placeholder=' …')}."
