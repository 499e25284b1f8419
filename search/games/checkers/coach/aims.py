"""What a quiet move does in checkers. Bits count from the mover's side, as in `bitboard.py`."""

from collections.abc import Iterator
from contextlib import suppress

from search.coach.coaching import Fact
from search.core.position import legal_moves
from search.engine.board import Board
from search.games.checkers.bitboard import BACK_ROW, ahead, behind, rows, squares, turned
from search.games.checkers.coach.exchanges import ExchangeSearch, NodeLimitError
from search.games.checkers.coach.sentences import Aim, piece_on
from search.games.checkers.features import CENTER, SIDES
from search.games.checkers.moves import captured, origin, target
from search.games.checkers.notation import cells, write_move
from search.games.checkers.position import CheckersPosition

DOUBLE_CORNERS = squares(1, 5, 28, 32)
STEPS_TO_A_CROWN = {rows(6): 1, rows(5): 2, rows(4): 3}
FEW_PIECES = 12
"""With more than so many on the board, a man three steps from a crown is not yet on its way."""
MOST_MOVES_NAMED = 2


def aims(board: Board, move: int) -> list[Fact]:
    position: CheckersPosition = board.state
    if captured(move):
        return []
    is_king = 1 << origin(move) & position.kings
    first, *rest = (_of_king if is_king else _of_man)(position, move)
    if not position.play(move).is_quiet():
        return [it for it in (first, *rest) if it.features]
    tactical: list[Fact] = []
    with suppress(NodeLimitError):
        search = ExchangeSearch(board)
        tactical += _restraint(position, move, search)
        tactical += _precaution(position, move, search)
    return [first, *tactical, *rest] if first.features else [*tactical, first, *rest]


def _of_man(position: CheckersPosition, move: int) -> Iterator[Fact]:
    start, end = 1 << origin(move), 1 << target(move)
    steps = next((count for row, count in STEPS_TO_A_CROWN.items() if end & row), 0)
    empty = ~(position.own | position.other)
    is_late = (position.own | position.other).bit_count() <= FEW_PIECES
    if steps and (steps < 3 or is_late) and ahead(end) & empty:
        yield Fact(Aim.HEADS_FOR_CROWN(steps=steps), features=("runaways", "late_advance"))
    if end & CENTER:
        entering = Fact(Aim.CENTER(), Aim.BRIEF_CENTER(), features=("center_men",))
        yield Fact(Aim.IN_CENTER(), features=("center_men",)) if start & CENTER else entering
    # With this square filled, the man in front cannot be jumped along its diagonal.
    near = (position.other | behind(position.other)) & ~position.own
    if ways := [it for it in (4, 5) if end << it & position.own and end << 2 * it & near]:
        friend = piece_on(position, cells(position, end << ways[0])[0])
        full, brief = Aim.BACKS_UP(piece=friend), Aim.BRIEF_BACKS_UP(piece=friend)
        yield Fact(full, brief, features=("safe_mobility",))
    if end & SIDES:
        yield Fact(Aim.EDGE(), Aim.BRIEF_EDGE(), features=("edge_men",))
    guards = position.own & ~position.kings & BACK_ROW
    count, has_men = guards.bit_count(), position.other & ~position.kings
    if start & guards and has_men:
        yield Fact(Aim.LEAVES_BACK_ROW(count=count - 1), features=())
    elif has_men and count > 1 and ahead(guards) & empty:
        kept = Aim.KEEPS_BACK_ROW(count=count), Aim.BRIEF_KEEPS_BACK_ROW(count=count)
        yield Fact(*kept, features=("back_row",))
    yield Fact(Aim.ADVANCES(), features=())


def _of_king(position: CheckersPosition, move: int) -> Iterator[Fact]:
    start, end = 1 << origin(move), 1 << target(move)
    here, there = (cells(position, it)[0] for it in (start, end))
    prey = min(
        cells(position, position.other), key=lambda it: (_steps(there, it), _steps(here, it))
    )
    if end & CENTER and not start & CENTER:
        yield Fact(Aim.KING_CENTER(), Aim.BRIEF_KING_CENTER(), features=("center_kings",))
    if end & DOUBLE_CORNERS and position.own.bit_count() < position.other.bit_count():
        yield Fact(Aim.DOUBLE_CORNER(), features=("trapped_kings", "safe_mobility"))
    if _steps(there, prey) < _steps(here, prey):
        yield Fact(Aim.CLOSES_IN(piece=piece_on(position, prey)), features=("value_network",))
    elif _steps(there, prey) > _steps(here, prey):
        yield Fact(Aim.BACKS_OFF(piece=piece_on(position, prey)), features=())
    yield Fact(Aim.KING_WAITS(), features=())


def _steps(one: int, other: int) -> int:
    """That a king needs between two squares, on an empty board."""
    (row, file), (far_row, far_file) = (
        ((it - 1) // 4, 2 * ((it - 1) % 4) - (it - 1) // 4 % 2) for it in (one, other)
    )
    return max(abs(row - far_row), abs(file - far_file))


def _restraint(position: CheckersPosition, move: int, search: ExchangeSearch) -> Iterator[Fact]:
    """A step that the opponent could have made safely, and now cannot."""
    passed, after = position.passed(), position.play(move)
    if not passed.is_quiet():
        return
    beside = turned(ahead(1 << target(move)) | behind(1 << target(move)))
    for reply in (it for it in legal_moves(after) if 1 << target(it) & beside):
        was_safe = reply in legal_moves(passed) and search.settle(passed, reply).gain >= 0
        if was_safe and search.gives_away(after, reply):
            square, text = cells(after, 1 << target(reply))[0], write_move(after, reply)
            guards = Aim.GUARDS(square=square, rival=after.turn, reply=text)
            yield Fact(guards, Aim.BRIEF_GUARDS(square=square), features=("safe_mobility",))
            return


def _precaution(position: CheckersPosition, move: int, search: ExchangeSearch) -> Iterator[Fact]:
    """What other moves would have allowed."""
    if search.shot(position.play(move)):
        return
    others = [it for it in legal_moves(position) if it != move]
    for other in others:
        if shot := search.shot(position.play(other)):
            avoided = Aim.AVOIDS_SHOT(other=write_move(position, other))
            yield Fact(avoided, plies=len(shot.line) + 1, quiet_plies=2, features=("men",))
            return
    losing = [it for it in others if search.settle(position, it).gain < 0]
    losing.sort(key=lambda it: origin(it) != origin(move))
    if named := [it for it in losing[:MOST_MOVES_NAMED] if search.gives_away(position, it)]:
        plies = max(len(search.settle(position, it).line) for it in named)
        avoided = Aim.AVOIDS_LOSS(others=[write_move(position, it) for it in named])
        yield Fact(avoided, plies=plies, features=("men",))
