"""`plyglass train`."""

import shlex
from pathlib import Path

import click

from search.arena.workers import MAX_WORKERS, Workers
from search.core.game import find_game
from search.engine.settings import MAX_SEED
from search.learning.training import Recipe, history_so_far
from search.learning.training import train as train_network
from webapp.cli.options import json_option, print_json, progress_bar
from webapp.config import data_folder, training_folder
from webapp.errors import StorageError


@click.command()
@click.argument("game")
@click.option(
    "--generations", type=click.IntRange(1), default=20, show_default=True, help="In all."
)
@click.option(
    "--games",
    type=click.IntRange(10, 100_000),
    default=2000,
    show_default=True,
    help="In each generation.",
)
@click.option(
    "--rollouts",
    type=click.IntRange(2, 10_000),
    default=100,
    show_default=True,
    help="For each move.",
)
@click.option("--seed", type=click.IntRange(0, MAX_SEED), default=1, show_default=True)
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="The run's folder. By default it is in the data folder.",
)
@click.option("--workers", type=click.IntRange(1, MAX_WORKERS), help="By default one a core.")
@click.option("--scheduler", "cluster", metavar="ADDRESS", help="Play on this Dask cluster.")
@json_option
def train(
    game: str,
    generations: int,
    games: int,
    rollouts: int,
    seed: int,
    out: Path | None,
    workers: int | None,
    cluster: str | None,
    as_json: bool,
) -> None:
    """Train a network for `puct` by self-play. The same command goes on with an unfinished run."""
    recipe = Recipe(find_game(game).name, seed, games, rollouts)
    folder = out or training_folder(data_folder(), recipe.game) / f"seed-{seed}"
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
                print_json(it) if as_json else click.echo(
                    f"Generation {it['generation']} of {generations}: {losses}; {verdict}"
                )
    except OSError as error:
        raise StorageError(f"Cannot use {error.filename or folder}: {error.strerror}.") from None
    player = shlex.quote(f"puct,rollouts=1000,network={folder / 'network.npz'}")
    click.echo(f"Try it: plyglass match {recipe.game} {player} mcts,rollouts=1000", err=as_json)
