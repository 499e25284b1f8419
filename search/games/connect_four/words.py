"""Connect Four's tactics in words. A threat is a cell that would complete four."""

from search.core.position import legal_moves
from search.core.words import Words, counted, listed, spelled
from search.engine.board import Board
from search.games.connect_four.bitboard import (
    CELL_BITS,
    DIRECTIONS,
    RIGHT,
    UP,
    WIDTH,
    fours_along,
    playable_cells,
    whole_lines,
    winning_cells,
)
from search.games.connect_four.position import ConnectFourPosition
from search.native import lowest_bit


def tactic(board: Board, move: int) -> str | None:
    before = board.state
    assert isinstance(before, ConnectFourPosition)
    after, rival = before.play(move), board.game.players[1 - board.turn]
    if after.is_lost():
        return f"Completes four {_line(after.other, move)}"

    blocks = move & _wins(before.passed())
    block = blocks and f"Blocks {rival}'s three {_line(before.other, move)}"
    if losses := _wins(after):
        return f"{block}, but {rival} can win in column {_columns(losses)[0]}" if block else None
    if trap := _trap(after):
        return f"Blocks {rival}'s three and {trap}" if block else trap.capitalize()
    threat = _wins(after.passed())
    if block:
        return f"{block}, with a threat in column {_columns(threat)[0]}" if threat else block
    if threat:
        return f"Threatens four {_line(after.other, threat)}"
    if _can_trap(before.passed()) and not _can_trap(after):
        return f"Stops {rival} from making two threats at once"
    if later := _threats(after.passed()) & ~_threats(before):
        cell = later & -later
        return f"Makes a threat for later, at row {_row(cell)} of column {_columns(cell)[0]}"
    return None


def _threats(position: ConnectFourPosition) -> int:
    return winning_cells(position.own, position.own | position.other)


def _wins(position: ConnectFourPosition) -> int:
    """Where the side to move wins at once."""
    return _threats(position) & playable_cells(position.own | position.other)


def _trap(after: ConnectFourPosition) -> str | None:
    """The threats of the side that has just moved, if one stone cannot stop them."""
    now = _wins(after.passed())
    if len(columns := _columns(now)) > 1:
        return f"makes {spelled(len(columns))} threats at once, in columns {listed(columns)}"
    if now << UP & _threats(after.passed()):
        return f"stacks two threats in column {columns[0]}"
    return None


def _can_trap(position: ConnectFourPosition) -> bool:
    children = map(position.play, legal_moves(position))
    return any(_trap(it) and not _wins(it) for it in children)


def _columns(cells: int) -> list[int]:
    return sorted({number % WIDTH + 1 for number, bit in enumerate(CELL_BITS) if bit & cells})


def _row(cell: int) -> int:
    return lowest_bit(cell) % RIGHT + 1


def _line(stones: int, cell: int) -> str:
    """Where `cell` makes four with `stones`."""
    step = next(it for it in DIRECTIONS if cell & whole_lines(fours_along(stones | cell, it), it))
    if step == UP:
        return f"in column {_columns(cell)[0]}"
    if step == RIGHT:
        return "on the bottom row" if _row(cell) == 1 else f"on row {_row(cell)}"
    return "on a diagonal"


WORDS = Words(
    tactic,
    move="column {}",
    features={
        "center": counted("center stones"),
        "near_center": counted("stones beside the center"),
        "open_lines": counted("possible fours"),
        "twos": counted("open twos"),
        "threats": counted("threats"),
        "parity_threats": counted("threats on the right rows"),
        "stacked_threats": counted("stacked threats"),
        "undercut_threats": counted("undercut threats"),
        "deciding_threat": ("the deciding threat", "no deciding threat"),
        "parity_stones": counted("stones on the right rows"),
        "middle_rows": counted("stones in the middle rows"),
        "patient_line": ("a four to wait for", "no four to wait for"),
        "red_odd_threat": ("an odd threat", "no odd threat"),
        "yellow_threats": counted("threats"),
    },
)
