"""Checks a reason's kind and arguments by plain rules, which see only the moves' text."""

LONGEST_TRIED_WIN = 5
"""In plies. Longer proofs are checked against solved positions, in tests of their own."""


class Claims:
    """What may be said of a line's first move. Each kind is checked by the method of its name.

    A brief wording is checked as the full one is, with the arguments that it has.
    """

    def __init__(self, state, line):
        self.state, self.line, self.move = state, line, line[0]
        self.after, self.rival, self.kinds = state.play(self.move), 1 - state.seat, set()

    def confirm(self, reason):
        """The kinds that the reason is made of. It fails on a false or an unknown one."""
        name = reason.kind.name.lower().removeprefix("brief_")
        is_danger = type(reason.kind).__name__ == "Danger"
        check = getattr(self, f"allows_{name}" if is_danger else name, None)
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
    """What can be seen on the board. What is said of a search needs that search."""

    def allows_win(self, rival, reply):
        is_a_win = reply in self.after.moves() and self.after.play(reply).is_lost()
        return rival == self.rival and is_a_win
