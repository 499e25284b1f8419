"""Tactics and mistakes in checkers. `exchanges.py` proves what wins or loses a piece."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import zip_longest

from search.coach.coaching import Fact, Motif, Reason
from search.coach.lines import gains
from search.core.position import legal_moves
from search.engine.board import Board
from search.games.checkers.bitboard import BACK_ROW, KING_ROW
from search.games.checkers.coach.exchanges import (
    Captures,
    Exchange,
    ExchangeSearch,
    NodeLimitError,
    lasting_gain,
    lead,
)
from search.games.checkers.coach.sentences import (
    Combination,
    Danger,
    Mistake,
    Piece,
    Tactic,
    piece_on,
)
from search.games.checkers.features import CENTER
from search.games.checkers.moves import captured, origin, target
from search.games.checkers.notation import route, write_move
from search.games.checkers.position import CheckersPosition

LEARNED = ("value_network",)
"""No feature that was written by hand counts an attack."""


def tactic(board: Board, move: int) -> Fact | None:
    position: CheckersPosition = board.state
    after = position.play(move)
    if after.is_lost() and after.own:
        return Fact(Tactic.BLOCKADE(rival=after.turn))
    if after.is_lost():
        return Fact(Tactic.LAST_CAPTURE(rival=after.turn, count=captured(move).bit_count()))
    if any(after.play(it).is_lost() for it in legal_moves(after)):
        return None  # Beside the end of the game, nothing else counts.
    with suppress(NodeLimitError):
        search = ExchangeSearch(board)
        if captured(move):
            found: Fact | None = _capture(board, move, search)
        else:
            found = (_step if after.is_quiet() else _offer)(position, move, search)
        # A search that does not count pieces sees nothing in their capture.
        pieces = ("men", "kings") if position.kings else ("men",)
        return found._replace(features=pieces) if found and found.features is None else found
    return None


def _step(position: CheckersPosition, move: int, search: ExchangeSearch) -> Fact | None:
    """For a move that neither captures nor lets the opponent capture."""
    after = position.play(move)
    if shot := search.shot(after):
        danger = Danger.SHOT(rival=after.turn, first=write_move(after, shot.line[0]))
        return Fact(danger, plies=len(shot.line) + 1, quiet_plies=2, is_danger=True)
    if _crowns(position, move):
        return Fact(Tactic.CROWNING(), Tactic.BRIEF_CROWNING(), features=("kings",))
    again = after.passed()
    threat = search.paying_capture(again)
    if search.wins_piece(position, move, 1):
        squeeze = Tactic.SQUEEZE(rival=after.turn)
        trap = threat and Tactic.TRAP(piece=_victims(again, threat)[0], rival=after.turn)
        return Fact(trap or squeeze, squeeze, plies=3, quiet_plies=2)
    if lasting_gain(position, move) >= 0 and (defence := _defence(position, move, search)):
        return defence
    if threat:
        return Fact(Tactic.ATTACK(piece=_victims(again, threat)[0]), features=LEARNED)
    if (shot := search.shot(again)) and not search.shot(position):
        first = write_move(again, shot.line[0])
        wordings = Tactic.SETS_UP_SHOT(first=first), Tactic.BRIEF_SETS_UP_SHOT(first=first)
        return Fact(*wordings, features=LEARNED)
    for jump in filter(captured, legal_moves(again)):
        if origin(jump) == target(move) and not search.settle(again, jump).gain:
            return Fact(Tactic.OFFERS_TRADE(piece=_victims(again, jump)[0]), features=LEARNED)
    return None


def _defence(position: CheckersPosition, move: int, search: ExchangeSearch) -> Fact | None:
    passed = position.passed()
    if danger := search.paying_capture(passed):
        piece = _victims(passed, danger)[0]
        if piece[0] == route(position, move).path[0]:
            return Fact(Tactic.ESCAPE(piece=piece, rival=passed.turn), plies=2)
        return Fact(Tactic.BLOCK(piece=piece), plies=2)
    others = [it for it in legal_moves(position) if it != move]
    if others and all(search.loss(position, it) for it in others):
        return Fact(Tactic.ONLY_SAFE_MOVE(), plies=2)
    if shot := search.shot(passed):
        rival, first = passed.turn, write_move(passed, shot.line[0])
        stops = Tactic.STOPS_SHOT(rival=rival, first=first)
        brief = Tactic.BRIEF_STOPS_SHOT(rival=rival, first=first)
        return Fact(stops, brief, plies=len(shot.line) + 1, quiet_plies=2)
    return None


def _capture(board: Board, move: int, search: ExchangeSearch) -> Fact:
    position: CheckersPosition = board.state
    after, victims = position.play(move), _victims(position, move)
    # After a pass, the last move is the mover's own.
    before = board.previous
    is_answer = before and before.turn != board.turn and not before.inner.is_quiet()
    capture = Tactic.RECAPTURE(victims=victims) if is_answer else Tactic.CAPTURE(victims=victims)
    if choice := _choice_of_capture(position, move, capture, search):
        return choice
    if after.is_quiet() and _crowns(position, move):
        return Fact(Tactic.CROWNING_CAPTURE(capture=capture), capture)
    if after.is_quiet() and not is_answer and lasting_gain(position, move) >= len(victims):
        return Fact(Tactic.FREE_CAPTURE(capture=capture), capture)
    if after.is_quiet():
        is_even = is_answer and _is_even_trade(board, after)
        return Fact(Tactic.EVEN_TRADE(capture=capture) if is_even else capture, capture)
    ends = search.exchanges(position, move)
    gave, took = ends.pop()
    if not ends and took.pieces == len(victims):
        return Fact(Tactic.COSTLY_CAPTURE(capture=capture, rival=after.turn, gave=gave), capture)
    return Fact(Tactic.OPEN_CAPTURE(capture=capture, rival=after.turn), capture)


def _is_even_trade(board: Board, after: CheckersPosition) -> bool:
    """Whether the run of captures up to `after` has cost each side as many men, and no king."""
    while board.previous and not board.previous.inner.is_quiet():
        board = board.previous
    start: CheckersPosition = board.state if board.turn == after.turn else board.state.passed()
    return lead(start) == lead(after) and start.kings.bit_count() == after.kings.bit_count()


def _choice_of_capture(
    position: CheckersPosition, move: int, capture: Reason, search: ExchangeSearch
) -> Fact | None:
    """What sets a capture apart from the best of the others."""
    others = [search.settle(position, it) for it in legal_moves(position) if it != move]
    if not others:
        return None
    own, best = search.settle(position, move), max(others, key=lambda it: it.gain)
    rival, edge = best.line[0], own.gain - best.gain
    other, plies = write_move(position, rival), _plies_to_tell(own.line, best.line, edge)
    if edge and edge * (lasting_gain(position, move) - lasting_gain(position, rival)) <= 0:
        return None
    if edge < 0:
        return Fact(Danger.BETTER_CAPTURE(other=other, count=-edge), plies=plies, is_danger=True)
    if edge > 0:
        reason = Tactic.BEST_CAPTURE(capture=capture, other=other, count=edge)
        return Fact(reason, capture, plies=plies)
    after = position.play(move)
    if not after.is_quiet():
        return None
    if not search.shot(after) and (shot := search.shot(position.play(rival))):
        reason = Tactic.SAFE_CAPTURE(capture=capture, other=other)
        return Fact(reason, capture, plies=len(shot.line) + 1, quiet_plies=2)
    if _crowns(position, move):
        return None
    if 1 << target(move) & CENTER and not 1 << target(rival) & CENTER:
        reason = Tactic.CENTRAL_CAPTURE(capture=capture, other=other)
        return Fact(reason, capture, features=("center_men", "center_kings"))
    guards = BACK_ROW & ~position.kings
    if 1 << origin(rival) & guards and not 1 << origin(move) & guards:
        reason = Tactic.HOMELY_CAPTURE(capture=capture, other=other)
        return Fact(reason, capture, features=("back_row",))
    return None


def _plies_to_tell(line: Sequence[int], other: Sequence[int], edge: int) -> int:
    """The depth at which one line of captures first looks better, or worse if `edge` is so."""
    seen = 0
    for ply, (one, two) in enumerate(zip_longest(line, other, fillvalue=0)):
        seen += (-1) ** ply * (captured(one).bit_count() - captured(two).bit_count())
        if seen * edge > 0:
            break
    return ply + 1


def _offer(position: CheckersPosition, move: int, search: ExchangeSearch) -> Fact | None:
    """For a move that makes the opponent capture."""
    ends, rival = search.exchanges(position, move), 1 - position.turn
    gave, took = worst = min(ends, key=Exchange.worth)
    if worst.gain < 0:
        return _gift(position, move, search)
    if worst.gain > 0 and search.wins_piece(position, move, 0):
        line, shot = search.settle(position, move).line, Tactic.SHOT(gave=gave, took=took)
        if len(ends) > 1:
            return Fact(Tactic.OPEN_SHOT(rival=rival), plies=len(line))
        if len(line) > 3:
            return Fact(shot, plies=len(line))
        after = position.play(move)
        reply, answer = write_move(after, line[1]), write_move(after.play(line[1]), line[2])
        victims = _victims(after, line[1])
        named = Tactic.NAMED_SHOT(victims=victims, reply=reply, answer=answer, took=took)
        return Fact(named, shot, plies=len(line))
    if len(ends) > 1:
        return Fact(Tactic.OPEN_TRADE())
    trade = Tactic.TRADE(gave=gave, took=took)
    if lead(position) > 0:
        return Fact(Tactic.TRADE_WHILE_AHEAD(trade=trade), trade, features=("trade_down",))
    return Fact(Tactic.FORCED_TRADE(trade=trade, rival=rival, mover=position.turn), trade)


def _gift(position: CheckersPosition, move: int, search: ExchangeSearch) -> Fact:
    """For a move after which the captures cost a piece."""
    after, (gain, line) = position.play(move), search.settle(position, move)
    rival, victims = after.turn, _victims(after, line[1])
    if (lasting := lasting_gain(position, move)) >= 0:
        return Fact(Tactic.LOAN(victims=victims), features=LEARNED)
    others = [it for it in legal_moves(position) if it != move]
    if others and all(lasting_gain(position, it) <= lasting for it in others):
        return Fact(Tactic.CANNOT_SAVE(rival=rival, victims=victims))
    if len(line) == 2:
        return Fact(Danger.GIFT(rival=rival, victims=victims), plies=2, is_danger=True)
    danger = Danger.BAD_EXCHANGE(rival=rival, count=-gain, reply=write_move(after, line[1]))
    brief = Danger.BRIEF_BAD_EXCHANGE(rival=rival, count=-gain)
    return Fact(danger, brief, plies=len(line) - len(line) % 2, is_danger=True)


def _victims(position: CheckersPosition, capture: int) -> list[Piece]:
    return [piece_on(position, it) for it in route(position, capture).captured]


def _crowns(position: CheckersPosition, move: int) -> bool:
    return bool(1 << target(move) & KING_ROW and not 1 << origin(move) & position.kings)


def mistake(board: Board, line: Sequence[int], best: int) -> Motif | None:
    """The captures that the move itself sets off cost a piece."""
    position: CheckersPosition = board.state
    plies = next((at for at, it in enumerate(line[1:], 1) if not captured(it)), len(line))
    with suppress(NodeLimitError):
        search = ExchangeSearch(board)
        reason = _loss(position, line[:plies], best, search)
        if reason := reason or _wrong_capture(position, line[0], best, search):
            return Motif(reason, plies)
    return None


def _loss(
    position: CheckersPosition, line: Sequence[int], best: int, search: ExchangeSearch
) -> Reason | None:
    """A loss is no reason if the best move has the same, or if it ends the game."""
    (gave, took), end = _played_out(position, line)
    if gave.pieces <= took.pieces or not end.is_quiet() or (len(line) == 2 and end.is_lost()):
        return None
    anyway = lasting_gain(position, best)
    if not search.loss(position, line[0]) or lasting_gain(position, line[0]) >= anyway:
        return None
    fault = _how_lost(position, line, gave, took)
    if search.settle(position, best).gain < 0 <= anyway:
        return Mistake.FOR_GOOD(fault=fault, best=write_move(position, best))
    return fault


def _how_lost(
    position: CheckersPosition, line: Sequence[int], gave: Captures, took: Captures
) -> Reason:
    after = position.play(line[0])
    reply = write_move(after, line[1])
    if took.pieces:
        return Mistake.BAD_TRADE(gave=gave, took=took, reply=reply)
    victims = _victims(after, line[1])
    if victims[0][0] == route(position, line[0]).path[-1]:
        return Mistake.GIVEAWAY(victims=victims, reply=reply)
    return Mistake.LEFT_OPEN(victims=victims, reply=reply)


def _wrong_capture(
    position: CheckersPosition, move: int, best: int, search: ExchangeSearch
) -> Reason | None:
    count = search.settle(position, best).gain - search.settle(position, move).gain
    if count <= 0 or not captured(move):
        return None
    took, text = Captures().plus(position, best), write_move(position, best)
    if took.pieces > captured(move).bit_count():
        return Mistake.SMALLER_CAPTURE(best=text, took=took)
    lasts = lasting_gain(position, best) > lasting_gain(position, move)
    return Mistake.WORSE_CAPTURE(best=text, count=count) if lasts else None


def combination(board: Board, line: Sequence[int]) -> Motif | None:
    """A move that captures nothing, but wins a piece by force."""
    plies = next((ply for gain, ply in gains(board, line) if gain > 0), 0)
    if plies and not captured(line[0]):
        find = _squeeze if board.state.play(line[0]).is_quiet() else _shot
        with suppress(NodeLimitError):
            if reason := find(board.state, line[:plies], ExchangeSearch(board)):
                return Motif(reason, plies)
    return None


def _shot(position: CheckersPosition, line: Sequence[int], search: ExchangeSearch) -> Reason | None:
    """Pieces are offered, and each reply is a compulsory capture, until more have come back."""
    if not (all(map(captured, line[1::2])) and search.forces_gain(position, line[0])):
        return None
    (gave, took), _ = _played_out(position, line)
    return Combination.SHOT(took=took.pieces, gave=gave.pieces, first=write_move(position, line[0]))


def _squeeze(
    position: CheckersPosition, line: Sequence[int], search: ExchangeSearch
) -> Reason | None:
    """A quiet move, after which a piece is lost whatever the reply."""
    if not search.wins_piece(position, line[0], 1):
        return None
    again, first = position.play(line[0]).passed(), write_move(position, line[0])
    jumps = [captured(it) for it in legal_moves(again) if origin(it) == target(line[0])]
    is_fork = any(one and other and not one & other for one in jumps for other in jumps)
    return Combination.FORK(first=first) if is_fork else Combination.SQUEEZE(first=first)


def _played_out(
    position: CheckersPosition, line: Sequence[int]
) -> tuple[Exchange, CheckersPosition]:
    taken = [Captures(), Captures()]
    for ply, move in enumerate(line):
        taken[ply % 2] = taken[ply % 2].plus(position, move)
        position = position.play(move)
    return Exchange(gave=taken[1], took=taken[0]), position
