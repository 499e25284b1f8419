"""The GAME of a command that runs many people's code."""

import click

from search.core.catalog import find_game, isolating_games


def _isolated(context: click.Context, _: click.Parameter, name: str) -> str:
    context.with_resource(isolating_games())
    return find_game(name).name


isolated_game_argument = click.argument("game", callback=_isolated)
"""A user's own game then runs only in child processes, until the command ends."""
