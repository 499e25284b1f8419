"""`plyglass import`, `plyglass export` and `plyglass review`."""

from collections import Counter
from typing import TYPE_CHECKING, Any, BinaryIO

import click

from search import InputError
from search.coach import review as reviewing
from search.coach.coaching import coaching
from search.coach.sentences import words
from search.files.text import read_text
from search.records import read_moves, write_game
from search.records.record import GameRecord
from webapp.cli.options import (
    engine_from,
    game_argument,
    json_option,
    local_shelf,
    position_option,
    settings_options,
)
from webapp.cli.terminal import echo_text, print_either, print_json, progress_bar

if TYPE_CHECKING:
    from webapp.importing import Imported

MOST_HELD_BACK = 10_000


@click.command("import")
@game_argument
@click.argument("file", type=click.File("rb"))
@json_option
def import_(game: str, file: BinaryIO, as_json: bool) -> None:
    """Add the games in FILE to the library. A faulty game does not keep the others out."""
    from webapp.importing import import_games

    text = read_text(file)
    counts: Counter[str] = Counter()
    messages: list[str] = []
    first_fault = refusal = ""
    try:
        with progress_bar("Importing", 1) as advance:
            for batch in import_games(game, text, local_shelf().games):
                for it in batch:
                    fate = "added" if it.is_new else "already there" if it.record else "faulty"
                    counts[fate] += 1
                    first_fault = first_fault or it.error or ""
                    if as_json:
                        print_json(_imported_json(it))
                    else:
                        messages += filter(None, [*it.notes, it.error])
                if len(messages) > MOST_HELD_BACK:
                    click.echo("\n".join(messages))
                    messages.clear()
                advance(batch[-1].share)
    except InputError as error:
        refusal = str(error)
    if counts["faulty"] == counts.total():
        if messages[1:]:
            click.echo("\n".join(messages))
        others = f"None of the {counts.total():,} games can be read." if counts.total() > 1 else ""
        raise InputError(f"{first_fault} {refusal or others}".strip())
    if not as_json:
        summary = ", ".join(f"{counts[it]:,} {it}" for it in ("added", "already there", "faulty"))
        click.echo("\n".join([*messages, summary]))
    if refusal:
        raise InputError(refusal)


def _imported_json(it: "Imported") -> dict[str, Any]:
    notes = {"notes": it.notes} if it.notes else {}
    if not it.record:
        return {"number": it.number, "error": it.error, **notes}
    game = _record_json(it.record)
    return {"number": it.number, "id": it.id, **game, "duplicate": not it.is_new, **notes}


def _record_json(record: GameRecord) -> dict[str, Any]:
    return {"start": record.start, "moves": record.line.moves, "result": record.result}


@click.command()
@game_argument
@click.argument("ids", nargs=-1, metavar="[ID]...")
@json_option
def export(game: str, ids: tuple[str, ...], as_json: bool) -> None:
    """Print the library's games, or those with these ids, in the game's file format."""
    for batch in local_shelf().games.records(game, ids):
        for record in batch:
            text = write_game(record)
            if as_json:
                print_json({**_record_json(record), "tags": record.tags, "text": text})
            else:
                echo_text(text)


@click.command()
@game_argument
@click.option("--moves", required=True, help="The game's moves.")
@position_option
@settings_options
@json_option
def review(game: str, moves: str, position: str, as_json: bool, **settings: Any) -> None:
    """Grade each move of a game by the expected result that it gives up."""
    from webapp.pages.words import cost

    end = read_moves(game, position, moves)
    if not end.moves:
        raise InputError("--moves has no move to review.")
    stages = [engine_from(it, game).settings.given() for it in reviewing.stages(game, settings)]
    for ply, (board, judged) in enumerate(reviewing.review(end, stages), 1):
        it, player = judged.grade, board.game.players[board.turn]
        fields = {name: getattr(it, name) for name in ("move", "best", "loss", "label")}
        fields["reason"] = reason = it.reason and words(it.reason, board.game)
        text = f"{ply:>3} {player:<6} {it.move:<9} {it.chance:>4.0%}"
        if opening := coaching(board.game).opening(board.play(it.move)):
            fields["opening"] = opening
            text += f"  Opening: {opening}."
        if it.label:
            text += f"  {it.label}. {cost(board, judged.best, judged.played)}"
            text += f" Better: {' '.join(it.better)}\n{'':<27}{reason}."
            if it.rests_on == "line":
                text += f" Line: {' '.join(it.line)}"
        print_either(as_json, {"ply": ply, **fields}, text)
