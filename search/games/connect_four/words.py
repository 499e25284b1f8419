"""Connect Four's tactics in words. A threat is a cell that would complete four."""

from collections.abc import Sequence
from itertools import accumulate

from search.coach.coaching import Coaching, Point, counted, listed, spelled
from search.core.position import legal_moves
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


def slip(board: Board, line: Sequence[int]) -> Point | None:
    before, move = board.state, line[0]
    assert isinstance(before, ConnectFourPosition)
    after, rival = before.play(move), board.game.players[1 - board.turn]
    reply = line[1] if line[1:] else 0
    if reply & _wins(after) & _wins(before.passed()):
        return Point(f"Leaves {rival}'s three {_line(before.other, reply)} unblocked", 2)
    if reply & _wins(after):
        return Point(f"Plays under {rival}'s winning cell in column {_columns(move)[0]}", 2)
    if reply == move << UP and reply & _threats(before):
        return Point(f"Gives up the {_threat(reply)}, by playing under it", 2)
    return None


def coup(board: Board, line: Sequence[int]) -> Point | None:
    """How a line is won, if it is. Its positions with an even index have the winner to move."""
    assert isinstance(board.state, ConnectFourPosition)
    seen = list(accumulate(line, ConnectFourPosition.play, initial=board.state))
    if not (len(line) % 2 and seen[-1].is_lost() and len(line) > 1):
        return None
    first, four = f"column {_columns(line[0])[0]}", line[-1]
    if len(line) == 3 and _trap(seen[1]):
        if len(columns := _columns(_wins(seen[1].passed()))) > 1:
            return Point(f"{spelled(len(columns))} threats at once, made by {first}", 3)
        return Point(f"two stacked threats in column {columns[0]}", 3)
    if all(_wins(it.passed()) for it in seen[1:-1:2]):
        return Point(f"a winning run of threats, starting with {first}", len(line))
    # With nothing to block, the loser still has to play under the cell.
    is_waited_for = four == line[-2] << UP and not _wins(seen[-3].passed())
    if is_waited_for and four & _threats(seen[1].passed()):
        return Point(f"a win by the {_threat(four)}", len(line))
    if is_waited_for or _trap(seen[-3]):
        end = f"an {_threat(four)}" if is_waited_for else "a double threat"
        return Point(f"a forced win, whose best line ends with {end}", len(line))
    return None


def _threat(cell: int) -> str:
    return f"{'odd' if _row(cell) % 2 else 'even'} threat in column {_columns(cell)[0]}"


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


COACHING = Coaching(
    tactic,
    slip=slip,
    coup=coup,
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
    review_nodes=2_000_000_000,  # More than the solver ever needs, so that a review is exact.
    draw_margin=31,
    result_scale=93,
)
