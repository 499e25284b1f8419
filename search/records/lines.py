"""Finds the lines of a file that hold moves, and refuses a file whose lines would be misread."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from search.common import placing
from search.common.diagrams import lists_cells
from search.common.text import Notes, Row, rows
from search.core.errors import InputError, quoted
from search.engine.board import Board

FIRST_LINES = 20
"""How many show a file's layout."""
LAST_TITLE_LINE = 1000

_BLANK = ' \t,;"\ufeff\x1a'
_EMPTY_BOARD = re.compile(r'-(?![^\s,;"]| ?-)')
_DIGITS = re.compile(r"[a-z]?[0-9](?:[\s,;|/.-]*[a-z]?[0-9])*", re.IGNORECASE)
_CELL = r'[ \t,;|"]++[a-z]?[0-9]'
_SCORE_SHEET = re.compile(rf"1[.)]?(?:{_CELL}){{2}}\n2[.)]?(?:{_CELL}){{1,2}}", re.IGNORECASE)
_LONE_MOVE = re.compile(r"\W{0,20}[a-z]?[0-9]\W{0,20}", re.IGNORECASE)
_SCORE_OF_ZERO = re.compile(r"[1-9]{1,2}\W+0")
_ONE_A_LINE = "Write each game on one line, like 4455."


class GameLine(NamedTuple):
    """A line that could be a game, cut at its `#`."""

    row: Row
    text: str
    comment: str


def entries(game: str, lines: Iterable[Row], notes: Notes) -> Iterator[GameLine]:
    """Any title above the first game goes to `notes`, as does a line with no moves at all."""
    is_at_top = True
    for row in lines:
        text, _, comment = row.text.partition("#")
        text = text.strip().strip(_BLANK)
        is_short = len(text) <= placing.MAX_LENGTH
        if not text:
            if comment.strip():
                notes.add(row.number, comment.strip(), "is a comment on no game, and was skipped")
        elif is_short and not (re.search(r"\w", text) or is_empty_board(text)):
            notes.add(row.number, text, "has no moves, and was skipped")
        elif is_short and is_at_top and row.number <= LAST_TITLE_LINE and _is_title(game, text):
            notes.add(row.number, row.text.strip(), "was skipped as a title")
        else:
            is_at_top = False
            yield GameLine(row, text, comment)


def is_empty_board(text: str) -> bool:
    return bool(_EMPTY_BOARD.match(text))


def _is_title(game: str, text: str) -> bool:
    """A title has words, and nothing that could be a game. A line with a slip in it is faulty."""
    if not re.search(r"[^\W\d]{3}", text) or is_empty_board(text) or re.search(r"\?\w+=", text):
        return False
    if lists_cells(text):
        return False
    for run in _DIGITS.finditer(text):
        spaced = re.sub(r"[\s,;|]+", " ", run[0])
        try:
            moves = Board(game, "".join(placing.split_line(spaced).moves)).position
        except InputError:
            continue
        if len(moves) >= 3 or run.start() == 0:
            return False
    return True


def check_file(game: str, text: str) -> None:
    """Refuse a file whose lines could each be read, but not as they were meant."""
    top = list(islice(entries(game, rows(text), Notes()), FIRST_LINES))
    if not top:
        return
    first = top[0].row
    for row in islice(rows(text[: first.end]), FIRST_LINES):
        bare = row.text.partition("#")[0]
        if sum(map(bare.count, "[{")) > sum(map(bare.count, "]}")):
            raise InputError(
                f"Line {row.number}: this opens a list of several lines, as JSON does."
                f" {_ONE_A_LINE}"
            )
    # Rows such as `1,4,4` and `2,5,5` could be numbered turns, or games of three moves.
    if _SCORE_SHEET.fullmatch("\n".join(it.text for it in top[:2])):
        raise InputError(
            f"Line {first.number}: this looks like a score sheet, with a numbered row for each"
            f" turn. {_ONE_A_LINE}"
        )
    # A list of first moves would name none twice.
    is_column = len(top) > 2 and all(_LONE_MOVE.fullmatch(it.row.text) for it in top)
    if is_column and len({it.text for it in top}) < len(top):
        raise InputError(
            f"Line {first.number}: this looks like one game with a move on each line. {_ONE_A_LINE}"
        )
    _check_numbering(game, text)


def _check_numbering(game: str, text: str) -> None:
    """Counted from 0, a line with no 0 is legal too. Beside the highest move, one 0 is a slip."""
    *lower, highest = Board(game).legal_moves()
    with_zero = list(islice(_lines_with(game, text, "0", {"0", *lower}), 2))
    if len(with_zero) == 1 and any(_lines_with(game, text, highest, {*lower, highest})):
        return
    if with_zero:
        row, moves, _ = with_zero[0]
        raise InputError(
            f"Line {row.number}: {quoted(moves)} has a move 0, so this file seems to number its"
            f" columns or cells from 0, and no line was read. Here they are 1 to {highest}."
            " Add 1 to every move, or mend the 0 if it is a slip."
        )


def _lines_with(game: str, text: str, move: str, allowed: set[str]) -> Iterator[GameLine]:
    """The lines that have `move`, and only moves that are `allowed`."""
    for entry in entries(game, (it for it in rows(text) if move in it.text), Notes()):
        if _SCORE_OF_ZERO.fullmatch(entry.text) or lists_cells(entry.text):
            continue
        try:
            line = placing.split_line(entry.text)
        except InputError:
            continue
        is_row_number = len(line.moves) <= 2 and line.rest
        if move in line.moves and allowed.issuperset(line.moves) and not is_row_number:
            yield entry
