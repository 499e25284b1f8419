"""`plyglass analyze` and `plyglass perft`."""

import contextlib
import time
from typing import Any

import click

import search
from search import Board, Info
from search.engine.info import verdict
from webapp.cli.options import (
    engine_from,
    game_argument,
    json_option,
    position_option,
    settings_options,
)
from webapp.cli.terminal import COMPILING, print_either, print_json, progress_console


@click.command()
@game_argument
@position_option
@settings_options
@json_option
def analyze(game: str, position: str, as_json: bool, **settings: Any) -> None:
    """Search one position of GAME. Ctrl-C ends the search with the best move so far."""
    board = Board(game, position)
    engine = engine_from(settings, game)
    if not board.outcome:
        with progress_console().status(COMPILING):
            engine.prepare(game)
    running = engine.start(board)
    show = (lambda info: print_json(info.to_dict())) if as_json else _Report(board).add

    try:
        with contextlib.suppress(KeyboardInterrupt):
            for info in running:
                if not info.final:
                    show(info)
    finally:
        running.stop()
    show(running.result())


class _Report:
    """A search for people: a row for each depth or each doubling of rollouts, then the verdict."""

    def __init__(self, board: Board) -> None:
        self._player = board.game.players[board.turn]
        self._shown: Info | None = None

    def add(self, info: Info) -> None:
        last = self._shown
        if last is None:
            work = "rollouts" if info.rollouts else "nodes"
            click.echo(f"{'depth':>5} {'for ' + self._player:>12} {work:>14} {'seconds':>8}  line")
        if info.rollouts:
            is_news = last is None or info.final or info.rollouts >= 2 * last.rollouts
        else:
            reached = last and (last.depth, last.solver_range)
            is_news = reached != (info.depth, info.solver_range)
        if is_news:
            self._shown = info
            figures = f"{verdict(info):>12} {info.rollouts or info.nodes:>14,} {info.seconds:>8.3f}"
            low, high = info.solver_range or (0, 0)
            line = f"(solving: the score is {low} to {high})" if low < high else " ".join(info.pv)
            click.echo(f"{info.depth:>5} {figures}  {line}")
        if info.final:
            self._conclude(info)

    def _conclude(self, info: Info) -> None:
        if info.candidates:
            click.echo()
        for each in info.candidates:
            visits = "" if each.visits is None else f" {each.visits:>14,} visits"
            prior = "" if each.prior is None else f", prior {each.prior:.0%}"
            click.echo(f"{each.move:>11} {verdict(each):>12}{visits}{prior}")
        nodes = f"{info.source}, {info.nodes:,} nodes in " if info.nodes or info.candidates else ""
        work = f"{nodes}{info.seconds:.3f} s, seed {info.seed}"
        if info.table_hits:
            work += f", {info.table_hits:,} table hits, {info.table_cuts:,} cuts"
        click.echo(f"\n{self._player} plays {info.move} ({work})")


@click.command(context_settings={"ignore_unknown_options": True})
@game_argument
@click.argument("depth", type=int)
@position_option
@json_option
def perft(game: str, depth: int, position: str, as_json: bool) -> None:
    """Count the lines of GAME that are exactly DEPTH plies long."""
    board = Board(game, position)
    with progress_console().status(COMPILING) as status:
        search.perft(board, 0)
        status.update("Counting")
        began = time.perf_counter()
        leaves = search.perft(board, depth)
        seconds = time.perf_counter() - began
    fields = {"depth": depth, "leaves": leaves, "seconds": seconds}
    print_either(as_json, fields, f"{leaves:,} leaves at depth {depth}, in {seconds:.3f} s")
