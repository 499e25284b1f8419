"""A user's game as text. A position is the moves so far, with spaces between them.

Cells are numbered from 1 at the top left of the grid, row by row.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from search.core.errors import IllegalMoveError, InvalidTextError, quoted, suggestion
from search.core.game import Route
from search.process.pacing import give_way
from search.records.record import RESULTS, UNFINISHED
from search.usercode.games.position import TEXTS, UserPosition, code_of
from search.usercode.limits import MAX_MOVE_LENGTH, MAX_PLIES

MAX_LENGTH = MAX_PLIES * (2 * MAX_MOVE_LENGTH + 3)
SCORES = (*RESULTS.values(), UNFINISHED)
WORD = re.compile(r'"(?:[^"]|"")+"(?!\S)|\S+')


def joined(moves: Iterable[str]) -> str:
    """A move stands in quotes if it could be taken for two, or for a result or a comment."""
    return " ".join(
        '"' + it.replace('"', '""') + '"' if it in SCORES or re.search(r'[\s"#]', it) else it
        for it in moves
    )


def walk(position: UserPosition, text: str) -> Iterator[tuple[str, UserPosition]]:
    """Each move of `text` with the position after it. Quotes may be left out, and commas put in."""
    if len(text) > MAX_LENGTH:
        raise InvalidTextError(f"{quoted(text)} is longer than {MAX_LENGTH:,} characters.")
    words = WORD.findall(text)
    while words:
        give_way()
        if position.has_ended():
            raise IllegalMoveError(f"Move {position.ply + 1}: the game is already over.")
        counts = range(1, 1 + min(len(words), MAX_MOVE_LENGTH // 2))
        readings = ((it, count) for count in counts for it in _spellings(words[:count]))
        move, count = next((it for it in readings if _fitting(position, it[0])), (words[0], 1))
        try:
            move = _legal(position, move)
        except IllegalMoveError as error:
            raise IllegalMoveError(f"Move {position.ply + 1}: {error}") from None
        del words[:count]
        yield move, (position := position.after(move))


def _spellings(words: list[str]) -> list[str]:
    text = " ".join(words)
    is_quoted = len(words) == 1 and len(text) > 2 and text[0] == text[-1] == '"'
    return [text[1:-1].replace('""', '"')] * is_quoted + [text, text.rstrip(",;")]


def _fitting(position: UserPosition, text: str) -> str | None:
    """The move that is written so, or else the only one that differs just in case or spacing."""
    moves = [TEXTS[it] for it in position.codes()]
    if text in moves:
        return text
    plain = "".join(text.casefold().split())
    alike = [it for it in moves if "".join(it.casefold().split()) == plain]
    return alike[0] if len(alike) == 1 else None


def _legal(position: UserPosition, text: str) -> str:
    if move := _fitting(position, text):
        return move
    hint = suggestion(text, (TEXTS[it] for it in position.codes()))
    raise IllegalMoveError(f"{quoted(text)} is not legal here. {hint}")


@dataclass(frozen=True)
class UserNotation:
    start: Callable[[], UserPosition]
    size: tuple[int, int] | None
    """The columns and rows of the first position's grid, if the game has one."""

    def read_position(self, text: str, /) -> tuple[UserPosition, str]:
        position, moves = self.start(), []
        for move, position in walk(position, text):  # noqa: B007, B020
            moves.append(move)
        return position, joined(moves)

    def write_position(
        self, position: UserPosition, start: str, moves_backward: Iterable[str]
    ) -> str:
        return f"{start} {joined(reversed(list(moves_backward)))}".strip()

    def read_grid(self, rows: Sequence[str], turn: int | None) -> str:
        raise InvalidTextError("A position of this game is set up by its moves, not by a grid.")

    def diagram(self, position: UserPosition) -> list[str]:
        return position.text().split("\n")

    def read_move(self, position: UserPosition, text: str) -> int:
        return code_of(_legal(position.current(), text))

    def write_move(self, position: UserPosition, move: int) -> str:
        return TEXTS[move]

    def route(self, position: UserPosition, move: int) -> Route:
        """Guessed from what the move changes. The path is empty if that is no one piece's doing."""
        if not self.size:
            return Route(())
        pairs = zip(self.pieces(position), self.pieces(position.play(move)), strict=True)
        changes = {cell: it.lower() for cell, it in enumerate(map("".join, pairs), 1)}
        changes = {cell: it for cell, it in changes.items() if it[0] != it[1]}
        own, other = "ox" if position.turn else "xo"

        def where(pattern: str) -> tuple[int, ...]:
            return tuple(cell for cell, it in changes.items() if re.fullmatch(pattern, it))

        left, reached, taken = where(f"{own}[. ]"), where(f".{own}"), where(f"{other}[. ]")
        filled = where("[. ][^. ]")
        if len(left) == 1 and 1 in (len(reached), len(filled)):
            return Route(left + (reached if len(reached) == 1 else filled), taken)
        # In dots and boxes, a line is drawn and a box may get a letter with it.
        placed = (filled, where("[. ][^. xo]"), tuple(changes))
        return Route(next((it for it in placed if len(it) == 1), ()))

    def pieces(self, position: UserPosition) -> str:
        """For a game with no grid, its whole picture."""
        if not self.size:
            return position.text()
        width, height = self.size
        rows = (row[:width].ljust(width) for row in position.grid()[:height])
        return "".join(rows).ljust(width * height)

    def cells(self, position: UserPosition, bitboard: int) -> list[int]:
        return []

    def ending(self, position: UserPosition) -> tuple[str, list[int]]:
        if position.codes():
            return f"the game reached the limit of {MAX_PLIES:,} plies", []
        return "by the rules", []
