"""Games as one line each: the moves, then optionally a result, then optionally `# a comment`."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from search.common import placing
from search.common.text import MAX_RECORD_LENGTH, Notes, Row, rows, single_spaced
from search.core.errors import InputError, quoted
from search.engine.board import Board
from search.records.record import RESULTS, UNFINISHED, GameRecord, Line, ParsedRecord, Ply, no_game

SUFFIX, SUMMARY, KEEPS_TAGS = "txt", "one game a line", False

_BLANK = ' \t,;"\ufeff\x1a'
_EMPTY_BOARD = re.compile(r'-(?![^\s,;"]| ?-)')
_DIGITS = re.compile(r"[a-z]?[0-9](?:[\s,;|/.-]*[a-z]?[0-9])*", re.IGNORECASE)
_CELL = r'[ \t,;|"]++[a-z]?[0-9]'
_SCORE_SHEET = re.compile(rf"1[.)]?(?:{_CELL}){{2}}\n2[.)]?(?:{_CELL}){{1,2}}", re.IGNORECASE)


class GameLine(NamedTuple):
    """A line that could be a game, cut at its `#`."""

    row: Row
    text: str
    comment: str


def entries(game: str, lines: Iterable[Row], notes: Notes) -> Iterator[GameLine]:
    """Any title above the first game goes to `notes`, as does a line with no moves at all."""
    has_begun = False
    for row in lines:
        text, _, comment = row.text.partition("#")
        text = text.strip().strip(_BLANK)
        is_short = len(text) <= placing.MAX_LENGTH
        if not text:
            if comment.strip():
                notes.add(row.number, comment.strip(), "is a comment on no game, and was skipped")
        elif is_short and not (re.search(r"\w", text) or is_empty_board(text)):
            notes.add(row.number, text, "has no moves, and was skipped")
        elif is_short and not has_begun and _is_title(game, text):
            notes.add(row.number, row.text.strip(), "was skipped as a title")
        else:
            has_begun = True
            yield GameLine(row, text, comment)


def is_empty_board(text: str) -> bool:
    return bool(_EMPTY_BOARD.match(text))


def _is_title(game: str, text: str) -> bool:
    """A title has words, and nothing that could be a game. A line with a slip in it is faulty."""
    if not re.search(r"[^\W\d]{3}", text) or is_empty_board(text) or re.search(r"\?\w+=", text):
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


def read(game: str, text: str) -> Iterator[ParsedRecord]:
    _refuse_score_sheet(game, text)
    notes, held = Notes(), None
    for number, entry in enumerate(entries(game, rows(text), notes), 1):
        if held:
            yield held
        record, error = None, None
        try:
            record = _record(game, entry, notes)
        except InputError as fault:
            error = f"Game {number}: {fault} Line {entry.row.number} is left out."
        held = ParsedRecord(number, entry.row.end / len(text), record, error, notes.take())
    if held:
        yield held._replace(notes=held.notes + notes.take())
    elif skipped := notes.take():
        raise no_game(skipped)


def _refuse_score_sheet(game: str, text: str) -> None:
    """Rows such as `1,4,4` and `2,5,5` could be numbered turns, or games of three moves."""
    top = list(islice(entries(game, rows(text), Notes()), 2))
    if _SCORE_SHEET.fullmatch("\n".join(it.text for it in top)):
        raise InputError(
            f"Line {top[0].row.number}: this looks like a score sheet, with a numbered row for each"
            " turn. Write each game on one line, like 4455."
        )


def resembles(text: str) -> bool:
    return False


def read_moves(board: Board, text: str) -> list[str]:
    return placing.only_moves(text).moves


def _record(game: str, entry: GameLine, notes: Notes) -> GameRecord:
    if len(entry.row.text) > MAX_RECORD_LENGTH:
        raise InputError(f"a game may have at most {MAX_RECORD_LENGTH:,} characters.")
    line, board = placing.only_moves(entry.text), Board(game, entry.text)
    if not line.moves:
        raise InputError(f"{quoted(entry.text)} has no moves.")
    result = RESULTS[board.outcome.winner] if board.outcome else line.result or UNFINISHED
    if line.result not in ("", UNFINISHED, result):
        notes.add(entry.row.number, line.result, f"disagrees with the moves, which end {result}")
    if line.label:
        notes.add(entry.row.number, line.label, "was read as the game's number, not as moves")
    plies = [Ply(it) for it in board.start]
    return GameRecord(game, "", Line(plies, single_spaced(entry.comment)), result)


def write(record: GameRecord) -> str:
    """A result is written only where the moves do not show it."""
    moves = record.start + "".join(record.line.moves)
    is_plain = record.result == UNFINISHED or Board(record.game, moves).outcome
    remark = "; ".join(
        filter(None, [record.line.comment, *(f"{name}: {value}" for name, value in record.tags)])
    )
    parts = [moves, "" if is_plain else record.result, remark and f"# {single_spaced(remark)}"]
    return " ".join(filter(None, parts)) + "\n"
