"""All that is stored of a game in play."""

import hashlib
from dataclasses import dataclass
from datetime import date
from typing import Self

from search import Board, Outcome
from search.records.record import RESULTS, UNFINISHED, Record
from webapp.play.setup import Setup
from webapp.storage.games import StoredGame


@dataclass(frozen=True)
class Standing:
    board: Board
    setup: Setup
    paused: bool = False
    agreed: Outcome | None = None
    """A resignation or an agreed draw."""
    began: float = 0.0
    """When it was first stored."""

    @classmethod
    def from_stored(cls, stored: StoredGame) -> Self:
        record, play = stored.record, stored.play
        assert play, "an imported game is not in play"
        board = Board.replay(record.game, record.start, record.line.moves)
        agreed = play["agreed"] and Outcome(*play["agreed"])
        return cls(
            board,
            Setup.from_json(play["setup"], record.game),
            play["paused"],
            agreed,
            play["began"],
        )

    def to_stored(self, game_id: str) -> StoredGame:
        board, outcome = self.board, self.outcome
        tags = {
            "Date": f"{date.fromtimestamp(self.began):%Y.%m.%d}",
            **dict(zip(board.game.players, self.setup.player_names(), strict=True)),
        }
        record = Record.of_moves(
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
            },
        )

    @property
    def outcome(self) -> Outcome | None:
        return self.agreed or self.board.outcome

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
