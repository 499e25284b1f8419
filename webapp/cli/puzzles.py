"""`plyglass puzzles`."""

import secrets
from dataclasses import asdict
from itertools import islice

import click

from search.coach.puzzles.puzzle import maker_of, new_puzzles
from search.core.catalog import find_game
from search.core.errors import InputError, require_known
from search.engine.settings import MAX_SEED
from webapp.cli.options import game_argument, json_option, number_option
from webapp.cli.terminal import print_either, progress_bar

MOST_PUZZLES = 10_000


@click.command()
@game_argument
@number_option("--count", 10, 1, MOST_PUZZLES, "How many to make.")
@click.option("--seed", type=click.IntRange(0, MAX_SEED), help="By default drawn, and reported.")
@click.option("--idea", help='Only puzzles that turn on this, such as "stacked threats".')
@json_option
def puzzles(game: str, count: int, seed: int | None, idea: str | None, as_json: bool) -> None:
    """Make puzzles, each with one right first move."""
    ideas = maker_of(rules := find_game(game)).IDEAS
    if idea is not None:
        if not ideas:
            raise InputError(f"The puzzles of {rules.title} cannot be made by idea.")
        require_known("idea called", idea, ideas)
    if seed is None:
        seed = secrets.randbelow(2**32)
        click.echo(f"Seed {seed}", err=True)
    with progress_bar("Making puzzles", count) as advance:
        for done, it in enumerate(islice(new_puzzles(rules, seed, idea), count), 1):
            words = f"{it.position}  {', '.join(it.themes)}, difficulty {it.difficulty}:"
            print_either(as_json, asdict(it), f"{words} {' '.join(it.solution)}")
            advance(done)
