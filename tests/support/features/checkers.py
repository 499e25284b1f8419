"""Squares have Black's numbers, and for White the board is turned round. Row 0 is at home."""

import functools
import math

import numpy as np

from tests.support.data import PROJECT

PLACE = {n + 1: (n // 4, 2 * (n % 4) + 1 - n // 4 % 2) for n in range(32)}
SQUARE = {place: square for square, place in PLACE.items()}
CENTER = {10, 11, 14, 15, 18, 19, 22, 23}
FORWARD, BACKWARD = [(1, -1), (1, 1)], [(-1, -1), (-1, 1)]


def row(square):
    return PLACE[square][0]


def column(square):
    return PLACE[square][1]


def beside(square, way, distance=1):
    return SQUARE.get((row(square) + distance * way[0], column(square) + distance * way[1]))


def read(position, side):
    """The own pieces, the opponent's and the kings."""
    _, white, black = position.split(":")
    own, other = (it[1:].split(",") for it in ((white, black) if side else (black, white)))
    kings = [it for it in own + other if it.startswith("K")]
    squares = ({int(it.lstrip("K")) for it in listed if it} for listed in (own, other, kings))
    return [{33 - it for it in each} if side else each for each in squares]


@functools.lru_cache(maxsize=2)
def measure(position, side):
    own, other, kings = read(position, side)
    men, their_men, own_kings = own - kings, other - kings, own & kings
    pieces, empty = own | other, PLACE.keys() - own - other
    is_late, is_to_move = len(pieces) <= 12, position[0] == "BW"[side]
    their_ways = [(it, way) for it in other for way in BACKWARD + FORWARD * (it in kings)]
    guarded = {beside(it, way) for it, way in their_ways}
    jumps = {(beside(it, way), beside(it, way, 2)) for it, way in their_ways}
    steps = [
        (it, to)
        for it in own
        for way in FORWARD + BACKWARD * (it in kings)
        if (to := beside(it, way)) in empty
    ]
    safe_steps = [
        (start, to)
        for start, to in steps
        if not any(over == to and (end in empty or end == start) for over, end in jumps)
    ]

    def can_run(square):
        onward = {beside(square, way) for way in FORWARD} & (empty - guarded)
        return row(square) == 7 or any(map(can_run, onward))

    # With one piece each, the mover has the opposition if they are an odd number of rows apart.
    mover_has_opposition = sum(map(row, pieces)) % 2 == 1
    is_threatened = any(over in own and end in empty for over, end in jumps)
    safe = len({to for _, to in safe_steps})
    network = is_to_move and value_network(
        own, other, kings, (safe, measure(position, 1 - side)["safe_mobility"]), is_threatened
    )
    return {
        "men": len(men),
        "kings": len(own_kings),
        "trade_down": 24 - len(pieces) if len(own) > len(other) else 0,
        "back_row": len(men & {1, 2, 3, 4}) if their_men else 0,
        "bridge": men >= {1, 3},
        "triangle": men >= {2, 3, 7},
        "center_men": len(men & CENTER),
        "center_kings": len(own_kings & CENTER),
        "edge_men": sum(column(it) in (0, 7) and row(it) > 0 for it in men),
        "edge_kings": sum(column(it) in (0, 7) or row(it) in (0, 7) for it in own_kings),
        "early_advance": 0 if is_late else sum(map(row, men)),
        "late_advance": sum(map(row, men)) if is_late else 0,
        "mobility": len({start for start, _ in steps}),
        "safe_mobility": safe,
        "trapped_kings": len(own_kings - {start for start, _ in safe_steps}),
        "runaways": sum(row(it) >= 4 and can_run(it) for it in men),
        "cramp": 20 in men and 24 in their_men,
        "dog_hole": 28 in men and 32 in other,
        "holes": sum(
            sum(beside(it, way) in own for way in FORWARD + BACKWARD) >= 3 for it in empty
        ),
        "imbalance": abs(sum(1 if column(it) < 4 else -1 for it in men)),
        "opposition": is_late and len(own) == len(other) and mover_has_opposition == is_to_move,
        "patterns": patterns(own, other, kings) if is_to_move else 0,
        "value_network": network,
    }


@functools.cache
def learned_tables():
    """The file has four families of nine blocks, and then the near rows and the far rows."""
    with np.load(PROJECT / "search" / "games" / "checkers" / "patterns.npz") as file:
        blocks, rows = np.split(file["entries"].astype(int), [4 * 9 * 3**8])
    return *blocks.reshape(4, 9, 3**8), *rows.reshape(2, 3**12)


def patterns(own, other, kings):
    """A region's filling is a number in base 3, with a digit for each square. Entries are 16ths."""
    early_men, late_men, own_kings, their_kings, near, far = learned_tables()

    def filling(squares, ones, twos):
        return sum(3**n * ((it in ones) + 2 * (it in twos)) for n, it in enumerate(squares))

    def blocks(family, ones, twos):
        return sum(
            table[filling([it + shift for it in (1, 2, 9, 10, 5, 6, 13, 14)], ones, twos)]
            for table, shift in zip(family, (0, 1, 2, 8, 9, 10, 16, 17, 18), strict=True)
        )

    men = own - kings, other - kings
    total = near[filling(range(1, 13), *men)] + far[filling(range(21, 33), *men)]
    total += blocks(late_men if len(own | other) <= 13 else early_men, *men)
    total += blocks(own_kings, own & kings, other) if own & kings else 0
    total += blocks(their_kings, own, other & kings) if other & kings else 0
    return int(total) // 16


@functools.cache
def network_layers():
    """The file has 5,466 rows of 256 bytes and 16 of 128, and then 32-bit biases and outputs."""
    with np.load(PROJECT / "search" / "games" / "checkers" / "value_network.npz") as file:
        lower, upper, rest = np.split(file["table"], [5466 * 256, -128])
    parts = lower.reshape(-1, 256), upper.reshape(16, 128), *rest.view(np.int32).reshape(2, 16)
    return [it.astype(int) for it in parts]


def value_network(own, other, kings, safe_counts, is_threatened):
    lower, upper, biases, outputs = network_layers()

    def filling(squares):
        digits = ((it in own) + 2 * (it in other) + 2 * (it in kings) for it in squares)
        return sum(5**n * digit for n, digit in enumerate(digits))

    corners = enumerate((1, 3, 9, 11, 17, 19, 25, 27))
    rows = [625 * n + filling([it, it + 1, it + 4, it + 5]) for n, it in corners]
    on_own_rows = sum((it - 1) // 4 % 2 == 0 for it in own | other)
    rows.append(5000 + 26 * len(own) + 2 * len(other) + on_own_rows % 2)
    rows.append(5338 + 16 * min(safe_counts[0], 7) + 2 * min(safe_counts[1], 7) + is_threatened)
    sums = functools.reduce(lambda total, row: np.clip(total + row, -128, 127), lower[rows])
    left, right = np.maximum(sums, 0).reshape(2, 128)
    units = np.maximum(upper @ (left * right // 64 - 128) + biases, 0)
    return math.floor(units @ outputs / (127 * 127 * 16) + 0.5)
