"""The tactics of checkers in words. `exchanges.py` proves them."""

from collections.abc import Sequence

from search.coach.coaching import Coaching, counted, in_moves, spelled
from search.core.position import legal_moves
from search.engine.board import Board
from search.games.checkers.bitboard import BITS, KING_ROW, turned
from search.games.checkers.exchanges import Exchange, Haul, Reckoner, TooTangledError, lead
from search.games.checkers.moves import captured, origin, target
from search.games.checkers.notation import PLAYERS, cells, route
from search.games.checkers.openings import opening
from search.games.checkers.position import CheckersPosition
from search.games.checkers.slips import coup, slip

LONGEST_PLAN = 12
"""The far end of a line is its least searched part, so no plan is read from beyond this ply."""


def tactic(board: Board, move: int) -> str | None:
    position = board.state
    assert isinstance(position, CheckersPosition)
    after, rival = position.play(move), PLAYERS[1 - position.turn]
    if after.is_lost():
        pieces = "piece" if captured(move).bit_count() == 1 else "pieces"
        return f"Leaves {rival} with no move" if after.own else f"Takes {rival}'s last {pieces}"
    try:
        if captured(move):
            return _capture(board, position, move, Reckoner(board))
        return (_step if after.is_quiet() else _offer)(position, move, Reckoner(board))
    except TooTangledError:
        return None


def _step(position: CheckersPosition, move: int, reckoner: Reckoner) -> str | None:
    """For a move that neither captures nor lets the opponent capture."""
    passed, again = position.passed(), position.play(move).passed()
    if _crowns(position, move):
        return "Crowns a king"
    if reckoner.wins_piece(position, move, 1):
        return f"Wins a piece, whatever {PLAYERS[passed.turn]} replies"
    others = [it for it in legal_moves(position) if it != move]
    if others and all(reckoner.loses_piece(position, it) for it in others):
        return "Every other move loses a piece"
    if danger := reckoner.paying_capture(passed):
        if route(passed, danger).captured[0] == route(position, move).path[0]:
            return f"Moves {_victim(passed, danger)} out of danger"
        return f"Blocks {PLAYERS[passed.turn]}'s jump over {_victim(passed, danger)}"
    threat = reckoner.paying_capture(again)
    return f"Threatens to take {_victim(again, threat)}" if threat else None


def _capture(board: Board, position: CheckersPosition, move: int, reckoner: Reckoner) -> str:
    haul, ends = Haul().plus(position, move), reckoner.exchanges(position, move)
    # After a pass, the last move is the mover's own.
    is_answer = bool(board.previous and board.previous.turn != board.turn) and "x" in (
        board.last_move or ""
    )
    takes = f"Takes {'back ' * is_answer}{haul.named()}"
    if position.play(move).is_quiet():
        return f"{takes} and crowns" if _crowns(position, move) else takes
    if len(ends) > 1:
        return f"{takes}, with more captures to come"
    gave, took = ends.pop()
    if took == haul:
        return f"{takes}, at the cost of {gave.named()}"
    later = Haul(took.pieces - haul.pieces, took.kings - haul.kings)
    return f"{takes}, then gives {gave.named()} for {later.named()}"


def _offer(position: CheckersPosition, move: int, reckoner: Reckoner) -> str | None:
    """For a move that makes the opponent capture."""
    ends = reckoner.exchanges(position, move)
    worst = min(ends, key=Exchange.worth)
    if worst.gain < 0:
        return None
    wins = worst.gain > 0 and reckoner.wins_piece(position, move, 0)
    if len(ends) > 1:
        return "Sets off captures that win a piece" if wins else "Forces an exchange of pieces"
    if wins:
        is_men = not (worst.gave.kings or worst.took.kings)
        prize = spelled(worst.took.pieces) if is_men else worst.took.named()
        return f"Gives {worst.gave.named('one')} to win {prize}"
    trade = f"Trades {worst.gave.named()} for {worst.took.named()}"
    return f"{trade} while ahead" if lead(position) > 0 else trade


def _victim(position: CheckersPosition, capture: int) -> str:
    square = route(position, capture).captured[0]
    kind = "king" if square in cells(position, position.kings) else "man"
    return f"the {kind} on {square}"


def _crowns(position: CheckersPosition, move: int) -> bool:
    return bool(1 << target(move) & KING_ROW and not 1 << origin(move) & position.kings)


def plan(board: Board, line: Sequence[int]) -> str | None:
    """Follows the count of pieces along the line, and the piece that moves first."""
    assert isinstance(board.state, CheckersPosition)
    start = position = board.state
    runner, crowned_at, gain, gained_at = origin(line[0]), 0, 0, 0
    for ply, move in enumerate(line, 1):
        if ply % 2 and origin(move) == runner:
            runner = target(move)
            crowned_at = ply if _crowns(position, move) else crowned_at
        elif not ply % 2 and turned(captured(move)) >> runner & 1:
            runner = BITS  # It is off the board.
        position = position.play(move)
        now = (-lead(position) if ply % 2 else lead(position)) - lead(start)
        if position.is_quiet() and now != gain:
            gain, gained_at = now, ply
    if gain and gained_at <= LONGEST_PLAN:
        pieces = "a piece" if abs(gain) == 1 else f"{spelled(abs(gain))} pieces"
        if gain > 0:
            return f"Expects to win {pieces} within {in_moves(gained_at)}"
        return f"Expects to lose {pieces}, and sees nothing better"
    if 1 < crowned_at <= LONGEST_PLAN:
        return f"Expects to crown this man within {in_moves(crowned_at)}"
    return None


COACHING = Coaching(
    tactic,
    plan,
    slip,
    coup,
    opening,
    features={
        "men": counted("pieces"),
        "kings": counted("kings"),
        "trade_down": ("a lead on an emptier board", "less of a lead"),
        "back_row": ("a fuller back row", "a thinner back row"),
        "bridge": ("the bridge", "no bridge"),
        "triangle": ("the triangle", "no triangle"),
        "center_men": counted("men in the center"),
        "center_kings": counted("kings in the center"),
        "edge_men": counted("men at the edge"),
        "edge_kings": counted("kings at the edge"),
        "early_advance": ("men further forward", "men further back"),
        "late_advance": ("men further forward", "men further back"),
        "mobility": counted("free pieces"),
        "safe_mobility": counted("safe moves"),
        "trapped_kings": counted("trapped kings"),
        "runaways": counted("runaway men"),
        "cramp": ("a cramping man", "no cramping man"),
        "dog_hole": ("a man in the dog hole", "no man in the dog hole"),
        "holes": counted("holes"),
        "imbalance": ("less balanced wings", "better balanced wings"),
        "opposition": ("the opposition", "no opposition"),
        "patterns": ("better patterns", "worse patterns"),
        "value_network": ("a better overall shape", "a worse overall shape"),
    },
    upgrades={"kings": "men"},
    unit="men",
    material={"men": 100, "kings": 100},
    draw_margin=46,
    result_scale=19,
)
HORIZON_EXAMPLE = "position=B:W22,24,27:B8,11,16&depth=2&weights=material"
