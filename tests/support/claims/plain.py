"""Checks a reason's kind and arguments by plain rules, which see only the moves' text."""

LONGEST_TRIED_WIN = 5
"""In plies. Longer proofs are checked against solved positions, in tests of their own."""


class Claims:
    """What may be said of a line's first move. Each kind is checked by the method of its name."""

    def __init__(self, state, line):
        self.state, self.line, self.move = state, line, line[0]
        self.after, self.rival, self.kinds = state.play(self.move), 1 - state.seat, set()

    def confirm(self, reason):
        """The kinds that the reason is made of. It fails on a false or an unknown one."""
        check = getattr(self, reason.kind.name.lower(), None)
        assert check, f"Nothing checks {reason.kind}"
        assert check(**reason.arguments), (self.state, self.line, reason)
        self.kinds.add(reason.kind)
        return self.kinds


def wins_within(state, move, turns):
    """Whether `move` wins in so many of the mover's turns, against every defence."""
    after = state.play(move)
    if after.is_lost() or turns == 1 or not after.moves():
        return after.is_lost()
    replies = [after.play(it) for it in after.moves()]
    return all(any(wins_within(it, own, turns - 1) for own in it.moves()) for it in replies)


def forces_a_win(state, move, plies):
    """`plies` counts the move itself, and is None for a win of any length."""
    return not plies or plies > LONGEST_TRIED_WIN or wins_within(state, move, (plies + 1) // 2)


class MoveClaims(Claims):
    def only_move(self):
        return self.state.moves() == [self.move]

    def only_move_tactic(self, tactic):
        return self.only_move() and self.confirm(tactic)

    def wins(self, plies):
        return forces_a_win(self.state, self.move, plies and plies + 1)

    def tactic_wins_soon(self, tactic, mover, plies=None):
        return mover == self.state.seat and self.wins(plies) and self.confirm(tactic)

    only_win = wins
    tactic_wins = tactic_loses = tactic_wins_soon  # The result is checked with the other proofs.

    def overlooks_win(self, rival, reply):
        is_a_win = reply in self.after.moves() and self.after.play(reply).is_lost()
        return rival == self.rival and is_a_win
