"""Connect Four's board as bits. The empty bit above each column keeps lines from wrapping.

.  .  .  .  .  .  .
5 12 19 26 33 40 47
4 11 18 25 32 39 46
3 10 17 24 31 38 45
2  9 16 23 30 37 44
1  8 15 22 29 36 43
0  7 14 21 28 35 42
"""

from search.native import inline, memoized

WIDTH = 7
HEIGHT = 6
CELLS = WIDTH * HEIGHT

# Shifting left by one of these moves every stone one step along a line.
UP = 1
RIGHT = HEIGHT + 1
RISING = RIGHT + 1
FALLING = RIGHT - 1
DIRECTIONS = (UP, RIGHT, RISING, FALLING)

BOTTOM_ROW = sum(1 << column * RIGHT for column in range(WIDTH))
FIRST_COLUMN = (1 << HEIGHT) - 1
BOARD = BOTTOM_ROW * FIRST_COLUMN
ODD_ROWS = BOTTOM_ROW * 0b010101
EVEN_ROWS = BOTTOM_ROW * 0b101010
CENTER_FIRST = (3, 2, 4, 1, 5, 0, 6)
CELL_BITS = [1 << (column * RIGHT + row) for row in range(HEIGHT) for column in range(WIDTH)]


@inline
def column_cells(column: int) -> int:
    """The cells of a column, counted from 0."""
    return FIRST_COLUMN << column * RIGHT


@inline
def playable_cells(occupied: int) -> int:
    """The lowest empty cell of each column that has one."""
    return (occupied + BOTTOM_ROW) & BOARD


@inline
def fours_along(cells: int, step: int) -> int:
    """The first cell of every four in a row within `cells`, in one direction."""
    pairs = cells & cells >> step
    return pairs & pairs >> 2 * step


@inline
def whole_lines(starts: int, step: int) -> int:
    """All four cells of the lines that begin at `starts`."""
    pairs = starts | starts << step
    return pairs | pairs << 2 * step


@inline
def has_four(stones: int) -> bool:
    return (
        fours_along(stones, UP)
        | fours_along(stones, RIGHT)
        | fours_along(stones, RISING)
        | fours_along(stones, FALLING)
    ) != 0


@inline
def cells_in_fours(cells: int) -> int:
    """Those of `cells` that are part of four in a row within `cells`."""
    found = 0
    for step in DIRECTIONS:
        found |= whole_lines(fours_along(cells, step), step)
    return found


@inline
def _completing(stones: int, step: int) -> int:
    two_before = stones << step & stones << 2 * step
    two_after = stones >> step & stones >> 2 * step
    return two_before & (stones << 3 * step | stones >> step) | two_after & (
        stones >> 3 * step | stones << step
    )


@memoized
def winning_cells(stones: int, occupied: int) -> int:
    """The empty cells that would give `stones` four in a row, playable yet or not."""
    on_top = stones << 1 & stones << 2 & stones << 3
    beside = _completing(stones, RIGHT) | _completing(stones, RISING) | _completing(stones, FALLING)
    return (on_top | beside) & (BOARD ^ occupied)


@inline
def cells_above(cells: int) -> int:
    """Every cell that is higher than one of `cells` in the same column."""
    spare_row = BOTTOM_ROW << HEIGHT
    marked = cells | spare_row
    # Subtracting a column's bottom bit flips every bit up to its lowest marked one.
    return ~(marked ^ (marked - BOTTOM_ROW)) & BOARD
