"""All that is stored of a game in play."""

import hashlib
from dataclasses import dataclass, replace
from datetime import date
from typing import Self

from search import Board, InputError, Outcome
from search.engine.board import MAX_GAME_PLIES
from search.records.record import RESULTS, UNFINISHED, GameRecord
from webapp.play.setup import PERSONS, Setup
from webapp.storage.games import StoredGame

GIVEN_TAG = "Opening"
"""Only a game that began with moves already played has it."""


@dataclass(frozen=True)
class Standing:
    board: Board
    setup: Setup
    paused: bool = False
    agreed: Outcome | None = None
    """A resignation or an agreed draw."""
    began: float = 0.0
    """When it was first stored."""
    movers: tuple[tuple[int, str], ...] = ()
    """The seat and the player behind each move, apart from those that the game began with."""

    @classmethod
    def from_stored(cls, stored: StoredGame) -> Self:
        record, play = stored.record, stored.play
        assert play, "an imported game is not in play"
        board = Board.replay(record.game, record.start, record.line.moves)
        agreed = play["agreed"] and Outcome(*play["agreed"])
        setup = Setup.from_json(play["setup"], record.game)
        movers = play.get("movers")
        if movers is None:
            names, seats = setup.player_names(), [it.turn for it in board.lineage()][:0:-1]
            movers = [(seat, names[seat]) for seat in seats]
        return cls(board, setup, play["paused"], agreed, play["began"], tuple(map(tuple, movers)))

    def to_stored(self, game_id: str) -> StoredGame:
        board, outcome = self.board, self.outcome
        tags = {
            "Date": f"{date.fromtimestamp(self.began):%Y.%m.%d}",
            **dict(zip(board.game.players, self.recorded_names(), strict=True)),
        }
        if given := self.given_plies:
            tags[GIVEN_TAG] = f"Play began after ply {given}"
        record = GameRecord.of_moves(
            board.game.name,
            board.start,
            board.moves,
            RESULTS[outcome.winner] if outcome else UNFINISHED,
            tags,
        )
        agreed = self.agreed and [self.agreed.winner, self.agreed.reason]
        return StoredGame(
            game_id,
            record,
            {
                "setup": self.setup.to_json(),
                "paused": self.paused,
                "agreed": agreed,
                "began": self.began,
                "movers": self.movers,
            },
        )

    @property
    def outcome(self) -> Outcome | None:
        ending = self.agreed or self.board.outcome
        if not ending and len(self.board.moves) >= MAX_GAME_PLIES:
            return Outcome(None, f"the game reached the limit of {MAX_GAME_PLIES:,} plies")
        return ending

    @property
    def given_plies(self) -> int:
        return len(self.board.moves) - len(self.movers)

    def is_by_engine(self, ply: int) -> bool:
        """Whether an engine made the move that led to `ply`."""
        played = ply - self.given_plies
        return played > 0 and self.movers[played - 1][1] not in PERSONS

    def plies_by_person(self, seat: int | None) -> list[int]:
        """Those that a person's moves led to. Given a seat, only that one's."""
        moves = enumerate(self.movers, self.given_plies + 1)
        return [ply for ply, (where, name) in moves if name in PERSONS and seat in (None, where)]

    def board_at(self, ply: int) -> Board:
        boards = list(self.board.lineage())[::-1]
        if not 0 <= ply < len(boards):
            raise InputError(f"This game has no ply {ply}.")
        return boards[ply]

    def recorded_names(self) -> list[str]:
        """For each seat, all who made its moves, resigned for it or agreed to its draw."""
        seated = list(enumerate(self.setup.player_names()))
        ending = [it for it in seated if self.agreed and it[0] != self.agreed.winner]
        acts = dict.fromkeys([*self.movers, *ending])
        return [
            " and ".join(name for where, name in acts if where == seat) or present
            for seat, present in seated
        ]

    def after(self, move: str) -> Self:
        seat = self.board.turn
        mover = seat, self.setup.player_names()[seat]
        return replace(self, board=self.board.play(move), movers=(*self.movers, mover))

    def back_to(self, board: Board) -> Self:
        """The game open again at one of its own boards. Two engines wait there."""
        kept = max(len(self.movers) - (len(self.board.moves) - len(board.moves)), 0)
        paused = self.setup.side == "none"
        return replace(self, board=board, paused=paused, agreed=None, movers=self.movers[:kept])

    @property
    def revision(self) -> str:
        """Names this exact line of play. A command for another one is stale, and is refused."""
        line = " ".join([self.board.start, *self.board.moves, *(["over"] if self.agreed else [])])
        return hashlib.sha256(line.encode()).hexdigest()[:12]

    def before_last_own_move(self) -> Board | None:
        """Where a take-back leads. With no person playing, that is one ply back."""
        for board in self.board.lineage():
            before = board.previous
            if before and (self.setup.is_human(before.turn) or self.setup.side == "none"):
                return before
        return None
