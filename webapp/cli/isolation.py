"""The GAME of a command that runs many people's code."""

import click

from search.core.game import find_game
from search.usercode.isolation import games_apart


def _kept_apart(context: click.Context, _: click.Parameter, name: str) -> str:
    context.with_resource(games_apart())
    return find_game(name).name


apart_game_argument = click.argument("game", callback=_kept_apart)
"""A user's own game then runs only in child processes, until the command ends."""
