"""`plyglass solve` and `plyglass endgames`."""

import re
from collections.abc import Iterator
from dataclasses import asdict
from typing import BinaryIO

import click

from search import Board, InputError
from search.engine import compile_kernels
from search.games.checkers.endgames import store
from search.games.checkers.endgames.index import MAX_PIECES
from search.games.registry import find_game
from search.runners.solver import plies_to_end
from search.settings import Settings
from search.solving import Solution, shared_memo, solution
from search.text import text_lines
from webapp.cli.options import COMPILING, json_option, print_json, progress_bar, progress_console
from webapp.errors import StorageError


@click.command()
@click.argument("game")
@click.argument("file", type=click.File("rb"), default="-")
@click.option("--all-moves", is_flag=True, help="Score every column too.")
@click.option("--book/--no-book", default=True, help="Use the opening book.")
@click.option("--threads", default="1", metavar="N", help="How many threads search.")
@json_option
def solve(
    game: str, file: BinaryIO, all_moves: bool, book: bool, threads: str, as_json: bool
) -> None:
    """Give the exact score of the Connect Four position that starts each line of FILE or stdin."""
    if find_game(game).name != "connect-four":
        raise InputError(f"Only Connect Four has a solver, not {find_game(game).title}.")
    count = Settings.of({"algorithm": "best", "threads": threads}).threads
    with progress_console().status(COMPILING):
        compile_kernels("connect-four", "best")
    faults = []
    for number, line in _position_lines(file):
        try:
            board = Board(game, _position_in(line))
        except InputError as error:
            faults.append(f"line {number}: {error}")
            continue
        # With an empty table, a position's figures do not depend on the lines before it.
        shared_memo().slots.fill(0)  # type: ignore[attr-defined]
        with progress_console().status(f"Solving {board.position or 'the empty board'}"):
            found = solution(board, book, count, all_moves)
        print_json(asdict(found)) if as_json else click.echo(_in_words(board, found))
    if faults:
        raise InputError(
            faults[0] + (f" In all, {len(faults)} lines are faulty." if faults[1:] else "")
        )


def _position_lines(file: BinaryIO) -> Iterator[tuple[int, str]]:
    """Blank lines, comments and any title or header before the first position are left out."""
    has_begun, title = False, None
    for number, line in enumerate(text_lines(file), 1):
        text = line.strip().lstrip('"').strip()
        if not text.strip(',;" \t') or text.startswith("#"):
            continue
        if has_begun or re.match(r"[0-9]|-(?![^\s,;\"])", text):
            has_begun = True
            yield number, text
        else:
            title = title or (number, text)
    if title and not has_begun:
        yield title


def _position_in(line: str) -> str:
    """The first field. A lone `-` is the empty board."""
    fields = re.split(r'[\s,;|"]+', line.strip())
    if len(fields) > 2 and all(len(field) == 1 and field in "1234567" for field in fields):
        return "".join(fields)
    return fields[0]


def _in_words(board: Board, found: Solution) -> str:
    verdict = "draw"
    if found.score:
        winner = board.game.players[board.turn ^ (found.score < 0)]
        moves = 0 if board.outcome else (plies_to_end(found.score, len(board.position)) + 1) // 2
        verdict = f"{winner} wins in {moves}" if moves else f"{winner} has won"
    columns = " ".join("  ." if it is None else f"{it:+3}" for it in found.columns or [])
    work = f"({found.nodes:,} nodes, {found.seconds:.3f} s)"
    return "  ".join(
        filter(None, [found.position or "-", f"{found.score:+}", verdict, columns, work])
    )


@click.command()
@click.option(
    "--pieces",
    type=click.IntRange(store.USUAL_PIECES, MAX_PIECES),
    default=MAX_PIECES,
    show_default=True,
)
@json_option
def endgames(pieces: int, as_json: bool) -> None:
    """Build the checkers endgame tables. Those for four pieces are also built when first needed."""
    with progress_bar(f"Endings of up to {pieces} pieces", 1) as advance:
        try:
            path = store.ensure(pieces, advance)
        except OSError as error:
            raise StorageError(
                f"Cannot write {store.table_file(pieces)}: {error.strerror}."
            ) from None
    size = path.stat().st_size
    print_json({"file": str(path), "bytes": size}) if as_json else click.echo(
        f"{path} is ready ({size / 1e6:.0f} MB)."
    )
