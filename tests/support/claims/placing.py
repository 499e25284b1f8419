"""Connect Four and tic-tac-toe on a grid of (column, row), both from 1 at the bottom left."""

import re
from dataclasses import dataclass, replace
from functools import cache

from tests.support.claims.plain import ANY_GAME, COUNTS, Claims

DIAGONALS = [(1, 1), (1, -1)]
SIDES = {"left": 1, "bottom": 1, "middle": 2, "right": 3, "top": 3}


@dataclass(frozen=True)
class Grid:
    mover: str
    waiter: str
    own: frozenset = frozenset()
    other: frozenset = frozenset()
    has_four: bool = False

    def moves(self):
        return [] if self.is_lost() else [it for it in self.names if self.cell(it)]

    def is_lost(self):
        return self.has_four

    def play(self, move):
        cell = self.cell(move)
        return type(self)(
            self.waiter, self.mover, self.other, self.own | {cell}, self.completes(cell)
        )

    def passed(self):
        return replace(self, mover=self.waiter, waiter=self.mover, own=self.other, other=self.own)

    def completes(self, cell, directions=((1, 0), (0, 1), *DIAGONALS)):
        """Whether a piece of the mover's on `cell` would be in a full line."""
        for right, up in directions:
            run = 1
            for way in (1, -1):
                x, y = cell
                while (x := x + way * right, y := y + way * up) in self.own:
                    run += 1
            if run >= self.length:
                return True
        return False

    def completes_at(self, move, place):
        x, y = cell = self.cell(move)
        if place == "on a diagonal":
            return self.completes(cell, DIAGONALS)
        word = re.sub("^(on|in) |the |row|column| ", "", place)
        number = SIDES.get(word) or int(word)
        if "row" in place:
            return y == number and self.completes(cell, [(1, 0)])
        return x == number and self.completes(cell, [(0, 1)])

    def wins(self):
        return [it for it in self.moves() if self.completes(self.cell(it))]

    def can_trap(self):
        """Whether the mover has a threat that wins on its next turn, whatever the reply."""
        children = [self.play(it) for it in self.moves()]
        return any(it.passed().wins() and it.is_helpless() for it in children)

    def is_helpless(self):
        return bool(self.moves()) and all(self.play(it).wins() for it in self.moves())


class Columns(Grid):
    length, names = 4, "1234567"

    def cell(self, move):
        cells = ((int(move), row) for row in range(1, 7))
        return next((it for it in cells if it not in self.own and it not in self.other), None)


class Marks(Grid):
    length, names = 3, "123456789"

    def cell(self, move):
        cell = (int(move) - 1) % 3 + 1, 3 - (int(move) - 1) // 3
        return None if cell in self.own | self.other else cell


@cache
def perfect_result(state):
    """1, 0 or −1 for the mover."""
    if not state.moves():
        return -state.is_lost()
    return max(-perfect_result(state.play(it)) for it in state.moves())


PLACING = Claims(ANY_GAME)
PLACE = r"(on a diagonal|on row \d|in column \d|on the \w+ row|in the \w+ column)"


@PLACING.kind(rf"Completes (\w+) {PLACE}")
def completion(state, move, count, place):
    return COUNTS[count] == state.length and state.completes_at(move, place)


def blocks(state, move, name, count, place=None):
    is_there = state.passed().completes_at(move, place) if place else move in state.passed().wins()
    return is_there and (name, COUNTS[count]) == (state.waiter, state.length - 1)


@PLACING.kind(rf"Blocks (\w+)'s (\w+) {PLACE}")
def block(state, move, *what):
    return blocks(state, move, *what) and not state.play(move).wins()


@PLACING.kind(rf"Blocks (\w+)'s (\w+) {PLACE}, but \1 can win in \w+ (\d)")
def block_in_vain(state, move, name, count, place, win):
    return blocks(state, move, name, count, place) and win in state.play(move).wins()


@PLACING.kind(rf"Blocks (\w+)'s (\w+) {PLACE}, with a threat in \w+ (\d)")
def block_with_threat(state, move, name, count, place, win):
    after = state.play(move)
    is_threat = after.passed().wins() == [win] and not after.wins()
    return blocks(state, move, name, count, place) and is_threat


@PLACING.kind(r"Blocks (\w+)'s (\w+) and (?P<rest>.+)")
def block_with_trap(state, move, name, count, rest):
    return blocks(state, move, name, count)


@PLACING.kind(r"Makes (\w+) threats at once, in \w+ (.+)")
def double_threat(state, move, count, where):
    after, named = state.play(move), re.findall(r"\d", where)
    return after.passed().wins() == named and len(named) == COUNTS[count] and after.is_helpless()


@PLACING.kind(rf"Threatens (\w+) {PLACE}")
def threat(state, move, count, place):
    after = state.play(move)
    is_there = any(after.passed().completes_at(it, place) for it in after.moves())
    return is_there and COUNTS[count] == state.length and not after.wins()


@PLACING.kind(r"Stops (\w+) from making two threats at once")
def prevention(state, move, name):
    after = state.play(move)
    return name == state.waiter and state.passed().can_trap() and not after.can_trap()


@PLACING.kind("Draws: the board is full")
def full_board(state, move):
    return not state.play(move).moves() and not state.play(move).is_lost()


CONNECT_FOUR = Claims(PLACING)


@CONNECT_FOUR.kind(r"Stacks two threats in column (\d)")
def stack(state, move, column):
    after = state.play(move)
    is_stacked = column in after.passed().wins() and column in after.play(column).wins()
    return is_stacked and after.is_helpless()


@CONNECT_FOUR.kind(r"Makes a threat for later, at row (\d) of column (\d)")
def later_threat(state, move, row, column):
    cell, after = (int(column), int(row)), state.play(move)
    is_in_the_air = after.cell(column)[1] < int(row)
    return is_in_the_air and after.passed().completes(cell) and not state.completes(cell)
