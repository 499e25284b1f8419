"""Setting a position up piece by piece, in a game where any arrangement may be played."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from search.core.game import Part


class Setup(NamedTuple):
    piece_names: Mapping[str, str]
    """What each letter of `Notation.pieces` is called."""
    arrange: Callable[[str, int], str]
    """A position's text, from such letters and a turn."""


SETUP = Part[Setup]("setup")
