"""Games as one line each: the moves, then optionally a result, then optionally `# a comment`."""

import re
from collections.abc import Iterator

from search.board import Board
from search.errors import InputError, quoted
from search.records.record import RESULTS, UNFINISHED, Line, Ply, Reading, Record

_RESULT = re.compile(r"(?<![^\s,;|])(1-0|0-1|1/2-1/2|\*)[\s,;|]*$")
_NUMBERING = re.compile(r"(?<![0-9])([0-9]{1,6})[.)]+")
_SEPARATORS = re.compile(r"[\s,;|/.\[\]()'-]+")
_TIDY = str.maketrans({'"': None, "–": "-", "½": "1/2"})


def read(game: str, text: str) -> Iterator[Reading]:
    """Blank lines are left out, and so is any title above the first game."""
    rows = [line.partition("#")[::2] for line in text.splitlines()]
    rows = [(moves.translate(_TIDY).strip(), comment) for moves, comment in rows]
    rows = [row for row in rows if re.search(r"\w", row[0])]
    rows = rows[next((n for n, (moves, _) in enumerate(rows) if not _is_title(moves)), 0) :]
    for number, (moves, comment) in enumerate(rows, 1):
        try:
            yield Reading(number, number / len(rows), _record(game, moves, comment))
        except InputError as error:
            yield Reading(number, number / len(rows), None, f"Game {number}: {error}")


def _is_title(text: str) -> bool:
    """A title has words. A line of moves with a slip in it is a faulty game."""
    return bool(re.search(r"[^\W\d]{3}", text)) and not re.match(r"[1-7]{3,}\b", text)


def _record(game: str, text: str, comment: str) -> Record:
    stated = _RESULT.search(text[-20:])
    moves = text[: len(text) - len(stated[0])] if stated else text
    groups = _SEPARATORS.sub(" ", _without_numbering(moves.strip())).split()
    if any(group.isalpha() for group in groups):
        raise InputError(f"{quoted(text)} has words among its moves; put # before a comment.")
    if len(groups) > 1 and max(map(len, groups)) > 2:
        raise InputError(f"{quoted(text)} has several fields, and only one can be the moves.")
    board = Board(game, "".join(groups))
    result = RESULTS[board.outcome.winner] if board.outcome else stated[1] if stated else UNFINISHED
    return Record(
        game, "", Line([Ply(it) for it in board.start], " ".join(comment.split())), result
    )


def _without_numbering(text: str) -> str:
    """Drop move numbers, or the game's own number in a list. In `4.4.5`, dots only separate."""
    if not (re.search(r"\s", text) and _NUMBERING.match(text)):
        return text
    numbers = [int(it) for it in _NUMBERING.findall(text)]
    if numbers[1:] and numbers != list(range(1, len(numbers) + 1)):
        raise InputError(f"{quoted(text)} seems to have move numbers, but not 1, 2, 3 in order.")
    return _NUMBERING.sub(" ", text)


def write(record: Record) -> str:
    """A result is written only where the moves do not show it."""
    moves = record.start + "".join(record.line.moves)
    is_plain = record.result == UNFINISHED or Board(record.game, moves).outcome
    remark = "; ".join(
        filter(None, [record.line.comment, *(f"{name}: {value}" for name, value in record.tags)])
    )
    parts = [moves, "" if is_plain else record.result, remark and f"# {' '.join(remark.split())}"]
    return " ".join(filter(None, parts)) + "\n"
