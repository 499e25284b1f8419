"""`plyglass value-network` and `plyglass patterns`, which remake a game's learned features."""

import shutil
from collections import deque
from collections.abc import Iterator
from pathlib import Path

import click
from numpy.random import default_rng

from search import InputError
from search.core.catalog import first_with
from search.engine.settings import MAX_SEED
from search.evaluation.files import to_text
from search.files.writing import write_whole
from search.process.workers import all_cores
from search.training.generations import (
    PATTERN_TRAINER,
    VALUE_NETWORK_TRAINER,
    Generation,
    TrainingRun,
)
from webapp.cli.files import writing
from webapp.cli.options import json_option, number_option
from webapp.cli.terminal import print_either, progress_bar

FIGURES = "positions", "training_loss", "held_out_loss"

folder_option = click.option(
    "--out",
    required=True,
    type=click.Path(exists=True, file_okay=False, writable=True, path_type=Path),
    help="The folder to write to.",
)


@click.command("value-network")
@folder_option
@number_option("--generations", 6, 1, None)
@number_option("--games", 80_000, 1, 1_000_000, "In each generation, not counting their branches.")
@number_option("--seed", 1, 0, MAX_SEED)
@json_option
def value_network(out: Path, generations: int, games: int, seed: int, as_json: bool) -> None:
    """Learn the value_network feature by self-play, and write it with default.json.

    The two belong together, and take effect only in their game's source folder.

    Until the last generation ends, the games are kept in a folder beside them. If the run is
    interrupted, the same command goes on without playing them again.
    """
    if not (found := first_with(VALUE_NETWORK_TRAINER)):
        raise InputError("No game here has a value network to learn.")
    game, train = found
    kept = out / f"value_network-{seed}-{games}.checkpoint"
    run = TrainingRun(generations, games, default_rng(seed), all_cores(), kept)
    with writing(out):
        kept.mkdir(exist_ok=True)
        [last] = deque(_shown(train(run), "Learning the value network", generations, as_json, 5), 1)
        write_whole(out / "value_network.npz", last.table)
        write_whole(out / "default.json", to_text(last.weights).encode())
        shutil.rmtree(kept)
    click.echo(
        f"Wrote value_network.npz and default.json in {out}. Plyglass plays by the pair that is in "
        f"{game.folder}; default.json alone would be added to the network that is there.",
        err=True,
    )


@click.command()
@folder_option
@number_option("--generations", 23, 1, None)
@number_option("--games", 10_000, 1, 100_000, "In each generation.")
@number_option("--seed", 1, 0, MAX_SEED)
@json_option
def patterns(out: Path, generations: int, games: int, seed: int, as_json: bool) -> None:
    """Learn the patterns feature by self-play, and write patterns.npz and default.json.

    Until the last generation ends, they are in the folder patterns.checkpoint.
    """
    if not (found := first_with(PATTERN_TRAINER)):
        raise InputError("No game here has patterns to learn.")
    _, train = found
    latest = out / "patterns.checkpoint"
    if latest.exists():
        raise InputError(
            f"{latest} holds what an interrupted run had learned, and a run cannot be resumed; "
            "move or delete that folder, or choose another --out."
        )
    run = TrainingRun(generations, games, default_rng(seed), all_cores())
    for it in _shown(train(run), "Learning patterns", generations, as_json, 4):
        with writing(latest):
            latest.mkdir(exist_ok=True)
            write_whole(latest / "patterns.npz", it.table)
            write_whole(latest / "default.json", to_text(it.weights).encode())
    with writing(out):
        for file in list(latest.iterdir()):
            file.replace(out / file.name)
        latest.rmdir()


def _shown(
    generations: Iterator[Generation], title: str, total: int, as_json: bool, decimals: int
) -> Iterator[Generation]:
    """Each generation is reported once the caller has dealt with it."""
    with progress_bar(title, total) as advance:
        for number, it in enumerate(generations, 1):
            yield it
            advance(number)
            figures = {name: getattr(it, name) for name in FIGURES}
            losses = f"{it.training_loss:.{decimals}f}, held out {it.held_out_loss:.{decimals}f}"
            text = f"Generation {number}: loss {losses}"
            print_either(as_json, {"generation": number, **figures}, text)
