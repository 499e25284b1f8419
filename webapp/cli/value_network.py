"""`plyglass value-network`."""

import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from search import InputError
from search.core.catalog import first_with
from search.core.game import Part
from search.engine.settings import MAX_SEED
from search.evaluation.files import to_text
from search.files.writing import write_whole
from search.process.workers import all_cores
from webapp.cli.files import writing
from webapp.cli.options import (
    folder_option,
    json_option,
    number_option,
    print_generation,
    progress_bar,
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
    if not (found := first_with(Part[Callable[..., Any]]("value_network_trainer"))):
        raise InputError("No game here has a value network to learn.")
    game, train = found
    kept = out / f"value_network-{seed}-{games}.checkpoint"
    with writing(out), progress_bar("Learning the value network", generations) as advance:
        kept.mkdir(exist_ok=True)
        for number, it in enumerate(train(generations, games, seed, all_cores(), kept), 1):
            advance(number)
            print_generation(as_json, number, it, decimals=5)
        write_whole(out / "value_network.npz", it.network)
        write_whole(out / "default.json", to_text(it.weights).encode())
        shutil.rmtree(kept)
    click.echo(
        f"Wrote value_network.npz and default.json in {out}. Plyglass plays by the pair that is in "
        f"{game.folder}; default.json alone would be added to the network that is there.",
        err=True,
    )
