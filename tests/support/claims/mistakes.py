"""Checks what is said of a flagged move, by plain rules and the two lines that come with it."""

from tests.support.boards import follow
from tests.support.claims.checkers import costs_a_piece, jumped, stops, tally
from tests.support.claims.plain import Claims, forces_a_win


class MistakeClaims(Claims):
    def __init__(self, state, grade):
        super().__init__(state, grade.line)
        self.better, self.chance = grade.better, grade.chance

    def allows(self, combination):
        return self.combinations(self.after, self.line[1:]).confirm(combination)

    def misses(self, combination):
        return self.combinations(self.state, self.better).confirm(combination)

    def misses_win(self, best):
        return self.better == [best] and self.state.play(best).is_lost()

    def allows_win(self, rival, reply):
        return rival == self.rival and self.line[1:] == [reply] and self.after.play(reply).is_lost()

    def allows_forced_win(self, rival, plies):
        is_lost = rival == self.rival and self.chance == 0
        return is_lost and forces_a_win(self.after, self.line[1], plies)

    def misses_forced_win(self, best, plies):
        return best == self.better[0] and forces_a_win(self.state, best, plies)

    def draws_at_once(self, rule):
        return not self.after.moves() and not self.after.is_lost()


class PlacingCombinations(Claims):
    def _is_won(self):
        return len(self.line) % 2 and follow(self.state, self.line).is_lost()

    def fork(self, count, first):
        is_fork = len(self.after.passed().wins()) == count and self.after.is_helpless()
        return str(first) == self.move and is_fork and self._is_won()

    def stack(self, column):
        is_threat = self.after.passed().wins() == [str(column)]
        return is_threat and str(column) in self.after.play(column).wins()

    def run_of_threats(self, first):
        afters = [follow(self.state, self.line[:at]) for at in range(1, len(self.line), 2)]
        is_forcing = all(it.passed().wins() and not it.wins() for it in afters)
        return str(first) == self.move and is_forcing and afters[-1].is_helpless()

    def zugzwang(self, row, column):
        return self.after.passed().completes((column, row)) and self.later_zugzwang(row, column)

    def later_zugzwang(self, row, column):
        before = follow(self.state, self.line[:-2])
        is_there = self.line[-2:] == [str(column)] * 2 and before.cell(column) == (column, row - 1)
        return is_there and before.passed().completes((column, row)) and self._is_won()

    def later_fork(self):
        end = follow(self.state, self.line[:-2])
        return end.passed().wins() and end.is_helpless() and self._is_won()


class PlacingMistakes(MistakeClaims):
    combinations = PlacingCombinations

    def no_block(self, rival, line):
        was_there = self.state.passed().completes_at(self.line[1], line)
        return rival == self.rival and was_there and follow(self.state, self.line).is_lost()

    def under_threat(self, rival, column):
        is_under = self.line == [str(column)] * 2
        return rival == self.rival and is_under and follow(self.state, self.line).is_lost()

    def under_own_threat(self, row, column):
        is_under = self.line == [str(column)] * 2 and self.after.cell(column) == (column, row)
        return is_under and self.state.completes((column, row))


def captured_along(state, line):
    """The pieces that the side to move takes along a line, and those that it loses."""
    victims = [follow(state, line[:at]).victims(move) for at, move in enumerate(line)]
    return "".join(victims[::2]), "".join(victims[1::2])


def gain(state, line):
    """None in the middle of an exchange."""
    end = follow(state, line)
    return None if end.captures() else end.lead(state.turn) - state.lead(state.turn)


def compels_a_gain(after, side, least, offers):
    """Whether `side` gets this lead, though the other side, now to move, chooses its captures."""
    if not after.captures():
        return after.lead(side) >= least
    return all(
        (not it.captures() and it.lead(side) >= least)
        or any(
            compels_a_gain(it.play(move), side, least, offers - ("x" not in move))
            for move in it.captures() or (it.moves() if offers else [])
        )
        for it in map(after.play, after.captures())
    )


class CheckersCombinations(Claims):
    def _is_shown(self, first):
        return first == self.move and gain(self.state, self.line) > 0

    def shot(self, took, gave, first):
        side, counts = self.state.turn, [len(it) for it in captured_along(self.state, self.line)]
        is_forced = compels_a_gain(self.after, side, self.state.lead(side) + 1, 2)
        return self._is_shown(first) and counts == [took, gave] and is_forced

    def squeeze(self, first):
        return self._is_shown(first) and costs_a_piece(self.state, first, self.state.turn, 1)

    def fork(self, first):
        jumps = [it for it in self.after.passed().captures() if stops(it)[0] == stops(first)[1]]
        return len({jumped(it)[0] for it in jumps}) > 1 and self.squeeze(first)


class CheckersMistakes(MistakeClaims):
    combinations = CheckersCombinations

    def bad_trade(self, gave, took=(0, 0)):
        is_shown = [took, gave] == [tally(it) for it in captured_along(self.state, self.line)]
        return is_shown and costs_a_piece(self.state, self.move, self.after.turn, 0)

    giveaway = bad_trade

    def loses_pieces(self, count, plies):
        return gain(self.state, self.line) == -count and len(self.line) == plies

    def misses_pieces(self, best, count, plies):
        is_shown = gain(self.state, self.better) == count and len(self.better) == plies
        return best == self.better[0] and is_shown

    def worse_line(self, best, gains=()):
        """Only pieces and kings are counted here. `advantages` has a test for other features."""
        ends = [follow(self.state, line).pieces.values() for line in (self.better, self.line)]
        for it in (it for it in gains if it.feature.name in ("men", "kings")):
            side = self.state.turn if it.rival is None else "bw"[it.rival]
            letters = side.upper() + side * (it.feature.name == "men")
            better, played = (sum(piece in letters for piece in end) for end in ends)
            if not (better > played if it.is_more else better < played):
                return False
        return best == self.better[0]

    worse_score = worse_line
