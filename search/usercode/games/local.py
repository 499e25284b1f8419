"""A user's position in this process. Whatever its methods give is checked here, and only here."""

import copy
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, NoReturn, Self

from search.core.errors import described, quoted
from search.core.position import MAX_MOVES
from search.process.errors import CodeError
from search.usercode.checks import guarded
from search.usercode.games.position import CODES, UserPosition, code_of, digest
from search.usercode.limits import MAX_MOVE_LENGTH, MAX_SIDE, MAX_TEXT_LENGTH
from search.usercode.loading import UserCode


def size_of(rows: Sequence[str]) -> tuple[int, int]:
    """Columns and rows."""
    return max(map(len, rows), default=0), len(rows)


class LocalPosition(UserPosition):
    __slots__ = "_codes", "_key", "_state"

    def __init__(self, state: Any, ply: int) -> None:
        self._state, self.ply = state, ply
        self._codes: list[int] | None = None
        self._key = 0
        turn = guarded(type(state), getattr, state, "turn")
        if not (isinstance(turn, int) or hasattr(turn, "__index__")) or turn not in (0, 1):
            raise CodeError.at(type(state), f"turn must be 0 or 1, not {described(turn)}.")
        self.turn = self.seat = int(turn)

    @classmethod
    def start(cls, code: UserCode) -> Self:
        if code.Position is None:
            raise CodeError.at(code.path, "it is no game, as it has no class called Position.")
        state = guarded(code.Position, code.Position)
        for name in ("moves", "play", "winner"):
            if not callable(getattr(state, name, None)):
                raise CodeError.at(code.Position, f"Position needs a method called {name}.")
        return cls(state, 0)

    @property
    def state(self) -> Any:
        return self._state

    def codes(self) -> list[int]:
        if self._codes is None:
            moves = guarded(type(self._state), self._state.moves)
            try:
                codes = [CODES[it] for it in moves] if type(moves) is list else self._read(moves)
            except (KeyError, TypeError):
                codes = self._read(moves)
            if len(codes) > MAX_MOVES:
                self._refuse("moves", f"{len(codes)} moves, and the limit is {MAX_MOVES}")
            if len(set(codes)) < len(codes):
                self._refuse("moves", f"{quoted(Counter(moves).most_common(1)[0][0])} twice")
            self._codes = codes
        return self._codes

    def _read(self, moves: object) -> list[int]:
        if not isinstance(moves, list | tuple):
            self._refuse("moves", f"{described(moves)}, not a list of strings")
        for move in moves:
            if not isinstance(move, str):
                self._refuse("moves", f"{described(move)} as a move, which must be a string")
            if not (0 < len(move) <= MAX_MOVE_LENGTH and move.isprintable() and move.strip()):
                rule = f"1 to {MAX_MOVE_LENGTH} printable characters"
                self._refuse("moves", f"{quoted(move)} as a move, which must be {rule}")
        return [code_of(str(it)) for it in moves]

    def after(self, move: str) -> Self:
        state = guarded(type(self._state), self._state.play, move)
        if state is self._state:
            self._refuse("play", "the position itself. It must make a new one, and change nothing")
        if not hasattr(state, "moves"):
            self._refuse("play", f"{described(state)}, not the next position")
        return type(self)(state, self.ply + 1)

    def stated_winner(self) -> int | None:
        winner = guarded(type(self._state), self._state.winner)
        if winner is not None and not (hasattr(winner, "__index__") and winner in (0, 1)):
            self._refuse("winner", f"{described(winner)}, not 0, 1 or None")
        return None if winner is None else int(winner)

    def key(self) -> int:
        """Made of all that the position holds. Its `hash` may be weak, and differs between runs."""
        if not self._key:
            held = guarded(type(self._state), held_by, self._state)
            # An object inside that has no `repr` shows only its address, which may be used again.
            self._key = digest(held + self.text() if " at 0x" in held else held)
        return self._key

    def grid(self) -> tuple[str, ...]:
        draw = getattr(self._state, "grid", None)
        if not callable(draw):  # It may be a field, of any kind.
            return ()
        rows = guarded(type(self._state), draw)
        found = guarded(type(self._state), tuple, rows) if isinstance(rows, Iterable) else ()
        if isinstance(rows, str) or not found or not all(isinstance(it, str) for it in found):
            self._refuse("grid", f"{described(rows)}, not a tuple of strings")
        if max(size_of(found)) > MAX_SIDE:
            self._refuse("grid", f"more than the limit of {MAX_SIDE} rows or columns")
        return found

    def text(self) -> str:
        kind: Any = type(self._state)
        if kind.__str__ is object.__str__ and (grid := self.grid()):
            return "\n".join(map(" ".join, grid))
        is_bare = kind.__str__ is object.__str__ and kind.__repr__ is object.__repr__
        return guarded(kind, held_by if is_bare else str, self._state)[:MAX_TEXT_LENGTH]

    def text_without_turn(self) -> str:
        """As it prints with the first player to move, if its class lets `turn` be set."""
        with suppress(Exception):
            if hasattr(self._state, "_replace"):
                state = self._state._replace(turn=0)
            else:
                object.__setattr__(state := copy.copy(self._state), "turn", 0)
            return type(self)(state, self.ply).text()
        return self.text()

    def _refuse(self, method: str, what: str) -> NoReturn:
        raise CodeError.at(getattr(self._state, method), f"{method} returned {what}.")


def held_by(state: Any) -> str:
    """What a copy would be made from: the items of a tuple, or an object's attributes."""
    _, (_, *items), *rest = state.__reduce_ex__(2)
    return repr([items, *(list(it) if hasattr(it, "__next__") else it for it in rest)])
