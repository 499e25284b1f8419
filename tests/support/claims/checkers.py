"""Checkers on a mapping of squares to `b`, `w`, `B` or `W`, capitals being kings."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from tests.support.claims.plain import ANY_GAME, COUNTS, Claims
from tests.support.references import checkers_moves

NAMES = {"b": "Black", "w": "White"}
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
    def mover(self):
        return NAMES[self.turn]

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

    def stands_on(self, kind, square):
        return self.pieces.get(int(square)) == (self.turn.upper() if kind == "king" else self.turn)


def is_haul(words, victims):
    """Whether `a man`, `two kings`, `three pieces` or `two` describes the captured pieces."""
    count, _, kind = words.partition(" ")
    kinds = {"king": "K", "kings": "K", "pieces": "Km"}.get(kind, "m")
    return len(victims) == COUNTS[count] and set(victims) == set(kinds)


def can_force(state, side, goal, took="", gave=""):
    """Whether `side` can make the captures end so that `goal(took, gave)`."""
    if not state.captures():
        return goal(took, gave)
    children = [(state.play(it), state.victims(it)) for it in state.captures()]
    if state.turn == side:
        return any(can_force(it, side, goal, took + more, gave) for it, more in children)
    return all(can_force(it, side, goal, took, gave + more) for it, more in children)


def ends_in(state, move, gives, takes):
    def goal(took, gave):
        return is_haul(gives, gave) and (is_haul(takes, took) if takes else not took)

    return can_force(state.play(move), state.turn, goal)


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
        if int(square) in jumped(it)
    )


def crowns(state, move):
    first, *_, last = stops(move)
    return state.pieces[first].islower() and state.play(move).pieces[last].isupper()


def takes(state, move, back, haul):
    return is_haul(haul, state.victims(move)) and (not back or "x" in state.last_move)


CHECKERS = Claims(ANY_GAME)
HAUL = r"(\w+ (?:man|men|kings?|pieces))"
TAKES = rf"Takes (back )?{HAUL}"


@CHECKERS.kind(r"Takes (\w+)'s last piece(s?)")
def last_piece(state, move, name, plural):
    after = state.play(move)
    is_cleared = all(it.lower() == state.turn for it in after.pieces.values())
    return name == after.mover and is_cleared and bool(plural) == (len(jumped(move)) > 1)


@CHECKERS.kind(r"Leaves (\w+) with no move")
def blockade(state, move, name):
    return name == state.play(move).mover and state.play(move).is_lost()


@CHECKERS.kind(TAKES)
def free_capture(state, move, *what):
    return takes(state, move, *what) and not state.play(move).captures()


@CHECKERS.kind(f"{TAKES} and crowns")
def crowning_capture(state, move, *what):
    return takes(state, move, *what) and crowns(state, move)


@CHECKERS.kind(f"{TAKES}, with more captures to come")
def open_capture(state, move, *what):
    return takes(state, move, *what) and state.play(move).captures()


@CHECKERS.kind(f"{TAKES}, at the cost of {HAUL}")
def costly_capture(state, move, back, haul, cost):
    return takes(state, move, back, haul) and ends_in(state, move, cost, None)


@CHECKERS.kind(f"{TAKES}, then gives {HAUL} for {HAUL}")
def long_capture(state, move, back, haul, *then):
    return takes(state, move, back, haul) and ends_in(state, move, *then)


@CHECKERS.kind(rf"Gives {HAUL} to win (\w+(?: \w+)?)")
def shot(state, move, *deal):
    return ends_in(state, move, *deal) and costs_a_piece(state, move, state.turn, 0)


@CHECKERS.kind("Sets off captures that win a piece")
def branching_shot(state, move):
    return state.play(move).captures() and costs_a_piece(state, move, state.turn, 0)


@CHECKERS.kind(f"Trades {HAUL} for {HAUL}( while ahead)?")
def trade(state, move, gives, gets, ahead):
    return ends_in(state, move, gives, gets) and (not ahead or state.lead(state.turn) > 0)


@CHECKERS.kind("Forces an exchange of pieces")
def branching_trade(state, move):
    return can_force(state.play(move), state.turn, lambda took, gave: len(took) >= len(gave) > 0)


@CHECKERS.kind("Crowns a king")
def crowning(state, move):
    return crowns(state, move)


@CHECKERS.kind(r"Wins a piece, whatever (\w+) replies")
def squeeze(state, move, name):
    return name == state.passed().mover and costs_a_piece(state, move, state.turn, 1)


@CHECKERS.kind("Every other move loses a piece")
def only_safe_move(state, move):
    others = [it for it in state.moves() if it != move]
    return others and all(costs_a_piece(state, it, state.passed().turn, 0) for it in others)


def saves(state, move, kind, square):
    is_safe = not state.play(move).captures()
    return state.stands_on(kind, square) and could_win(state.passed(), square) and is_safe


@CHECKERS.kind(r"Moves the (\w+) on (\d+) out of danger")
def escape(state, move, kind, square):
    return saves(state, move, kind, square) and stops(move)[0] == int(square)


@CHECKERS.kind(r"Blocks (\w+)'s jump over the (\w+) on (\d+)")
def backing(state, move, name, kind, square):
    passed = state.passed()
    hops = [hop for it in passed.captures() for hop in zip(jumped(it), stops(it)[1:], strict=True)]
    is_in_the_way = (int(square), stops(move)[1]) in hops
    return name == passed.mover and saves(state, move, kind, square) and is_in_the_way


@CHECKERS.kind(r"Threatens to take the (\w+) on (\d+)")
def attack(state, move, kind, square):
    after = state.play(move)
    is_new = not state.captures() and not after.captures()
    return after.stands_on(kind, square) and could_win(after.passed(), square) and is_new


@CHECKERS.kind("Draws: the same position occurred for the third time")
def repetition(state, move):
    return state.play(move).is_repeated()
