"""Reads a board's diagram as people paste it: drawn, typed, or printed by a program.

    . . x        | R |   | Y |        [[0, 0, 1],        ..x/.o./...
    . o .        +---+---+---+         [0, 2, 0], …

Lines that are no rows, such as borders, titles and the names of columns, are passed over.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from numbers import Real
from typing import NamedTuple

from search.core.errors import InvalidTextError, described, quoted

MAX_LENGTH = 10_000
FEWEST_ROWS = 3
"""Text with fewer lines that look like rows is not meant as a diagram."""

_EMPTY = {*"._-0*#~·•∙–—□■◻◼⬜⬛🔵🟦🟫⚪⚫", "", "none", "null"}
_SIDES = [
    ("x", "o"), ("1", "2"), ("1", "-1"), ("r", "y"), ("b", "w"), ("b", "r"), ("a", "b"),
    ("×", "o"), ("●", "○"), ("🔴", "🟡"), ("❌", "⭕"), ("⚫", "⚪"), ("⚫", "🔴"), ("🔴", "🔵"),
]  # fmt: skip
"""What the first and the second player's pieces may be drawn as."""
_SYMBOLS = _EMPTY.union(*_SIDES)

_UNSEEN = re.compile("\x1b\\[[0-9;]*m|[\ufeff\ufe0f\u200b\x1a]|```\\w*")
_TIDY = str.maketrans("│┃║\u2018\u2019“”−", "|||''\"\"-")
_TURN = re.compile(
    r"(\w{1,9})\)?(?: to (?:move|play)|'s (?:turn|move))|(?:turn|to move|to play) ?[:=] ?(\w+)",
    re.IGNORECASE,
)
_QUOTED = re.compile(r"""['"]([^'",]*)['"]""")
_INNER_LIST = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")
_CELL = re.compile(r"None|null|(?<![^\s,\[(])-1(?![^\s,.\])])|[^\s,;|'\"\[\](){}]")
_DECIMALS = re.compile(r"(?<=[0-9])\.0*(?=[\s,\]]|$)")

Cells = list[str]


class Diagram(NamedTuple):
    rows: tuple[str, ...]
    """As in `Board.grid`."""
    turn: int | None


def read_diagram(
    text: str, height: int, widths: Sequence[int], players: Sequence[str]
) -> Diagram | None:
    """The diagram in `text`, or None if the text is something else, such as moves."""
    if not FEWEST_ROWS**2 <= len(text) <= MAX_LENGTH:
        return None
    text = _UNSEEN.sub("", text).translate(_TIDY).replace("…", "...")
    turn = _TURN.search(text)
    lines = _lines(_TURN.sub("", text))
    for width in widths:
        if rows := _rows(lines, height, width):
            sides = _sides(rows, players)
            letters = tuple("".join(_letter(cell, sides) for cell in row) for row in rows)
            return Diagram(letters, turn and _seat(turn[1] or turn[2], sides, players))
    drawn = [it for it in map(_CELL.findall, lines) if _is_drawn(it)]
    if len(drawn) >= FEWEST_ROWS:
        raise InvalidTextError(
            f"A diagram needs {height} rows of {widths[0]} cells, each x, o or a dot."
        )
    return None


def read_rows(rows: object) -> tuple[str, ...]:
    """A grid from a program's rows, which are strings or hold 0, 1 and 2."""
    if isinstance(rows, str):
        rows = rows.split()
    if not isinstance(rows, Iterable):
        raise InvalidTextError(f"A grid must be a list of rows, not {described(rows)}.")
    return tuple(map(_read_row, rows))


def _read_row(row: object) -> str:
    if not isinstance(row, Iterable):
        raise InvalidTextError(f"A row must be text or a list, not {described(row)}.")
    letters: dict[object, str] = {0: ".", 1: "x", 2: "o"}
    letters |= dict(zip("012.xoXO", ".xo.xoXO", strict=True))
    cells = list(row)
    for cell in cells:
        if not isinstance(cell, str | Real) or cell not in letters:
            raise InvalidTextError(f"{quoted(cell)} is not a cell; use x, o and . or 1, 2 and 0.")
    return "".join(letters[it] for it in cells)


def require_size(rows: Sequence[str], height: int, width: int) -> None:
    if len(rows) != height:
        raise InvalidTextError(f"The grid needs {height} rows, not {len(rows)}.")
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            raise InvalidTextError(f"Row {number} needs {width} cells, not {len(row)}.")


def _lines(text: str) -> list[str]:
    """The text in pieces that may each be a row."""
    strings = _QUOTED.findall(text)
    if len(strings) >= FEWEST_ROWS and min(map(len, strings)) >= FEWEST_ROWS:
        return [it if len(it.split()) == (len(it) + 1) // 2 else f"|{it}|" for it in strings]
    if re.search(r"[\[({]\s*[\[({]|[\[(][^\[(]*,", text):
        return [" ".join(_DECIMALS.sub("", it).split()) for it in _INNER_LIST.findall(text)]
    whole_numbers = re.sub(r"(?<![0-9.])([0-9])\.0+(?![0-9.])", r"\1", text)
    return re.split(r"\r\n?|\n|\\n|/", whole_numbers.strip("\r\n"))


def _rows(lines: list[str], height: int, width: int) -> list[Cells] | None:
    rows = [row for line in lines if (row := _row(line, width))]
    if not rows:
        flat = next(filter(None, (_row(it, height * width) for it in lines)), [])
        rows = [flat[first : first + width] for first in range(0, len(flat), width)]
    if len(rows) > height:
        rows = [it for it in rows if any(it)]  # A spreadsheet's blank rows.
    # Dashes may be a border or empty cells, and `0 1 2` may be a row or the columns' names.
    if len(rows) > height:
        has_dashes = any("-" in row and len(set(row)) > 1 for row in rows)
        rows = [it for it in rows if has_dashes or set(it) - set("-_–—")]
    for end in (0, -1):
        if len(rows) > height and (_counts_up(rows[end]) or set(rows[end]) == {"-"}):
            del rows[end]
    return rows if len(rows) == height else None


def _row(line: str, width: int) -> Cells | None:
    """The cells of a line that can be read as a row, less its number at either end."""
    ways = [_CELL.findall(line), re.findall(r"\[(.)\]", line)]
    for mark in "|,\t":
        parts = line.split(mark)
        ways += [parts, parts[1:-1]] if len(parts) > 2 else []
    if len(bars := line.split("|")) == 3:  # Only spaces show the empty cells.
        ways += [list(bars[1]), list(bars[1][::2]), list(bars[1][1::2])]
    found = _CELL.findall(line)
    if found and found[0].isalnum():
        ways += [found[1:], found[1:-1] if found[0] == found[-1] else []]
    if found and found[-1].isdigit():
        ways.append(found[:-1])
    for way in ways:
        cells = [it.strip().strip("'\"").strip() for it in way]
        is_label_cut = len(found) > width and _counts_up(found)
        if len(cells) == width and not is_label_cut and all(it.lower() in _SYMBOLS for it in cells):
            return cells
    return None


def _counts_up(cells: Cells) -> bool:
    return all(len(a + b) == 2 and ord(b[0]) - ord(a[0]) == 1 for a, b in pairwise(cells))


def _is_drawn(cells: Cells) -> bool:
    """Whether a line looks like a row of some board, and unlike a list of moves."""
    known = [it for it in cells if it.lower() in _SYMBOLS]
    is_numbered = any(it in "3456789" for it in cells) or set(cells) <= {"1", "2"}
    return len(known) >= max(FEWEST_ROWS, len(cells) - 1) and not is_numbered


def _sides(rows: list[Cells], players: Sequence[str]) -> tuple[str, str]:
    used = {cell.lower() for row in rows for cell in row}
    first, second = (name[0].lower() for name in players)
    # Red comes first against black or blue, unless Black does in this game.
    choices = [(first, second), *([("r", "b")] if first == "r" else []), *_SIDES]
    pieces = used - _EMPTY
    if not used & _EMPTY and len(pieces) > 2:
        pieces -= {"o"}  # Beside two other letters, it is a hole.
    fitting = [it for it in choices if pieces <= set(it)]
    if not fitting:
        raise InvalidTextError(
            f"The diagram has {', '.join(sorted(pieces))}. Use x for {players[0]},"
            f" o for {players[1]} and a dot for an empty cell."
        )
    # A disc that could be a piece is one only if something else shows the empty cells.
    return next((it for it in fitting if set(it) <= used and used - set(it)), fitting[0])


def _letter(cell: str, sides: tuple[str, str]) -> str:
    letter = "xo"[sides.index(cell.lower())] if cell.lower() in sides else "."
    return letter.upper() if cell.isupper() else letter


def _seat(name: str, sides: tuple[str, str], players: Sequence[str]) -> int | None:
    for names in ([it.lower() for it in players], sides, ("x", "o")):
        if name.lower() in names:
            return names.index(name.lower())
    return None
