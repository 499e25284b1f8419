"""Checkers on a mapping of squares to `b`, `w`, `B` or `W`, capitals being kings."""

import re
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import pairwise

from search import Board, Engine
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
    run: str = ""
    """The color of each piece that has been captured since the last step."""

    @classmethod
    def of(cls, fen):
        turn, *sides = fen.split(":")
        pieces = {
            int(it.lstrip("K")): side[0] if "K" in it else side[0].lower()
            for side in sides
            for it in side[1:].split(",")
        }
        return cls(turn.lower(), pieces)

    def fen(self):
        def listed(side):
            own = sorted(it for it in self.pieces.items() if it[1].lower() == side)
            return ",".join(f"{'K' * it.isupper()}{at}" for at, it in own)

        return f"{self.turn.upper()}:W{listed('w')}:B{listed('b')}"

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
        rival = self.passed().turn
        run = self.run + rival * len(jumped(move)) if "x" in move else ""
        return Squares(rival, pieces, move, earlier, run)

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


@cache
def searched_lead(fen):
    """Of the side to move, by the engine's count of pieces. Plain rules are too slow for that."""
    weights = {"men": 100, "kings": 100}
    counter = Engine(algorithm="alphabeta", depth=12, nodes=30_000, weights=weights, seed=0)
    found = counter.choose(Board("checkers", fen))
    return {"win": 99, "loss": -99}.get(found.proven, round((found.score or 0) / 100))


def gain_later(state, move):
    """The mover's, up to twelve plies after `move`."""
    after = state.play(move)
    return 99 if after.is_lost() else -searched_lead(after.fen()) - state.lead(state.turn)


def costs_a_piece(state, move, side, steps):
    """Whether `side` is a piece better off soon after `move`, and still so later."""
    sign = 1 if side == state.turn else -1
    is_soon = keeps_lead(state.play(move), side, state.lead(side) + 1, steps)
    return is_soon and sign * gain_later(state, move) > 0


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


def settled(state, move):
    """The pieces that the mover gains by `move` and the best captures after it."""
    after = state.play(move)
    return len(jumped(move)) - max((settled(after, it) for it in after.captures()), default=0)


def is_shot(state, move):
    is_offer = move in state.moves() and "x" not in move and state.play(move).captures()
    return bool(is_offer) and costs_a_piece(state, move, state.turn, 0)


def has_shot(state):
    return any(is_shot(state, it) for it in state.moves())


def victims_of(state, move):
    return [(it, state.pieces[it].isupper()) for it in jumped(move)]


def distance(one, other):
    return max(abs(a - b) for a, b in zip(PLACES[one], PLACES[other], strict=True))


CENTER = {10, 11, 14, 15, 18, 19, 22, 23}


class CheckersClaims(MoveClaims):
    def __init__(self, state, line):
        super().__init__(state, line)
        self.start, *_, self.end = stops(self.move)
        self.is_king = state.pieces[self.start].isupper()
        self.back_row = {1, 2, 3, 4} if state.turn == "b" else {29, 30, 31, 32}

    def _ends_in(self, *deal):
        """Whether the mover can make the captures end so that it gave and took these."""
        return can_force(
            self.after, self.state.turn, lambda took, gave: (tally(gave), tally(took)) == deal
        )

    def _gains(self, steps):
        return costs_a_piece(self.state, self.move, self.state.turn, steps)

    def _loses(self, move):
        return costs_a_piece(self.state, move, self.after.turn, 0)

    def _others(self):
        return [it for it in self.state.moves() if it != self.move]

    def _saves(self, piece):
        is_attacked = self.state.stands_on(*piece) and could_win(self.state.passed(), piece[0])
        return is_attacked and self.quiet()

    def _guards(self, state):
        return sum(state.pieces.get(it) == self.state.turn for it in self.back_row)

    def adds_to(self, feature):
        if feature.endswith("advance"):
            return not self.is_king
        is_at_the_edge = bool({0, 7} & set(PLACES[self.end][not self.is_king :]))
        return (
            is_at_the_edge
            if feature.startswith("edge")
            else self.end in CENTER and not self.is_king
        )

    def draws(self, rule):
        return rule == "the same position occurred for the third time" and self.after.is_repeated()

    def last_capture(self, rival, count):
        is_cleared = all(it.lower() == self.state.turn for it in self.after.pieces.values())
        return rival == self.rival and is_cleared and count == len(jumped(self.move))

    def blockade(self, rival):
        return rival == self.rival and self.after.is_lost()

    def capture(self, victims):
        return victims == victims_of(self.state, self.move)

    def recapture(self, victims):
        return self.capture(victims) and "x" in self.state.last_move

    def free_capture(self, capture):
        is_kept = gain_later(self.state, self.move) >= len(jumped(self.move))
        return self.confirm(capture) and not self.after.captures() and is_kept

    def even_trade(self, capture):
        was_lost = self.state.run.count(self.state.turn)
        was_won = self.state.run.count(self.after.turn)
        is_even = was_lost == was_won + len(jumped(self.move))
        return self.confirm(capture) and not self.after.captures() and is_even

    def crowning_capture(self, capture):
        return self.confirm(capture) and self.crowning()

    def open_capture(self, capture, rival):
        return self.confirm(capture) and rival == self.rival and self.after.captures()

    def costly_capture(self, capture, rival, gave):
        return self.open_capture(capture, rival) and self._ends_in(gave, (0, 0))

    def best_capture(self, capture, other, count):
        return self.confirm(capture) and self.allows_better_capture(other, -count)

    def allows_better_capture(self, other, count):
        lasts = count * (gain_later(self.state, other) - gain_later(self.state, self.move)) > 0
        return lasts and settled(self.state, other) - settled(self.state, self.move) == count

    def safe_capture(self, capture, other):
        return (
            self.confirm(capture) and has_shot(self.state.play(other)) and not has_shot(self.after)
        )

    def central_capture(self, capture, other):
        return self.confirm(capture) and self.end in CENTER and stops(other)[-1] not in CENTER

    def homely_capture(self, capture, other):
        keeps = self._guards(self.state) == self._guards(self.after)
        return self.confirm(capture) and keeps and stops(other)[0] in self.back_row

    def shot(self, gave, took):
        return self._ends_in(gave, took) and self._gains(0)

    def named_shot(self, victims, reply, answer, took):
        then = self.after.play(reply)
        is_named = victims == victims_of(self.after, reply) and tally(then.victims(answer)) == took
        is_legal = reply in self.after.captures() and answer in then.captures()
        return is_named and is_legal and self.shot(tally(self.after.victims(reply)), took)

    def open_shot(self, rival):
        return rival == self.rival and self.after.captures() and self._gains(0)

    def trade(self, gave, took):
        return self._ends_in(gave, took)

    def forced_trade(self, trade, rival, mover):
        return self.confirm(trade) and (rival, mover) == (self.rival, self.state.seat)

    def trade_while_ahead(self, trade):
        return self.confirm(trade) and self.state.lead(self.state.turn) > 0

    def open_trade(self):
        return can_force(self.after, self.state.turn, lambda took, gave: len(took) >= len(gave) > 0)

    def offers_trade(self, piece):
        again = self.after.passed()
        jumps = [
            it for it in again.captures() if (stops(it)[0], jumped(it)[0]) == (self.end, piece[0])
        ]
        return self.after.stands_on(*piece) and any(settled(again, it) == 0 for it in jumps)

    def loan(self, victims):
        is_taken = victims in [victims_of(self.after, it) for it in self.after.captures()]
        return is_taken and gain_later(self.state, self.move) >= 0

    def cannot_save(self, rival, victims):
        is_taken = victims in [victims_of(self.after, it) for it in self.after.captures()]
        is_general = all(gain_later(self.state, it) < 0 for it in self.state.moves())
        return rival == self.rival and is_taken and is_general

    def allows_gift(self, rival, victims):
        free = [it for it in self.after.captures() if not self.after.play(it).captures()]
        is_taken = victims in [victims_of(self.after, it) for it in free]
        return rival == self.rival and is_taken and self._loses(self.move)

    def allows_bad_exchange(self, rival, count, reply=None):
        reply = reply or max(self.after.captures(), key=lambda it: settled(self.after, it))
        return (
            rival == self.rival and settled(self.after, reply) == count and self._loses(self.move)
        )

    def allows_shot(self, rival, first):
        return rival == self.rival and is_shot(self.after, first)

    def crowning(self):
        return not self.is_king and self.after.pieces[self.end].isupper()

    def squeeze(self, rival):
        return rival == self.rival and self._gains(1)

    def trap(self, piece, rival):
        return self.attack(piece) and self.squeeze(rival)

    def only_safe_move(self):
        return (
            self._others() and all(map(self._loses, self._others())) and not self._loses(self.move)
        )

    def escape(self, piece, rival):
        return rival == self.rival and self._saves(piece) and self.start == piece[0]

    def block(self, piece):
        jumps = self.state.passed().captures()
        hops = [hop for it in jumps for hop in zip(jumped(it), stops(it)[1:], strict=True)]
        return self._saves(piece) and (piece[0], self.end) in hops

    def stops_shot(self, rival, first):
        return (
            rival == self.rival and is_shot(self.state.passed(), first) and not has_shot(self.after)
        )

    def attack(self, piece):
        is_new = not self.state.captures() and not self.after.captures()
        return is_new and self.after.stands_on(*piece) and could_win(self.after.passed(), piece[0])

    def sets_up_shot(self, first):
        return is_shot(self.after.passed(), first) and not has_shot(self.state)

    def heads_for_crown(self, steps):
        return not self.is_king and abs(PLACES[self.end][0] - 7 * (self.state.turn == "b")) == steps

    def center(self):
        return not self.is_king and self.end in CENTER and self.start not in CENTER

    def middle(self, square):
        return (
            square == self.end
            and set(PLACES[square]) <= {2, 3, 4, 5}
            and PLACES[square][0] in (3, 4)
        )

    def backs_up(self, piece):
        forward = PLACES[piece[0]][0] - PLACES[self.end][0]
        is_behind = distance(piece[0], self.end) == 1 and (forward > 0) == (self.state.turn == "b")
        return self.state.stands_on(*piece) and is_behind

    def edge(self):
        return not self.is_king and PLACES[self.end][1] in (0, 7)

    def king_center(self):
        return self.is_king and self.end in CENTER and self.start not in CENTER

    def double_corner(self):
        return self.is_king and self.end in (1, 5, 28, 32)

    def closes_in(self, piece):
        is_closer = distance(self.end, piece[0]) < distance(self.start, piece[0])
        return self.is_king and self.after.stands_on(*piece) and is_closer

    def guards(self, rival, reply, square=None):
        passed, square = self.state.passed(), square or stops(reply)[1]
        steps = [it for it in self.after.moves() if stops(it)[1] == square]
        was_safe = reply in steps and settled(passed, reply) >= 0
        all_lose = all(costs_a_piece(self.after, it, self.state.turn, 0) for it in steps)
        return rival == self.rival and was_safe and all_lose

    def quiet(self):
        is_step = not self.state.captures() and not self.after.captures()
        return is_step and gain_later(self.state, self.move) >= 0

    def in_vain(self, rival):
        is_step = not self.state.captures() and not self.after.captures()
        return rival == self.rival and is_step and gain_later(self.state, self.move) < 0

    def avoids_shot(self, other, first):
        return is_shot(self.state.play(other), first) and self.quiet()

    def avoids_loss(self, others, count):
        losses = [-max(settled(self.state, it), gain_later(self.state, it)) for it in others]
        return set(losses) == {count} and self.quiet()
