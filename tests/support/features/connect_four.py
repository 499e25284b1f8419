"""A cell is its column and its row, each from 1. Red is side 0."""

CELLS = {(column, row) for column in range(1, 8) for row in range(1, 7)}
LINES = [
    line
    for x, y in CELLS
    for dx, dy in [(1, 0), (0, 1), (1, 1), (1, -1)]
    if (line := {(x + n * dx, y + n * dy) for n in range(4)}) <= CELLS
]


def measure(position, side):
    played = [(int(it), position[: ply + 1].count(it)) for ply, it in enumerate(position)]
    stones, empty = (set(played[::2]), set(played[1::2])), CELLS - set(played)
    threats = [
        {cell for line in LINES if len(line & it) == 3 for cell in line & empty} for it in stones
    ]

    def is_on_right_row(cell, side):
        return cell[1] in ((1, 3, 5), (2, 4, 6))[side]

    def is_undercut(cell, side):
        return any(column == cell[0] and row < cell[1] for column, row in threats[1 - side])

    def will_fall_to(cell, side):
        return is_on_right_row(cell, side) and not is_undercut(cell, side)

    own, own_threats = stones[side], threats[side]
    possible = [line for line in LINES if not line & stones[1 - side]]
    red_has_one, yellow_has_one = (any(will_fall_to(at, it) for at in threats[it]) for it in (0, 1))
    return {
        "center": sum(column == 4 for column, _ in own),
        "near_center": sum(column in (3, 5) for column, _ in own),
        "open_lines": len(possible),
        "twos": sum(
            len(it & own) == 2 and len({column for column, _ in it}) > 1 for it in possible
        ),
        "threats": len(own_threats),
        "parity_threats": sum(is_on_right_row(it, side) for it in own_threats),
        "stacked_threats": sum((column, row - 1) in own_threats for column, row in own_threats),
        "undercut_threats": sum(is_undercut(it, side) for it in own_threats),
        "deciding_threat": yellow_has_one and not red_has_one if side else red_has_one,
        "parity_stones": sum(is_on_right_row(it, side) and it[1] > 1 for it in own),
        "middle_rows": sum(row in (3, 4) for _, row in own),
        "patient_line": any(all(will_fall_to(at, side) for at in it - own) for it in possible),
        "red_odd_threat": side == 0 and red_has_one,
        "yellow_threats": len(own_threats) if side == 1 else 0,
    }
