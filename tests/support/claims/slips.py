"""Checks what is said of a flagged move, by plain rules and the two lines that come with it."""

import re

from tests.support.boards import follow
from tests.support.claims.checkers import HAUL, costs_a_piece, is_haul, jumped, stops
from tests.support.claims.placing import PLACE
from tests.support.claims.plain import COUNTS, LONGEST_TRIED_WIN, Claims, wins_within

NAMED = r"(?:column |cell )?(\S+)"


def is_won_by_its_starter(state, line):
    return len(line) % 2 == 1 and follow(state, line).is_lost()


def forces_a_win(state, line, turns):
    """A short win is tried against every defence. Longer ones have tests of their own."""
    is_long = not turns or int(turns) > LONGEST_TRIED_WIN
    return is_long or wins_within(state, line[0], int(turns))


def for_any_game(coups):
    """`coups` checks what follows `Allows` or `Misses`, given its position and its line."""
    claims = Claims()

    @claims.kind("Allows (.+)")
    def allowed(state, it, coup):
        return coups.confirm(state.play(it.move), it.line[1:], coup)

    @claims.kind("Misses (?!a win at once)(.+)")
    def missed(state, it, coup):
        return coups.confirm(state, it.better, coup)

    @claims.kind(f"Misses a win at once, with {NAMED}")
    def missed_win(state, it, move):
        return it.better == [move] and state.play(move).is_lost()

    @claims.kind(rf"Lets (\w+) win at once, with {NAMED}")
    def allowed_win(state, it, name, reply):
        after = state.play(it.move)
        return name == after.mover and it.line[1:] == [reply] and after.play(reply).is_lost()

    @claims.kind(r"Lets (\w+) force a win(?: within (\d+) moves)?")
    def allowed_long_win(state, it, name, turns):
        after = state.play(it.move)
        return name == after.mover and it.chance == 0 and forces_a_win(after, it.line[1:], turns)

    @claims.kind(rf"Passes up {NAMED}, which forces a win(?: within (\d+) moves)?")
    def missed_long_win(state, it, move, turns):
        return move == it.better[0] and forces_a_win(state, it.better, turns)

    @claims.kind("Draws at once: .+")
    def draw(state, it):
        after = state.play(it.move)
        return not after.moves() and not after.is_lost()

    return claims


PLACING_COUPS = Claims()


@PLACING_COUPS.kind(rf"(\w+) threats at once, made by {NAMED}")
def fork(state, line, count, move):
    after = state.play(move)
    is_fork = len(after.passed().wins()) == COUNTS[count] and after.is_helpless()
    return move == line[0] and is_fork and is_won_by_its_starter(state, line)


COLUMN_COUPS = Claims(PLACING_COUPS)


@COLUMN_COUPS.kind(r"two stacked threats in column (\d)")
def stack(state, line, column):
    after = state.play(line[0])
    return after.passed().wins() == [column] and column in after.play(column).wins()


@COLUMN_COUPS.kind(r"a winning run of threats, starting with column (\d)")
def run(state, line, column):
    afters = [follow(state, line[:at]) for at in range(1, len(line), 2)]
    is_forcing = all(it.passed().wins() and not it.wins() for it in afters)
    return column == line[0] and is_forcing and afters[-1].is_helpless()


def ends_on_a_waiting_threat(state, line, parity, column):
    cell = follow(state, line[:-1]).cell(column)
    was_waiting = follow(state, line[:-2]).passed().completes(cell) and line[-2:] == [column] * 2
    return was_waiting and cell[1] % 2 == (parity == "odd") and is_won_by_its_starter(state, line)


@COLUMN_COUPS.kind(r"a win by the (odd|even) threat in column (\d)")
def standing_threat(state, line, parity, column):
    is_there = state.play(line[0]).passed().completes(follow(state, line[:-1]).cell(column))
    return is_there and ends_on_a_waiting_threat(state, line, parity, column)


@COLUMN_COUPS.kind(r"a forced win, whose best line ends with an (odd|even) threat in column (\d)")
def later_threat(state, line, *threat):
    return ends_on_a_waiting_threat(state, line, *threat)


@COLUMN_COUPS.kind("a forced win, whose best line ends with a double threat")
def later_fork(state, line):
    end = follow(state, line[:-2])
    return end.passed().wins() and end.is_helpless() and is_won_by_its_starter(state, line)


TIC_TAC_TOE = for_any_game(PLACING_COUPS)
CONNECT_FOUR = for_any_game(COLUMN_COUPS)


@CONNECT_FOUR.kind(rf"Leaves (\w+)'s three {PLACE} unblocked")
def no_block(state, it, name, place):
    was_there = state.passed().completes_at(it.line[1], place)
    return name == state.waiter and was_there and follow(state, it.line).is_lost()


@CONNECT_FOUR.kind(r"Plays under (\w+)'s winning cell in column (\d)")
def support(state, it, name, column):
    return name == state.waiter and it.line == [column] * 2 and follow(state, it.line).is_lost()


@CONNECT_FOUR.kind(r"Gives up the (odd|even) threat in column (\d), by playing under it")
def spent_threat(state, it, parity, column):
    cell = state.play(it.move).cell(column)
    return it.line == [column] * 2 and state.completes(cell) and cell[1] % 2 == (parity == "odd")


def hauls(state, line):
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


SHOTS = Claims()


@SHOTS.kind(r"a (\w+)-for-(\w+), starting with (\S+)")
def shot(state, line, many, few, move):
    is_shown = [len(it) for it in hauls(state, line)] == [COUNTS[many], COUNTS[few]]
    is_forced = compels_a_gain(state.play(move), state.turn, state.lead(state.turn) + 1, 2)
    return move == line[0] and is_shown and gain(state, line) > 0 and is_forced


@SHOTS.kind(r"(\S+), which wins a piece whatever the reply")
def squeeze(state, line, move):
    return move == line[0] and gain(state, line) > 0 and costs_a_piece(state, move, state.turn, 1)


@SHOTS.kind(r"the fork (\S+), which wins a piece")
def forked_pieces(state, line, move):
    jumps = [it for it in state.play(move).passed().captures() if stops(it)[0] == stops(move)[1]]
    is_fork = len({jumped(it)[0] for it in jumps}) > 1
    return is_fork and gain(state, line) > 0 and costs_a_piece(state, move, state.turn, 1)


CHECKERS = for_any_game(SHOTS)
PIECES = r"(\w+) pieces? within (\d+) moves?"


@CHECKERS.kind(f"Gives away {HAUL}")
def gift(state, it, lost):
    took, gave = hauls(state, it.line)
    return (
        not took and is_haul(lost, gave) and costs_a_piece(state, it.move, state.passed().turn, 0)
    )


@CHECKERS.kind(f"Gives {HAUL} for only {HAUL}")
def bad_trade(state, it, lost, won):
    took, gave = hauls(state, it.line)
    is_shown = is_haul(won, took) and is_haul(lost, gave)
    return is_shown and costs_a_piece(state, it.move, state.passed().turn, 0)


@CHECKERS.kind(f"Loses {PIECES}, in the best line found")
def slow_loss(state, it, count, turns):
    return gain(state, it.line) == -COUNTS[count] and len(it.line[::2]) == int(turns)


@CHECKERS.kind(rf"Passes up (\S+), whose line wins {PIECES}")
def slow_win(state, it, move, count, turns):
    is_shown = gain(state, it.better) == COUNTS[count] and len(it.better[::2]) == int(turns)
    return move == it.better[0] and is_shown


@CHECKERS.kind(r"Falls short of (\S+), (?:by the search's scores|whose line ends with (.+))")
def worse_ending(state, it, move, features):
    """Only pieces and kings are counted here. `advantages` has a test for the other features."""
    ends = [follow(state, line).pieces.values() for line in (it.better, it.line)]
    for clause in (features or "").split(", and "):
        side = state.passed().turn if re.search(" for (Black|White)$", clause) else state.turn
        for way, what in re.findall(r"(more|fewer) (pieces|kings)(?= and| for|$)", clause):
            letters = side.upper() + side * (what == "pieces")
            better, played = (sum(piece in letters for piece in end) for end in ends)
            if not (better > played if way == "more" else better < played):
                return False
    return move == it.better[0]
