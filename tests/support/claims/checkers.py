"""Checkers on a mapping of squares to `b`, `w`, `B` or `W`, capitals being kings."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from tests.support.claims.plain import MoveClaims
from tests.support.references import checkers_moves

PLACES = {n + 1: (n // 4, 2 * (n % 4) + 1 - n // 4 % 2) for n in range(32)}
SQUARES = {place: square for square, place in PLACES.items()}


def stops(move):
    return [int(it) for it in re.findall(r"\d+", move)]


def jumped(move):
    hops = pairwise(map(PLACES.get, stops(move))) if "x" in move else []
    return [SQUARES[(a[0] + b[0]) // 2, (a[1] + b[1]) // 2] for a, b in hops]


@dataclass(frozen=True)
class Squares:
    turn: str
    pieces: dict
    last_move: str = ""
    earlier: tuple = field(default=(), repr=False)
    """The positions since the last capture or move of a man."""

    @classmethod
    def of(cls, fen):
        turn, *sides = fen.split(":")
        pieces = {
            int(it.lstrip("K")): side[0] if "K" in it else side[0].lower()
            for side in sides
            for it in side[1:].split(",")
        }
        return cls(turn.lower(), pieces)

    @property
    def seat(self):
        return "bw".index(self.turn)

    @cached_property
    def by_the_board(self):
        return checkers_moves(self.turn, self.pieces)

    def is_repeated(self):
        return self.earlier.count((self.turn, self.pieces)) >= 2

    def moves(self):
        return [] if self.is_repeated() or len(self.earlier) >= 80 else self.by_the_board

    def captures(self):
        return [it for it in self.moves() if "x" in it]

    def is_lost(self):
        return not self.by_the_board

    def play(self, move):
        first, *_, last = stops(move)
        piece, gone = self.pieces[first], [first, *jumped(move)]
        pieces = {at: it for at, it in self.pieces.items() if at not in gone}
        pieces[last] = piece.upper() if PLACES[last][0] == (7 if self.turn == "b" else 0) else piece
        can_undo = piece.isupper() and "x" not in move
        earlier = (*self.earlier, (self.turn, self.pieces)) if can_undo else ()
        return Squares(self.passed().turn, pieces, move, earlier)

    def passed(self):
        return Squares("w" if self.turn == "b" else "b", self.pieces)

    def lead(self, side):
        return sum(1 if it.lower() == side else -1 for it in self.pieces.values())

    def victims(self, move):
        return "".join("K" if self.pieces[it].isupper() else "m" for it in jumped(move))

    def stands_on(self, square, is_king):
        return self.pieces.get(square) == (self.turn.upper() if is_king else self.turn)


def tally(victims):
    """How many pieces were captured, and how many of them were kings."""
    return len(victims), victims.count("K")


def can_force(state, side, goal, took="", gave=""):
    """Whether `side` can make the captures end so that `goal(took, gave)`."""
    if not state.captures():
        return goal(took, gave)
    children = [(state.play(it), state.victims(it)) for it in state.captures()]
    if state.turn == side:
        return any(can_force(it, side, goal, took + more, gave) for it, more in children)
    return all(can_force(it, side, goal, took, gave + more) for it, more in children)


def keeps_lead(state, side, least, steps):
    """Whether `side` has this lead, or has won, after all captures and so many other plies."""
    if state.is_lost():
        return state.turn != side
    moves = state.captures() or (state.moves() if steps else [])
    results = (keeps_lead(state.play(it), side, least, steps - ("x" not in it)) for it in moves)
    return (any if state.turn == side else all)(results) if moves else state.lead(side) >= least


def costs_a_piece(state, move, side, steps):
    """Whether `side` is a piece better off soon after `move`, and a move each later."""
    least = state.lead(side) + 1
    return all(keeps_lead(state.play(move), side, least, it) for it in (steps, steps + 2))


def could_win(state, square):
    """Whether the mover has a capture of the piece on `square` that wins the exchange."""
    return any(
        can_force(
            state.play(it),
            state.turn,
            lambda took, gave: len(took) > len(gave),
            "m" * len(jumped(it)),
        )
        for it in state.captures()
        if square in jumped(it)
    )


class CheckersClaims(MoveClaims):
    def _ends_in(self, *deal):
        """Whether the mover can make the captures end so that it gave and took these."""
        return can_force(
            self.after, self.state.turn, lambda took, gave: (tally(gave), tally(took)) == deal
        )

    def _gains(self, steps):
        return costs_a_piece(self.state, self.move, self.state.turn, steps)

    def _takes(self, capture):
        is_in_turn = capture.kind.name == "CAPTURE" or "x" in self.state.last_move
        return is_in_turn and capture.arguments["took"] == tally(self.state.victims(self.move))

    def _saves(self, piece):
        is_attacked = self.state.stands_on(*piece) and could_win(self.state.passed(), piece[0])
        return is_attacked and not self.after.captures()

    def draws(self, rule):
        return rule == "the same position occurred for the third time" and self.after.is_repeated()

    def last_capture(self, rival, count):
        is_cleared = all(it.lower() == self.state.turn for it in self.after.pieces.values())
        return rival == self.rival and is_cleared and count == len(jumped(self.move))

    def blockade(self, rival):
        return rival == self.rival and self.after.is_lost()

    def capture(self, took):
        return took == tally(self.state.victims(self.move)) and not self.after.captures()

    def recapture(self, took):
        return self.capture(took) and "x" in self.state.last_move

    def crowning_capture(self, capture):
        return self._takes(capture) and self.crowning()

    def open_capture(self, capture):
        return self._takes(capture) and self.after.captures()

    def long_capture(self, capture, gave, took=(0, 0)):
        return self._takes(capture) and self._ends_in(gave, took)

    costly_capture = long_capture

    def shot(self, gave, men):
        return self.shot_with_kings(gave, (men, 0))

    def shot_with_kings(self, gave, took):
        return self._ends_in(gave, took) and self._gains(0)

    def open_shot(self):
        return self.after.captures() and self._gains(0)

    def trade(self, gave, took):
        return self._ends_in(gave, took)

    def trade_while_ahead(self, trade):
        return self.confirm(trade) and self.state.lead(self.state.turn) > 0

    def open_trade(self):
        return can_force(self.after, self.state.turn, lambda took, gave: len(took) >= len(gave) > 0)

    def crowning(self):
        first, *_, last = stops(self.move)
        return self.state.pieces[first].islower() and self.after.pieces[last].isupper()

    def squeeze(self, rival):
        return rival == self.rival and self._gains(1)

    def only_safe_move(self):
        others = [it for it in self.state.moves() if it != self.move]
        return others and all(costs_a_piece(self.state, it, self.after.turn, 0) for it in others)

    def escape(self, piece):
        return self._saves(piece) and stops(self.move)[0] == piece[0]

    def block(self, rival, piece):
        jumps = self.state.passed().captures()
        hops = [hop for it in jumps for hop in zip(jumped(it), stops(it)[1:], strict=True)]
        return (
            rival == self.rival and self._saves(piece) and (piece[0], stops(self.move)[1]) in hops
        )

    def attack(self, piece):
        is_new = not self.state.captures() and not self.after.captures()
        return is_new and self.after.stands_on(*piece) and could_win(self.after.passed(), piece[0])
