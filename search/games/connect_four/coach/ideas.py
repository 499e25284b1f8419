"""The idea that a Connect Four win rests on, read from its position and a proven solution.

A threat is an empty cell that would complete four. A move is forcing if it leaves one that can be
played at once. A run is a win in which every move is forcing. Lines begin with the winner's move.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate

from search.coach.coaching import Kind, Reason
from search.coach.lines import move_codes
from search.engine.board import Board
from search.games.connect_four.bitboard import UP, WIDTH, column_cells
from search.games.connect_four.coach.marks import FAVORED_ROWS
from search.games.connect_four.coach.tactics import TACTICS, column, columns, playable, row, threats
from search.games.connect_four.notation import read_move
from search.games.connect_four.position import ConnectFourPosition

FORK, STACK = "two threats at once", "stacked threats"
PARITY, COLUMN = "odd and even", "forcing a column"
LENGTHS = {FORK: range(2, 5), STACK: range(2, 7), PARITY: range(4, 8), COLUMN: range(3, 6)}
"""In the winner's moves. A longer win is about more than one idea, or else it drags."""


class Point(Kind):
    """What a solution came down to."""

    FORK = (
        "The stone in column {column} made threats in columns {wins:list} at once, "
        "and {rival:player} could block only one"
    )
    STACK = (
        "{solver:player} had one threat on top of another in column {column}, "
        "so blocking the lower one opened the upper"
    )
    PARITY = (
        "The threat on row {row} of column {column} could wait, as {row:parity} rows favor "
        "{solver:player}: {rival:player} had no move left but to play beneath it"
    )
    COLUMN = (
        "The first move forced {rival:player} to block in column {column}, "
        "which let {solver:player} play on top of that stone"
    )


class Miss(Kind):
    WRONG_ROW = (
        "That threat is on row {row}, and {row:parity} rows favor {rival:player}. {refutation}"
    )


IDEAS: dict[Kind, str] = {
    Point.FORK: FORK,
    Point.STACK: STACK,
    Point.PARITY: PARITY,
    Point.COLUMN: COLUMN,
}


def idea_of(board: Board, solution: Sequence[str]) -> str | None:
    """The point of the solution, unless the win could be found or played without seeing it."""
    start, line, reason = board.state, move_codes(board, solution), point(board, solution)
    if not reason or len(line) // 2 + 1 not in LENGTHS[idea := IDEAS[reason.kind]]:
        return None
    if idea == PARITY and not _rows_decide(start, line):
        return None
    others = (_point(start, it) for it in _runs(start, len(line)))
    return idea if all(it and it.kind is reason.kind for it in others) else None


def point(board: Board, solution: Sequence[str]) -> Reason | None:
    """What happened in just this line."""
    return _point(board.state, move_codes(board, solution))


def on_wrong_row(board: Board, move: str, refutation: Reason) -> Reason:
    """Adds to the refutation of a quiet move whose one new threat is on the opponent's row."""
    start = board.state
    cell = read_move(start, move)
    made = _made(start, cell) if cell in _quiet_moves(start) else 0
    if made.bit_count() != 1 or made & FAVORED_ROWS[board.turn]:
        return refutation
    return Miss.WRONG_ROW(row=row(made), rival=1 - board.turn, refutation=refutation)


def may_show(idea: str, start: ConnectFourPosition) -> bool:
    """A quick test, which needs no solver, that every puzzle with this idea passes."""
    most = LENGTHS[idea][-1]
    if idea == PARITY:
        keys = _key_moves(start)
        return len(keys) == 1 and _has_decoy(start) and _waits(start.play(keys[0]), most - 1)
    if idea == STACK and any(_stacks(start.play(it).passed()) for it in _safe_moves(start)):
        return True
    runs = (next(_runs(start, 2 * moves - 1), None) for moves in range(1, most + 1))
    reason = (run := next(filter(None, runs), None)) and _point(start, run)
    return isinstance(reason, Reason) and IDEAS[reason.kind] == idea


def _point(start: ConnectFourPosition, line: Sequence[int]) -> Reason | None:
    if len(line) == 1:
        return None
    return _waiting(start, line) or _climbing(start, line) or _run(start, line)


def _waiting(start: ConnectFourPosition, line: Sequence[int]) -> Reason | None:
    """The first move makes a threat on the winner's row, and the loser has to play under it."""
    four, seat = line[-1], start.side_to_move()
    if not four & _made(start, line[0]) & FAVORED_ROWS[seat]:
        return None
    last_chance = _positions(start, line)[-3]
    theirs = threats(last_chance.passed())
    if TACTICS.wins(last_chance.passed()) or playable(last_chance) << UP & ~theirs:
        return None
    return Point.PARITY(solver=seat, rival=1 - seat, row=row(four), column=column(four))


def _rows_decide(start: ConnectFourPosition, line: Sequence[int]) -> bool:
    """One move alone makes a threat on the right row, and after it any waiting moves will do."""
    is_choice = _key_moves(start) == [line[0]] and _has_decoy(start)
    return is_choice and _waits(start.play(line[0]), len(line) // 2)


def _key_moves(start: ConnectFourPosition) -> list[int]:
    """The moves that force nothing, and make a threat on a row that favors the mover."""
    rows = FAVORED_ROWS[start.side_to_move()]
    return [it for it in _quiet_moves(start) if _made(start, it) & rows]


def _has_decoy(start: ConnectFourPosition) -> bool:
    """Whether there is a choice of threats to make, which counting the rows decides."""
    made = [it for it in _safe_moves(start) if threats(start.play(it).passed()) & ~threats(start)]
    return len(made) > 1


def _waits(after: ConnectFourPosition, moves: int) -> bool:
    """Whether the side that has just moved wins in so many more, against any defence.

    It only takes a win, blocks one, or else plays any cell that is beneath no threat.
    """

    @cache
    def is_lost(loser: ConnectFourPosition, left: int) -> bool:
        if TACTICS.wins(loser) or not playable(loser):
            return False
        return all(is_won(loser.play(it), left) for it in _each(playable(loser)))

    def is_won(winner: ConnectFourPosition, left: int) -> bool:
        if TACTICS.wins(winner):
            return True
        waiting = threats(winner) | threats(winner.passed())
        choices = TACTICS.wins(winner.passed()) or playable(winner) & ~(waiting >> UP)
        if left == 1 or not choices:
            return False
        return all(is_lost(winner.play(it), left - 1) for it in _each(choices))

    return is_lost(after, moves)


def _climbing(start: ConnectFourPosition, line: Sequence[int]) -> Reason | None:
    """The first move stacks two threats out of reach, and the winner then fills that column."""
    seen, four = _positions(start, line), line[-1]
    lower = _stacks(seen[1].passed()) & ~_stacks(start) & line[-2] & four >> UP
    if not lower or len(line) <= 3:
        return None
    its_column = next(it for it in map(column_cells, range(WIDTH)) if it & four)
    later = zip(seen[2::2], line[2::2], strict=True)
    if all(move & (its_column | TACTICS.wins(it.passed())) for it, move in later):
        return Point.STACK(solver=start.side_to_move(), column=column(four))
    return None


def _run(start: ConnectFourPosition, line: Sequence[int]) -> Reason | None:
    """A run is about its first block if the winner builds on that, and else about its end."""
    seen, seat = _positions(start, line), start.side_to_move()
    if not all(TACTICS.wins(it.passed()) for it in seen[1:-1:2]):
        return None
    blocks, stones = line[1:-2:2], sum(line[:-1:2])
    if blocks and blocks[0] << UP & stones:
        return Point.COLUMN(solver=seat, rival=1 - seat, column=column(blocks[0]))
    wins = TACTICS.wins(trap := seen[-3].passed())
    is_fork, is_stack = wins.bit_count() > 1, bool(wins & _stacks(trap))
    if sum(blocks) << UP & (stones | wins) or is_fork == is_stack:
        return None
    if is_stack:
        return Point.STACK(solver=seat, column=column(wins))
    return Point.FORK(column=column(line[-3]), wins=columns(wins), rival=1 - seat)


def _runs(winner: ConnectFourPosition, plies: int) -> Iterator[list[int]]:
    """Every run of this length, with the loser blocking each time."""
    if plies == 1:
        yield from ([it] for it in _each(TACTICS.wins(winner))[:1])
        return
    for move in _safe_moves(winner):
        loser = winner.play(move)
        for block in _each(TACTICS.wins(loser.passed()))[:1]:
            yield from ([move, block, *rest] for rest in _runs(loser.play(block), plies - 2))


def _positions(start: ConnectFourPosition, line: Sequence[int]) -> list[ConnectFourPosition]:
    return list(accumulate(line, ConnectFourPosition.play, initial=start))


def _stacks(position: ConnectFourPosition) -> int:
    """The threats of the side to move that have another of its own right above."""
    return threats(position) & threats(position) >> UP


def _made(position: ConnectFourPosition, move: int) -> int:
    """The threats for later that a move adds."""
    after = position.play(move).passed()
    return threats(after) & ~threats(position) & ~playable(after)


def _safe_moves(position: ConnectFourPosition) -> list[int]:
    return [it for it in _each(playable(position)) if not TACTICS.wins(position.play(it))]


def _quiet_moves(position: ConnectFourPosition) -> list[int]:
    return [it for it in _safe_moves(position) if not TACTICS.wins(position.play(it).passed())]


def _each(cells: int) -> list[int]:
    """From left to right, of cells that are in different columns."""
    return [it for index in range(WIDTH) if (it := cells & column_cells(index))]
