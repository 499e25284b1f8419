"""The exact result of every ending of up to two white kings against a black one, with both draw
rules. It shares no logic with the engine."""

import functools
from collections import Counter
from itertools import combinations, pairwise

import numpy as np

from tests.support.references import checkers_moves

DRAW_PLIES = 80
WIN = 1000
"""A value is WIN less the plies to the end, negative for a loss, or 0."""


def after(position, move):
    """A position is the side to move, the black kings and the white kings."""
    turn, black, white = position
    path = [int(it) for it in move.replace("x", "-").split("-")]
    own, other = (black, white) if turn == "B" else (white, black)
    own = own - {path[0]} | {path[-1]}
    if "x" in move:
        other -= {_between(*hop) for hop in pairwise(path)}
    return ("W", own, other) if turn == "B" else ("B", other, own)


def _between(start, end):
    return (start + end + 1 - (start - 1) // 4 % 2) // 2


def moves(position):
    turn, black, white = position
    return checkers_moves(turn, dict.fromkeys(black, "B") | dict.fromkeys(white, "W"))


@functools.cache
def _graph():
    positions = [
        (turn, frozenset(black), frozenset(white))
        for blacks, whites in [(0, 1), (0, 2), (1, 0), (1, 1), (1, 2)]
        for black in combinations(range(1, 33), blacks)
        for white in combinations(sorted(set(range(1, 33)) - set(black)), whites)
        for turn in "BW"
    ]
    numbers = {it: number for number, it in enumerate(positions)}
    children = np.zeros((8, len(positions)), int)
    captures, is_lost = np.zeros((2, len(positions)), bool)
    for position, number in numbers.items():
        legal = moves(position)
        is_lost[number], captures[number] = not legal, any("x" in it for it in legal)
        children[:, number] = ([numbers[after(position, it)] for it in legal] * 8)[:8] or 0
    return numbers, children, captures, is_lost


def _one_ply_earlier(values):
    return np.sign(values) - values


def _values(plies_left, drawn, after_capture):
    _, children, captures, is_lost = _graph()
    values = np.where(is_lost, -WIN, 0).astype(np.int16)
    by_capture = _one_ply_earlier(after_capture)[children].max(axis=0)
    for _ in range(plies_left):
        by_step = _one_ply_earlier(values).take(children).max(axis=0)
        earlier = np.where(is_lost, -WIN, np.where(captures, by_capture, by_step)).astype(np.int16)
        earlier[drawn] = 0
        if np.array_equal(earlier, values):  # No further ply can change them either.
            break
        values = earlier
    return values


@functools.cache
def _fresh_values():
    values = np.zeros(len(_graph()[0]), np.int16)
    for _ in range(3):  # No game has more captures.
        values = _values(DRAW_PLIES, [], values)
    return values


def fresh_value(position):
    """For the side to move, in a game that starts here."""
    return int(_fresh_values()[_graph()[0][position]])


def move_values(history):
    """The value of each move after these positions, between which nothing was captured.

    A quickest win never comes to a position again, so only those seen twice already can draw.
    """
    numbers = _graph()[0]
    drawn = [numbers[it] for it, count in Counter(history).items() if count > 1]
    stepped = _values(DRAW_PLIES - len(history), drawn, _fresh_values())
    return {
        move: int(
            _one_ply_earlier(
                (_fresh_values() if "x" in move else stepped)[numbers[after(history[-1], move)]]
            )
        )
        for move in moves(history[-1])
    }
