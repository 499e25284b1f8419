"""What a quiet move does in Connect Four."""

from collections.abc import Iterator

from search.coach.coaching import Fact
from search.core.position import legal_moves
from search.engine.board import Board
from search.games.connect_four.bitboard import BOARD, FALLING, RIGHT, RISING, UP, whole_lines
from search.games.connect_four.coach.sentences import Aim
from search.games.connect_four.coach.tactics import (
    TACTICS,
    THREAT_FEATURES,
    column,
    columns,
    line_along,
    playable,
    threats,
)
from search.games.connect_four.position import ConnectFourPosition

STEPS = RIGHT, RISING, FALLING, UP
"""A two in a column is the easiest to stop, so it is the last to be named."""
MOST_COLUMNS_NAMED = 3


def aims(board: Board, move: int) -> Iterator[Fact]:
    position: ConnectFourPosition = board.state
    rival = 1 - board.turn
    yield from _precautions(position, move)
    is_central = column(move) == "4" and _steps(move, 0, position.other, 0)
    if is_central:
        yield Fact(Aim.CENTER(), Aim.BRIEF_CENTER(), features=("center", "open_lines"))
    threes = _steps(move, position.own, position.other, 2)
    built = [it for it in _steps(move, position.own, position.other, 1) if it not in threes]
    if len(built) > 1:
        count = len(built)
        yield Fact(
            Aim.BUILDS_MORE(count=count), Aim.BRIEF_BUILDS_MORE(count=count), features=("twos",)
        )
    spoiled = _steps(move, position.other, position.own, 2)
    for step in spoiled[:1]:
        line = line_along(move, step)
        spoils = Aim.SPOILS(rival=rival, line=line), Aim.BRIEF_SPOILS(rival=rival, line=line)
        yield Fact(*spoils, features=("open_lines",) if step == UP else ("twos", "open_lines"))
    if len(built) == 1:
        line, features = line_along(move, built[0]), "threats" if built[0] == UP else "twos"
        yield Fact(Aim.BUILDS(line=line), Aim.BRIEF_BUILDS(line=line), features=(features,))
    waiting = threats(position) >> UP & playable(position)
    if waiting and not waiting & move:
        yield Fact(Aim.SAVES_THREAT(column=column(waiting)), features=THREAT_FEATURES)
    if column(move) in "35" and _steps(move, 0, position.other, 0):
        yield Fact(Aim.NEAR_CENTER(), Aim.BRIEF_NEAR_CENTER(), features=("open_lines",))
    elif not (built or spoiled or is_central):
        yield from _of_a_wait(position, move)


def _precautions(position: ConnectFourPosition, move: int) -> Iterator[Fact]:
    """What other columns would have allowed, and this one does not."""
    rival, after = 1 - position.side_to_move(), position.play(move)
    if not position.is_quiet() or TACTICS.wins(after) or TACTICS.traps(after):
        return
    if fatal := playable(position) & threats(position.passed()) >> UP:
        yield Fact(Aim.KEEPS_OUT(columns=columns(fatal), rival=rival), plies=2)
        return
    risky = columns(sum(it for it in legal_moves(position) if TACTICS.traps(position.play(it))))
    if 0 < len(risky) <= MOST_COLUMNS_NAMED:
        yield Fact(Aim.AVOIDS_TRAP(columns=risky), plies=4, quiet_plies=2)


def _of_a_wait(position: ConnectFourPosition, move: int) -> Iterator[Fact]:
    """For a move that does nothing itself, so that its point is what it does not give."""
    rival, known = 1 - position.side_to_move(), threats(position.passed())
    opening = sum(
        it
        for it in legal_moves(position)
        if it << UP & BOARD and threats(position.play(it).play(it << UP).passed()) & ~known
    )
    if not opening & move and 0 < opening.bit_count() <= MOST_COLUMNS_NAMED:
        waits = Aim.OFFERS_NOTHING(columns=columns(opening), rival=rival)
        yield Fact(waits, plies=2, quiet_plies=2, features=THREAT_FEATURES)
    if not (_steps(move, 0, position.other, 0) or _steps(move, 0, position.own, 0)):
        yield Fact(Aim.WAITS(), features=())
    elif column(move) not in "345":
        yield Fact(Aim.OFF_CENTER(), features=())


def _steps(cell: int, stones: int, opposing: int, count: int) -> list[int]:
    """The directions of the fours through `cell` with `count` of `stones`, and none `opposing`."""
    free = BOARD ^ opposing
    return [
        step
        for step in STEPS
        if any(
            it & cell and not it & ~free and (it & stones).bit_count() == count
            for it in (whole_lines(cell >> back * step, step) for back in range(4))
        )
    ]
