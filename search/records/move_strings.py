"""Games as one line each: the moves, then optionally a result, then optionally `# a comment`."""

import re
from collections.abc import Iterator

from search.board import Board
from search.errors import InputError, quoted
from search.records.record import RESULTS, UNFINISHED, Line, Ply, Reading, Record

_RESULT = re.compile(r"(?<![^\s,;|])(1-0|0-1|1/2-1/2|\*)[\s,;|]*$")
_MOVE_NUMBER = re.compile(r"(?<![0-9.])[0-9]{1,2}[.)]+(?=\s)")
_SEPARATORS = re.compile(r"[\s,;|/.\[\]()'-]+")
_LOOKS_LIKE_MOVES = re.compile(r"[\s,;|\[(']*[0-9][^A-Za-z]*$")


def read(game: str, text: str) -> Iterator[Reading]:
    """Blank lines are left out, and so is any title above the first game."""
    rows = [line.replace('"', "").partition("#")[::2] for line in text.splitlines()]
    rows = [(moves.strip(), comment) for moves, comment in rows if _SEPARATORS.sub("", moves)]
    rows = rows[
        next(
            (
                n
                for n, (moves, _) in enumerate(rows)
                if _LOOKS_LIKE_MOVES.match(moves) or moves[:3].isdigit()
            ),
            0,
        ) :
    ]
    for number, (moves, comment) in enumerate(rows, 1):
        try:
            yield Reading(number, number / len(rows), _record(game, moves, comment))
        except InputError as error:
            yield Reading(number, number / len(rows), None, f"Game {number}: {error}")


def _record(game: str, text: str, comment: str) -> Record:
    stated = _RESULT.search(text[-20:])
    moves = text[: len(text) - len(stated[0])] if stated else text
    groups = _SEPARATORS.sub(
        " ",
        _MOVE_NUMBER.sub(" ", moves) if moves.startswith(("1.", "1)")) and " " in moves else moves,
    ).split()
    if len(groups) > 1 and max(map(len, groups)) > 2 and "".join(groups).isdigit():
        raise InputError(f"{quoted(text)} has several fields, and only one can be the moves.")
    board = Board(game, "".join(groups))
    result = RESULTS[board.outcome.winner] if board.outcome else stated[1] if stated else UNFINISHED
    return Record(
        game, "", Line([Ply(it) for it in board.start], " ".join(comment.split())), result
    )


def write(record: Record) -> str:
    """A result is written only where the moves do not show it."""
    moves = record.start + "".join(record.line.moves)
    is_plain = record.result == UNFINISHED or Board(record.game, moves).outcome
    remark = "; ".join(
        filter(None, [record.line.comment, *(f"{name}: {value}" for name, value in record.tags)])
    )
    parts = [moves, "" if is_plain else record.result, remark and f"# {' '.join(remark.split())}"]
    return " ".join(filter(None, parts)) + "\n"
