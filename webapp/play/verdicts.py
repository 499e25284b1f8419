"""How each position of a game stands, by a strong search."""

import time
from collections.abc import Callable
from functools import cache

import gevent

from search import Board, Engine, Info
from search.coach import scores
from search.coach.coaching import coaching
from search.coach.sentences import how_long
from search.coach.verdict import CLEAR_LEAD, Doubt, doubt_about, shown_result, verdict_engine
from search.engine.engine import ScoringEngine
from search.engine.info import Proven
from search.engine.solving import TABLES
from webapp.frames import Json
from webapp.logs import report
from webapp.runtime.request_context import Asker, asker, check_wanted
from webapp.runtime.scheduler import Priority
from webapp.runtime.threads import spawn
from webapp.services import Services

LEADS = ((0.9, "is far ahead"), (CLEAR_LEAD, "is ahead"), (0.58, "is a little ahead"))
"""The least expected result for each of these words."""
SECONDS_PUT_OFF = 0.3
_PROVEN: dict[float, Proven] = {1: "win", 0.5: "draw", 0: "loss"}

Line = tuple[str, ...]
Deliver = Callable[[Board, Json], None]


@cache
def scoring_engine(game: str, nodes: int) -> Engine:
    return ScoringEngine(**verdict_engine(game, nodes).settings.given())


class Verdicts:
    """Those of one game. No move ever waits for one."""

    def __init__(self, services: Services, owner: str) -> None:
        self._services, self._owner = services, owner
        self._known: dict[int, tuple[Line, Json]] = {}
        self._wanted: dict[object, Line] = {}
        self._begun: set[Line] = set()

    def known(self, board: Board) -> Json | None:
        if board.outcome:
            return _by_the_rules(board)
        moves = tuple(board.moves)
        line, verdict = self._known.get(len(moves), (None, None))
        return verdict if line == moves else None

    def want(self, who: object, board: Board, deliver: Deliver) -> Json | None:
        """A known verdict. Any other is delivered later, unless `who` wants another by then."""
        if known := self.known(board):
            return known
        line = self._wanted[who] = tuple(board.moves)
        if line not in self._begun:
            self._begun.add(line)
            spawn(self._make, board, line, deliver)
        return None

    def keep(self, board: Board, verdict: Json) -> None:
        """One that came along with a move."""
        self._known[len(board.moves)] = tuple(board.moves), verdict

    def forget(self, who: object) -> None:
        self._wanted.pop(who, None)

    def _make(self, board: Board, line: Line, deliver: Deliver) -> None:
        asker.set(Asker(has_gone=lambda: line not in self._wanted.values()))
        try:
            verdict = by_search(board, self._search(board))
            self.keep(board, verdict)
            deliver(board, verdict)
        except Exception as error:
            report(error, self._owner, "a verdict")
        finally:
            self._begun.remove(line)

    def _search(self, board: Board) -> Info:
        scheduler, began = self._services.scheduler, time.monotonic()
        if scheduler.is_behind():
            self._services.figures.shed.add("verdicts_put_off")
        while scheduler.is_behind():
            gevent.sleep(SECONDS_PUT_OFF)
            check_wanted()
        engine = scoring_engine(board.game.name, nodes := scheduler.spare_nodes())
        self._services.kernels.wait(engine, board)
        check_wanted()
        info = scheduler.run(engine, board, Priority.VERDICT, self._owner).result()
        self._services.figures.count_verdict(time.monotonic() - began, nodes)
        return info


def by_search(board: Board, info: Info) -> Json:
    game, players = board.game.name, board.game.players
    chance, doubt = shown_result(board, info), doubt_about(board, info)
    chance = 1 - chance if board.turn else chance
    leader, lead = players[chance < 0.5], None
    if info.proven == "draw":
        words = "A draw with best play"
    elif info.proven:
        # A selective search, or a solver that was cut short, may have missed a quicker win.
        how_soon = "in" if info.source != "search" else "within"
        when = f"{how_soon} {how_long(board.game, info.plies)}" if info.plies else "by force"
        words = f"{leader} wins {when}"
    elif info.but_for_draw_rules:
        winner = players[board.turn ^ (info.but_for_draw_rules == "loss")]
        words = f"{winner} wins, unless a draw rule comes first"
        if doubt is Doubt.TOO_SLOW:
            words = f"{winner}'s win looks too slow for the draw rules"
    else:
        edge = max(chance, 1 - chance)
        words = next((f"{leader} {it}" for least, it in LEADS if edge >= least), "About even")
        words += ", but a win is unproven" if doubt else ""
        if coaching(board.game).unit and info.score is not None:
            lead = scores.lead(game, -info.score if board.turn else info.score)
        else:
            lead = scores.estimate(chance)
    return _verdict(board, chance, words, bool(info.proven)) | {
        "plies": info.plies,
        "lead": lead and lead.to_json(),
        "source": info.source,
        "depth": info.depth,
        "nodes": info.nodes,
        "is_ending": _is_ending(board),
    }


def _is_ending(board: Board) -> bool:
    """Whether it has few enough pieces for the game's largest endgame tables."""
    store = TABLES.of(board.game)
    pieces = board.game.notation.pieces(board.inner).replace(".", "") if store else ""
    return store is not None and len(pieces) <= store.MAX_PIECES


def _by_the_rules(board: Board) -> Json:
    assert board.outcome
    if (winner := board.outcome.winner) is None:
        return _verdict(board, 0.5, "Drawn", is_proven=True)
    return _verdict(board, 1 - winner, f"{board.game.players[winner]} has won", is_proven=True)


def _verdict(board: Board, chance: float, words: str, is_proven: bool) -> Json:
    return {
        "ply": len(board.moves),
        "position": board.position,
        "chance": round(chance, 4),
        "proven": _PROVEN[chance] if is_proven else None,
        "plies": 0,
        "words": words,
        "lead": None,
        "source": "rules",
        "depth": 0,
        "nodes": 0,
    }
