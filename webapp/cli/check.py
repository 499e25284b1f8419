"""`plyglass check`."""

import sys
import textwrap
from pathlib import Path
from typing import Any

import click

from search import Board
from search.files.paths import absolute
from search.files.spreadsheet import csv_text
from search.lab.textbook import number_text
from search.process.errors import legible
from search.process.workers import all_cores
from search.usercode.folders import class_files, left_out
from search.usercode.marking.run_cases import Finding
from search.usercode.marking.run_files import check_files
from webapp.cli.files import check_writable, write_file
from webapp.cli.options import FILE_TO_WRITE, isolated_game_argument, json_option, workers_option
from webapp.cli.terminal import echo_text, print_json

COLUMNS = ("file", "function", "passed", "position", "message")
WIDTH = 90


@click.command()
@isolated_game_argument
@click.argument("paths", nargs=-1, required=True, metavar="FILE...", type=click.Path(exists=True))
@click.option("--csv", "csv_file", type=FILE_TO_WRITE, help="Write the results here.")
@workers_option
@json_option
def check(
    game: str, paths: tuple[str, ...], csv_file: Path | None, workers: int | None, as_json: bool
) -> None:
    """Check the minimax and alphabeta of each file, or of each file in a folder.

    The status is 1 if any fails.
    """
    start = Board(game)
    names = _named_files(paths, start)
    check_writable(csv_file)
    rows = []
    for finding in check_files(start, list(names), workers or all_cores()):
        rows.append(_row(names[finding.file], finding))
        if as_json:
            print_json(rows[-1])
        else:
            echo_text(_in_words(names[finding.file], finding, game))
    failed = {row["file"] for row in rows if not row["passed"]}
    if len(names) > 1 and not as_json:
        click.echo(f"{len(names) - len(failed)} of {len(names)} files passed.")
    for folder in (it for it in paths if Path(it).is_dir()):
        echo_text("".join(f"{it}\n" for it in left_out(folder)), err=True)
    if csv_file:
        write_file(csv_file, csv_text(COLUMNS, rows), "utf-8-sig")
    if failed:
        sys.exit(1)


def _named_files(paths: tuple[str, ...], start: Board) -> dict[Path, str]:
    """Each file with its name as it was given. A folder may hold the game's own file too."""
    names: dict[Path, str] = {}
    for path in paths:
        if Path(path).is_dir():
            inside = class_files(path, start.game.file)
            names |= {it: legible(str(Path(path, it.name))) for it in inside}
        else:
            names[absolute(path)] = legible(path)
    return names


def _row(name: str, finding: Finding) -> dict[str, Any]:
    position = finding.case.position if finding.case else None
    values = name, finding.function, finding.passed, position, finding.message
    return dict(zip(COLUMNS, values, strict=True))


def _in_words(name: str, finding: Finding, game: str) -> str:
    title = f"{'ok  ' if finding.passed else 'FAIL'}  {name}"
    title += f": {finding.function}" if finding.function else ""
    if finding.passed:
        return f"{title}. {finding.message}\n"
    lines = [*finding.verdict.splitlines(), *finding.diagnosis.splitlines()]
    lines = [part for it in lines for part in textwrap.wrap(it, WIDTH, break_long_words=False)]
    if finding.case:
        position = finding.case.position
        lines += ["", f"Position {position}", *str(Board(game, position)).splitlines()]
    if finding.leaves:
        width = max(len("after"), *(len(it.line) for it in finding.leaves))
        lines += [
            "",
            f"{'after':<{width}}  textbook   yours      evaluate, for the side to move there",
        ]
        for line, value, *marks in finding.leaves:
            right, yours = ("evaluated" if it else "skipped" for it in marks)
            lines.append(f"{line or '-':<{width}}  {right:<9}  {yours:<9}  {number_text(value)}")
    return "\n".join([title, *(f"      {it}".rstrip() for it in lines), "", ""])
