"""Plays pairs of games. This is what a worker does."""

import random
from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace

from search.arena.compiled import CompiledGames, can_compile
from search.arena.openings import Opening
from search.arena.outside import ForfeitError, Program
from search.arena.players import Player
from search.arena.reports import MoveReport
from search.common.pacing import give_way, paced
from search.engine.board import Board
from search.engine.engine import Engine
from search.own.errors import CodeError, EndedError


@dataclass(frozen=True)
class PlayedGame:
    """`winner` is a color. In a `swapped` game, the match's second player moved first."""

    swapped: bool
    codes: tuple[int, ...]
    winner: int | None
    forfeit: str | None = None
    is_hang: bool = False
    """Whether the forfeit was a file's that had to be stopped, which takes seconds."""
    reports: tuple[MoveReport, ...] = ()
    prints: tuple[str, ...] = ()
    """What the players' files printed, once for each of their lines."""
    texts: tuple[str, ...] | None = field(default=None, compare=False)
    """The moves, if the referee had them in writing."""

    @property
    def half_points(self) -> int:
        """For the match's first player."""
        return 1 if self.winner is None else 2 * (self.winner == self.swapped)

    @property
    def loser(self) -> int:
        """The place in the match of the player who lost."""
        return self.half_points // 2

    def moves(self, game: str) -> list[str]:
        return Board(game).line(self.codes) if self.texts is None else list(self.texts)


Pair = tuple[PlayedGame, PlayedGame]


def play_pairs(
    game: str, players: tuple[Player, Player], openings: Sequence[Opening], seed: int
) -> list[Pair]:
    """Play each opening with both colors. A result depends on its opening and `seed` alone."""
    first, second = (player.engine() for player in players)
    if not any(player.command for player in players) and can_compile(game, first, second):
        compiled = CompiledGames(game, first, second)

        def play_compiled(opening: Opening, swapped: bool) -> PlayedGame:
            for place, player in enumerate(players):
                if player.settings.get("noise"):
                    own_seed = _own_seed(player, seed, opening, place ^ swapped)
                    compiled.evaluators[place].noise_seed = own_seed
            codes, winner = compiled.play(opening, swapped)
            return PlayedGame(swapped, tuple(codes.tolist()), winner)  # type: ignore[attr-defined]

        return [(play_compiled(it, False), play_compiled(it, True)) for it in paced(openings)]

    with ExitStack() as running:
        seats: list[Player | Program] = [
            running.enter_context(closing(Program(it.command, it.settings["time"])))
            if it.command
            else it
            for it in players
        ]
        return [
            (_play(game, seats, it, False, seed), _play(game, seats, it, True, seed))
            for it in openings
        ]


def opened(game: str, opening: Opening) -> Board:
    board = Board(game)
    for code in opening:
        board.legal_moves()  # A user's game knows a move's text once it has listed it.
        board = board.play(board.line([code])[0])
    return board


def _play(
    game: str, seats: list[Player | Program], opening: Opening, swapped: bool, seed: int
) -> PlayedGame:
    board, codes = opened(game, opening), list(opening)
    by_color = seats[::-1] if swapped else seats
    movers: list[Engine | Program] = []
    reports: list[MoveReport] = []
    prints: dict[str, None] = {}

    def ended(winner: int | None, forfeit: str | None = None, is_hang: bool = False) -> PlayedGame:
        notes = tuple(reports), tuple(prints), tuple(board.moves)
        return PlayedGame(swapped, tuple(codes), winner, forfeit, is_hang, *notes)

    try:
        for color, seat in enumerate(by_color):
            if isinstance(seat, Program):
                seat.begin_game(game)
                movers.append(seat)
            else:
                movers.append(seat.engine(_own_seed(seat, seed, opening, color)))
        while not board.outcome:
            give_way()
            color, before = board.turn, board
            mover = movers[color]
            board, report = (
                mover.move(board) if isinstance(mover, Program) else _move(mover, board, prints)
            )
            reports += [report] if report else []
            codes.append(board.game.notation.read_move(before.inner, board.last_move or ""))
    except ForfeitError as reason:
        is_hang = isinstance(reason.__cause__, EndedError)
        return ended(1 - color, f"{board.game.players[color]} {reason}", is_hang)
    return ended(board.outcome.winner)


def _move(engine: Engine, board: Board, prints: dict[str, None]) -> tuple[Board, MoveReport | None]:
    """A fault in a user's game stops the match, unless it was a player's code that met it."""
    if not (engine.settings.has_code or engine.weights(board.game.name).uses_code):
        return board.play(engine.choose(board).move), None
    try:
        runner = engine.runner(replace(engine.task(board), wants_trees=False))
        try:
            info = runner.finish()
        finally:
            prints.update(dict.fromkeys(map(str, runner.printed)))
    except CodeError as error:
        raise ForfeitError(failure(error)) from error
    return board.play(info.move), MoveReport.of(board, info)


def failure(error: CodeError) -> str:
    """What a player did, to follow its color."""
    return f"failed in {error}".rstrip(".")


def _own_seed(player: Player, seed: int, opening: Opening, color: int) -> int:
    """Different for each player in each game, and the same whichever worker plays it."""
    return random.Random(f"{player.settings.get('seed')} {seed} {opening} {color}").getrandbits(62)
