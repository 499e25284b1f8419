"""Checks a sentence against plain rules. It reads only the sentence and the moves' text."""

import re

COUNTS = {"a": 1, "one": 1} | {
    word: number
    for number, word in enumerate("two three four five six seven eight nine ten".split(), 2)  # noqa: SIM905
}


class Claims:
    """Each kind of sentence is a pattern, and a function that says whether it is true."""

    def __init__(self, *inherited):
        self.kinds = {name: kind for it in inherited for name, kind in it.kinds.items()}

    def kind(self, pattern):
        def register(check):
            self.kinds[check.__name__] = re.compile(pattern), check

        return register

    def confirm(self, state, move, sentence):
        """The kinds of claim that the sentence makes. It fails on a false or an unknown one."""
        for name, (pattern, check) in self.kinds.items():
            if match := pattern.fullmatch(sentence):
                assert check(state, move, *match.groups()), (state, move, sentence)
                rest = match.groupdict().get("rest")
                inner = self.confirm(state, move, rest[0].upper() + rest[1:]) if rest else []
                return [name, *inner]
        raise AssertionError(f"Nothing checks {sentence!r}, said of {move} in {state}")


def wins_in_more(state, move, turns):
    """`turns` is as a sentence gives it: those after `move`, or None for a win of any length."""
    is_long = not turns or int(turns) >= LONGEST_TRIED_WIN
    return is_long or wins_within(state, move, int(turns) + 1)


def wins_within(state, move, turns):
    """Whether `move` wins in so many of the mover's turns, against every defence."""
    after = state.play(move)
    if after.is_lost() or turns == 1 or not after.moves():
        return after.is_lost()
    replies = [after.play(it) for it in after.moves()]
    return all(any(wins_within(it, own, turns - 1) for own in it.moves()) for it in replies)


ANY_GAME = Claims()
LONGEST_TRIED_WIN = 3
"""Longer proofs are checked against solved positions, in tests of their own."""


@ANY_GAME.kind("The only move(?:: (?P<rest>.+))?")
def only_move(state, move, rest):
    return state.moves() == [move]


@ANY_GAME.kind(r"(?P<rest>.+); (\w+) wins (?:within (\d+) more moves?|by force)")
def tactic_that_wins(state, move, rest, name, turns):
    return name == state.mover and wins_in_more(state, move, turns)


@ANY_GAME.kind(r"(?P<rest>.+); (\w+) is lost against best play")
def tactic_that_loses(state, move, rest, name):
    return name == state.mover


@ANY_GAME.kind(r"Forces a win(?: within (\d+) more moves?)?(?:, as no other move can)?")
def forced_win(state, move, turns):
    return wins_in_more(state, move, turns)


@ANY_GAME.kind(r"Overlooks that (\w+) can now win with (?:column |cell )?(\S+)")
def oversight(state, move, name, reply):
    after = state.play(move)
    return name == after.mover and reply in after.moves() and after.play(reply).is_lost()
