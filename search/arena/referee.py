"""Plays pairs of games. This is what a worker does."""

import random
from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass

from search.arena.compiled import CompiledGames, can_compile
from search.arena.openings import Opening
from search.arena.outside import ForfeitError, Program
from search.arena.players import Player
from search.common.pacing import give_way, paced
from search.engine.board import Board


@dataclass(frozen=True)
class PlayedGame:
    """`winner` is a color. In a `swapped` game, the match's second player moved first."""

    swapped: bool
    codes: tuple[int, ...]
    winner: int | None
    forfeit: str | None = None

    @property
    def half_points(self) -> int:
        """For the match's first player."""
        return 1 if self.winner is None else 2 * (self.winner == self.swapped)

    def moves(self, game: str) -> list[str]:
        return Board(game).line(self.codes)


Pair = tuple[PlayedGame, PlayedGame]


def play_pairs(
    game: str, players: tuple[Player, Player], openings: Sequence[Opening], seed: int
) -> list[Pair]:
    """Play each opening with both colors. A result depends on its opening and `seed` alone."""
    first, second = (player.engine() for player in players)
    if not any(player.command for player in players) and can_compile(first, second):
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


def _play(
    game: str, seats: list[Player | Program], opening: Opening, swapped: bool, seed: int
) -> PlayedGame:
    start = Board(game)
    board, codes = Board.replay(game, "", start.line(opening)), list(opening)
    by_color = seats[::-1] if swapped else seats
    engines = {}
    try:
        for color, seat in enumerate(by_color):
            if isinstance(seat, Program):
                seat.begin_game(game)
            else:
                engines[color] = seat.engine(_own_seed(seat, seed, opening, color))
        while not board.outcome:
            give_way()
            color, before = board.turn, board
            seat = by_color[color]
            if isinstance(seat, Program):
                board = seat.move(board)
            else:
                board = board.play(engines[color].choose(board).move)
            codes.append(board.game.notation.read_move(before.inner, board.last_move or ""))
    except ForfeitError as reason:
        return PlayedGame(swapped, tuple(codes), 1 - color, f"{start.game.players[color]} {reason}")
    return PlayedGame(swapped, tuple(codes), board.outcome.winner)


def _own_seed(player: Player, seed: int, opening: Opening, color: int) -> int:
    """Different for each player in each game, and the same whichever worker plays it."""
    return random.Random(f"{player.settings.get('seed')} {seed} {opening} {color}").getrandbits(62)
