"""`plyglass tune`."""

import json
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from search import InputError, Weights
from search.core.catalog import Catalog, find_game, offered_files
from search.engine.settings import Settings
from search.evaluation.files import from_document, to_text
from search.process.workers import Workers
from search.training.tuning.run import METHODS, USUAL_NODES, Checkpoint, Tuning, without_unloaded
from webapp.cli.files import check_writable, write_file
from webapp.cli.match import play_and_show
from webapp.cli.options import (
    FILE_TO_WRITE,
    code_option,
    game_argument,
    json_option,
    saved_sets,
    worker_options,
)
from webapp.cli.terminal import print_json, progress_bar
from webapp.engines import find_weights


def _settings_help() -> str:
    methods = (
        f"{name}: "
        + ", ".join(f"{key}={it.default}" for key, it in method.options_type.model_fields.items())
        for name, method in METHODS.items()
    )
    return "Each method's settings, with their defaults:\n\n" + "\n\n".join(methods)


@click.command(epilog=_settings_help())
@game_argument
@click.option("--method", required=True, type=click.Choice(list(METHODS), False))
@click.option("--out", required=True, type=FILE_TO_WRITE, help="The weights file to write.")
@click.option("--start", default="default", metavar="WEIGHTS", show_default=True)
@code_option("Tune the features in this Python file too.")
@click.option("--time", metavar="SECONDS", help="Stop after the iteration that passes this.")
@click.option("--iterations", type=int, help="Stop after this many.")
@click.option("--nodes", type=int, default=USUAL_NODES, show_default=True, help="For each move.")
@click.option("--lock", multiple=True, metavar="FEATURE", help="Keep this weight as it is.")
@click.option(
    "--set", "options", multiple=True, metavar="NAME=VALUE", help="A setting of the method."
)
@worker_options
@json_option
def tune(
    game: str, out: Path, workers: int | None, cluster: str | None, as_json: bool, **given: Any
) -> None:
    """Find better weights, then test them in a match against the start.

    If the run is interrupted, the same command goes on from where it was. --iterations and --time
    may then be changed.
    """
    check_writable(out)
    if not find_game(game).is_builtin:
        raise InputError("A game of your own has no weights to tune, only evaluate(board).")
    if out.exists() and Path(given["start"]).exists() and out.samefile(given["start"]):
        raise InputError("--out would overwrite the starting weights; choose another file.")
    notes = out.with_name(f"{out.name}.checkpoint")
    plan = Tuning(
        given["method"],
        _start(given["start"], game, given["code"]),
        given["seed"],
        dict(it.partition("=")[::2] for it in given["options"]),
        tuple(name for it in given["lock"] for name in it.split(",")),
        given["nodes"],
        given["iterations"],
        Settings.of({"time": given["time"]}).time,
        has_begun=notes.exists(),
    )
    plan, at = _resumed(plan, notes)

    with Workers(workers, cluster) as pool:
        with progress_bar(METHODS[plan.method].title, 1) as advance:
            for at in plan.run(pool, at):  # noqa: B020
                write_file(notes, json.dumps({"plan": plan.to_json(), "at": asdict(at)}))
                note = f"iteration {at.iteration}: {at.fitness:.0%} against the start"
                advance(plan.share_done(at), note)
                if as_json:
                    print_json(at.progress())
        write_file(out, to_text(from_document(at.weights, game)))
        wrote = f"Wrote {out} after {at.iteration} iterations and {at.games:,} games.\n"
        play_and_show(plan.confirming_match(at), pool, as_json, heading=wrote)
    notes.unlink()


def _start(source: str, game: str, code: tuple[Path, ...]) -> Weights:
    offer = Catalog(offered_files(code))
    click.get_current_context().with_resource(offer.in_use())
    files = offer.files()
    start = find_weights(source, game, saved_sets, is_trusted=True, code=next(iter(files), None))
    for file in files:
        start = start.with_code(file)
    if code and not start.user_features:
        raise InputError("--code has no function marked @search.feature, so nothing to tune.")
    return without_unloaded(start)


def _resumed(plan: Tuning, notes: Path) -> tuple[Tuning, Checkpoint]:
    """`plan` and where it starts. A checkpoint is either taken up or left alone."""
    if not notes.exists():
        return plan, plan.first_checkpoint()
    ways_out = "choose another --out, or delete that file to start afresh"
    try:
        stored = json.loads(notes.read_bytes())
        earlier, at = Tuning.from_json(stored["plan"]), Checkpoint(**stored["at"])
    except (OSError, ValueError, KeyError, TypeError):
        raise InputError(f"Cannot read the checkpoint {notes}; {ways_out}.") from None
    context = click.get_current_context()
    if context.get_parameter_source("seed") == ParameterSource.DEFAULT:
        plan = replace(plan, seed=earlier.seed)
    was, game = earlier.start, plan.start.game
    if (was.name, was.game, context.params["start"]) == ("default", game, "default"):
        # A release may have brought a better default since the run began.
        values = {it.name: was.values[it.name] for it in find_game(game).features}
        plan = replace(plan, start=plan.start.changed(values))
    if differences := earlier.differences(plan):
        raise InputError(
            f"{notes} holds {at.iteration} iterations of a run that differs in its "
            f"{' and '.join(differences)}. Repeat its command to go on, {ways_out}."
        )
    click.echo(f"Going on from iteration {at.iteration}.", err=True)
    return plan, at
