"""Connect Four and tic-tac-toe on a grid of (column, row), both from 1 at the bottom left."""

from dataclasses import dataclass, replace

from tests.support.claims.plain import MoveClaims

DIAGONALS = [(1, 1), (1, -1)]


@dataclass(frozen=True)
class Grid:
    seat: int = 0
    own: frozenset = frozenset()
    other: frozenset = frozenset()
    has_four: bool = False

    def moves(self):
        return [] if self.is_lost() else [it for it in self.names if self.cell(it)]

    def is_lost(self):
        return self.has_four

    def play(self, move):
        cell = self.cell(move)
        return type(self)(1 - self.seat, self.other, self.own | {cell}, self.completes(cell))

    def passed(self):
        return replace(self, seat=1 - self.seat, own=self.other, other=self.own)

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

    def completes_at(self, move, line):
        x, y = cell = self.cell(move)
        column, row = self.place(line)
        directions = [(0, 1)] if column else [(1, 0)] if row else DIAGONALS
        return column in (None, x) and row in (None, y) and self.completes(cell, directions)

    def wins(self):
        return [it for it in self.moves() if self.completes(self.cell(it))]

    def traps(self):
        """The moves with a threat that wins on the mover's next turn, whatever the reply."""
        children = [(it, self.play(it)) for it in self.moves()]
        return [move for move, it in children if it.passed().wins() and it.is_helpless()]

    def is_fork(self, move):
        return move in self.traps() and len(self.play(move).passed().wins()) > 1

    def is_helpless(self):
        return bool(self.moves()) and all(self.play(it).wins() for it in self.moves())


class Columns(Grid):
    length, names = 4, "1234567"

    def cell(self, move):
        cells = ((int(move), row) for row in range(1, 7))
        return next((it for it in cells if it not in self.own and it not in self.other), None)

    def place(self, line):
        """The column or the row of a line. A diagonal has neither."""
        row = 1 if line.kind.name == "BOTTOM_ROW" else line.arguments.get("row")
        return int(line.arguments.get("column", 0)) or None, row

    def fours(self, cell, line=None):
        """The sets of four cells in a line through `cell`, each with its direction."""
        column, row = self.place(line) if line else (None, None)
        named = [(0, 1)] if column else [(1, 0)] if row else DIAGONALS
        is_there = column in (None, cell[0]) and row in (None, cell[1])
        for right, up in (named * is_there) if line else [(1, 0), (0, 1), *DIAGONALS]:
            for back in range(4):
                four = {(cell[0] + it * right, cell[1] + it * up) for it in range(-back, 4 - back)}
                if all(1 <= x <= 7 and 1 <= y <= 6 for x, y in four):
                    yield (right, up), four


class Marks(Grid):
    length, names = 3, "123456789"

    def cell(self, move):
        cell = (int(move) - 1) % 3 + 1, 3 - (int(move) - 1) // 3
        return None if cell in self.own | self.other else cell

    def place(self, line):
        """Lines are numbered from 0: the rows from the top, the columns, and the diagonals."""
        number = line.arguments["number"]
        return {3: 1, 4: 2, 5: 3}.get(number), {0: 3, 1: 2, 2: 1}.get(number)


class PlacingClaims(MoveClaims):
    @property
    def threats(self):
        return self.after.passed().wins()

    @property
    def cell(self):
        return self.state.cell(self.move)

    def draws(self, rule):
        return rule == "the board is full" and not self.after.moves() and not self.after.is_lost()

    def win(self, length, line):
        return length == self.state.length and self.state.completes_at(self.move, line)

    def block(self, rival, length, line=None):
        passed = self.state.passed()
        is_block = passed.completes_at(self.move, line) if line else self.move in passed.wins()
        return is_block and (rival, length) == (self.rival, self.state.length - 1)

    def block_in_vain(self, block, rival, win):
        return self.confirm(block) and rival == self.rival and win in self.after.wins()

    def block_under(self, block, rival):
        return self.block_in_vain(block, rival, self.move)

    def block_and(self, block, tactic):
        return self.confirm(block) and self.confirm(tactic)

    def fork(self, count, wins):
        return self.threats == sorted(wins) and len(wins) == count and self.after.is_helpless()

    def threat(self, win, length=None, line=None, rival=None):
        is_named = not line or (
            self.after.passed().completes_at(win, line)
            and (length, rival) == (self.state.length, self.rival)
        )
        return is_named and self.threats == [win] and not self.after.wins()

    def threat_there(self, length, line, rival):
        return self.threat(line.arguments["column"], length, line, rival)

    def forcing(self, rival, win, then):
        return rival == self.rival and self.threat(win) and then in self.after.play(win).traps()

    def threat_on_top(self):
        return self.threat(self.move)

    def prevention(self, rival=None, traps=()):
        passed = self.state.passed()
        is_named = rival in (None, self.rival) and all(passed.is_fork(it) for it in traps)
        return is_named and passed.traps() and not self.after.traps()

    def allows_fork(self, rival, reply):
        return rival == self.rival and self.after.is_fork(reply)


class TicTacToeClaims(PlacingClaims):
    def center(self):
        return self.move == "5"

    def corner(self):
        return self.move in "1379"

    def side(self):
        return self.move in "2468"


class ConnectFourClaims(PlacingClaims):
    def _has_threat(self, column, row):
        cell = int(column), row
        return self.after.passed().completes(cell) and self.after.cell(column)[1] <= row

    def _loses_on_top(self, column):
        return column in self.state.play(column).wins()

    def _directions(self, stones, opposing, count, line=None):
        fours = self.state.fours(self.cell, line)
        return {way for way, it in fours if len(it & stones) == count and not it & opposing}

    def stack(self, column):
        is_stacked = column in self.threats and column in self.after.play(column).wins()
        return is_stacked and self.after.is_helpless()

    def later_threat(self, row, column):
        is_new = not self.state.completes((int(column), row))
        return is_new and self._has_threat(column, row) and self.after.cell(column)[1] < row

    def later_threats(self, count, columns):
        empty = [(x, y) for x in "1234567" if (top := self.after.cell(x)) for y in range(top[1], 7)]
        new = [x for x, y in empty if self.later_threat(y, x)]
        return len(new) == count and set(new) == set(columns)

    def good_threat(self, threat, row, mover):
        is_favored = mover == self.state.seat and row % 2 != mover
        return self.confirm(threat) and row == threat.arguments["row"] and is_favored

    def later_stack(self, row, above, column):
        is_new = any(self.later_threat(it, column) for it in (row, above))
        return (
            is_new and above == row + 1 and all(self._has_threat(column, it) for it in (row, above))
        )

    def open_three(self, rival, line):
        passed = self.state.passed()
        agains = [passed.play(it).passed() for it in passed.traps()]
        is_open = any(sum(it.completes_at(end, line) for end in it.wins()) > 1 for it in agains)
        return rival == self.rival and is_open and self.prevention()

    def allows_stack(self, rival, column, reply):
        return rival == self.rival and ConnectFourClaims(self.after, [reply]).stack(column)

    def stops_stack(self, rival, column):
        passed = self.state.passed()
        could = any(ConnectFourClaims(passed, [it]).stack(column) for it in passed.moves())
        return could and self.prevention(rival)

    def only_safe_column(self, rival):
        others = [it for it in self.state.moves() if it != self.move]
        return (
            rival == self.rival and all(map(self._loses_on_top, others)) and not self.after.wins()
        )

    def keeps_out(self, columns, rival):
        return (
            rival == self.rival and all(map(self._loses_on_top, columns)) and not self.after.wins()
        )

    def avoids_trap(self, columns):
        return all(self.state.play(it).traps() for it in columns) and not self.after.traps()

    def saves_threat(self, column):
        return column != self.move and self._has_threat(column, self.state.cell(column)[1] + 1)

    def center(self):
        return self.move == "4"

    def adds_to(self, feature):
        return {"center": self.center, "near_center": self.near_center}[feature]()

    def near_center(self):
        return self.move in "35"

    def off_center(self):
        return self.move in "1267"

    def builds(self, line):
        return self._directions(self.state.own, self.state.other, 1, line)

    def builds_more(self, count):
        twos, threes = (self._directions(self.state.own, self.state.other, it) for it in (1, 2))
        return len(twos - threes) == count

    def spoils(self, rival, line):
        return rival == self.rival and self._directions(self.state.other, self.state.own, 2, line)

    def offers_nothing(self, columns, rival):
        def opens_a_threat(column):
            if self.state.cell(column)[1] == 6:
                return False
            now, then = self.state.passed(), self.state.play(column).play(column).passed()
            empty = {(x, y) for x in range(1, 8) for y in range(1, 7)} - then.own - then.other
            return any(then.completes(it) and not now.completes(it) for it in empty)

        return (
            rival == self.rival
            and all(map(opens_a_threat, columns))
            and not opens_a_threat(self.move)
        )

    def waits(self):
        return all(
            it & self.state.own and it & self.state.other for _, it in self.state.fours(self.cell)
        )
