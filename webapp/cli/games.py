"""`plyglass import`, `plyglass export` and `plyglass review`."""

from collections import Counter
from typing import Any, BinaryIO

import click

from search import Board, InputError
from search.coach.review import review as review_moves
from search.coach.review import review_settings
from search.games.registry import find_game
from search.records import write_game
from search.text import MAX_FILE_BYTES, decode
from webapp.cli.options import (
    engine_from,
    json_option,
    local_shelf,
    position_option,
    print_json,
    progress_bar,
    settings_options,
)
from webapp.moves import split_moves


@click.command("import")
@click.argument("game")
@click.argument("file", type=click.File("rb"))
@json_option
def import_(game: str, file: BinaryIO, as_json: bool) -> None:
    """Add the games in FILE to the library. It fails only if none of them can be read."""
    from webapp.importing import import_games

    game, text = find_game(game).name, decode(file.read(MAX_FILE_BYTES + 1))
    counts: Counter[str] = Counter()
    faults: list[str] = []
    with progress_bar("Importing", 1) as advance:
        for batch in import_games(game, text, local_shelf().games):
            for it in batch:
                counts["added" if it.is_new else "already there" if it.record else "faulty"] += 1
                faults += [it.error] if it.error else []
                if as_json and it.record:
                    game_json = {
                        "start": it.record.start,
                        "moves": it.record.line.moves,
                        "result": it.record.result,
                    }
                    print_json(
                        {"number": it.number, "id": it.id, **game_json, "duplicate": not it.is_new}
                    )
                elif as_json:
                    print_json({"number": it.number, "error": it.error})
            advance(batch[-1].share)
    if len(faults) == counts.total():
        raise InputError(
            faults[0] + (f" None of the {len(faults)} games can be read." if faults[1:] else "")
        )
    if not as_json:
        click.echo(
            "\n".join(
                [
                    *faults,
                    ", ".join(
                        f"{counts[it]:,} {it}" for it in ("added", "already there", "faulty")
                    ),
                ]
            )
        )


@click.command()
@click.argument("game")
@click.argument("ids", nargs=-1, metavar="[ID]...")
@json_option
def export(game: str, ids: tuple[str, ...], as_json: bool) -> None:
    """Print the library's games, or those with these ids: PDN for checkers, else one a line."""
    for batch in local_shelf().games.records(find_game(game).name, ids):
        click.echo("".join(map(write_game, batch)), nl=False)


@click.command()
@click.argument("game")
@click.option("--moves", required=True, help="The game's moves.")
@position_option
@settings_options
@json_option
def review(game: str, moves: str, position: str, as_json: bool, **settings: Any) -> None:
    """Grade each move of a game by the expected result that it gives up."""
    game = find_game(game).name
    end = Board.replay(game, position, split_moves(game, moves))
    if not end.moves:
        raise InputError("--moves has no move to review.")
    first, engine = Board(game, position).turn, engine_from(review_settings(game, settings), game)
    for ply, it in enumerate(review_moves(end, engine), 1):
        if as_json:
            print_json(
                {"ply": ply, "move": it.move, "best": it.best, "loss": it.loss, "label": it.label}
            )
        else:
            note = (
                f"  {it.label}, -{100 * it.loss:.0f} points; better is {' '.join(it.better[:6])}"
                if it.label
                else ""
            )
            click.echo(
                f"{ply:>3} {end.game.players[(first + ply - 1) % 2]:<6} {it.move:<9} "
                f"{it.chance:>4.0%}{note}"
            )
