"""`plyglass train`."""

import shlex
from pathlib import Path
from typing import Any

import click

from search.engine.settings import MAX_SEED
from search.process.workers import Workers
from search.training.self_play.training import Recipe, history_so_far
from search.training.self_play.training import train as train_network
from webapp.cli.options import (
    cluster_option,
    game_argument,
    json_option,
    number_option,
    workers_option,
)
from webapp.cli.terminal import print_either, progress_bar
from webapp.config import data_folder, training_folder
from webapp.errors import StorageError


@click.command()
@game_argument
@number_option("--generations", 20, 1, None, "In all.")
@number_option("--games", 2000, 10, 100_000, "In each generation.")
@number_option("--rollouts", 100, 2, 10_000, "For each move.")
@number_option("--seed", 1, 0, MAX_SEED)
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="The run's folder. By default it is in the data folder.",
)
@workers_option
@cluster_option
@json_option
def train(
    generations: int,
    out: Path | None,
    workers: int | None,
    cluster: str | None,
    as_json: bool,
    **ingredients: Any,
) -> None:
    """Train a network for `puct` by self-play. The same command goes on with an unfinished run."""
    recipe = Recipe(**ingredients)
    folder = out or training_folder(data_folder(), recipe.game) / f"seed-{recipe.seed}"
    try:
        done = len(history_so_far(folder, recipe))
        if not as_json:
            beginning = f"Going on after generation {done}" if done else "Starting"
            click.echo(f"{beginning} in {folder}. After Ctrl-C, the same command resumes.")
        with Workers(workers, cluster) as pool, progress_bar("Training", generations) as advance:
            for it in train_network(recipe, generations, folder, pool):
                advance(it["generation"])
                losses = f"policy loss {it['policy_loss']:.3f}, value loss {it['value_loss']:.3f}"
                verdict = f"scored {it['score']:.0%}, {'kept' if it['kept'] else 'not kept'}"
                heading = f"Generation {it['generation']} of {generations}"
                print_either(as_json, it, f"{heading}: {losses}; {verdict}")
    except OSError as error:
        raise StorageError(f"Cannot use {error.filename or folder}: {error.strerror}.") from None
    player = shlex.quote(f"puct,rollouts=1000,network={folder / 'network.npz'}")
    click.echo(f"Try it: plyglass match {recipe.game} {player} mcts,rollouts=1000", err=as_json)
