"""Options and output that several commands share."""

import json
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import click
from rich.console import Console

from search import Engine, Weights
from search.settings import Settings, allowed
from webapp.config import data_folder
from webapp.engines import make_engine

F = TypeVar("F", bound=Callable[..., Any])

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON lines.")
position_option = click.option("--position", default="", help="Where to start, if not the start.")


def settings_options(command: F) -> F:
    """Add a flag for each engine setting. Its value is None when it is not given."""
    for name, field in reversed(Settings.model_fields.items()):
        flag = name.replace("_", "-")
        if field.annotation is bool:
            option = click.option(f"--{flag}/--no-{flag}", default=None, help=field.description)
        else:
            text = f"{field.description} It is {allowed(name)}."
            option = click.option(f"--{flag}", metavar="VALUE", help=text)
        command = option(command)
    return command


def engine_from(settings: Mapping[str, Any], game: str) -> Engine:
    return make_engine(settings, game, _saved_sets, allow_files=True)


def _saved_sets(game: str) -> list[Weights]:
    from webapp.storage.database import FILE_NAME, Database  # Slow to import, and seldom needed.
    from webapp.storage.weight_sets import WeightSetStore

    if not (data_folder() / FILE_NAME).exists():
        return []
    return WeightSetStore(Database(data_folder())).weights(game)


def print_json(fields: Mapping[str, Any]) -> None:
    click.echo(json.dumps(fields))


def progress_console() -> Console:
    """For progress, which goes to stderr and shows only in a terminal."""
    return Console(stderr=True, markup=False, highlight=False)
