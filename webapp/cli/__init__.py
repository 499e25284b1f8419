"""The `plyglass` command. Bad input ends it with status 2 and one line on stderr."""

import io
import pkgutil
import sys
from collections.abc import Sequence
from importlib import import_module

import click

from search import InputError
from webapp.errors import StorageError


def _commands() -> list[click.Command]:
    modules = (import_module(it.name) for it in pkgutil.iter_modules(__path__, f"{__name__}."))
    named = (it for module in modules for it in vars(module).values())
    return [it for it in named if isinstance(it, click.Command)]


@click.group(commands=_commands(), context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="plyglass")
def plyglass() -> None:
    """Play against game-tree search and watch it reason. With no command, this is `serve`."""


def main(arguments: Sequence[str] | None = None) -> None:
    given = list(sys.argv[1:] if arguments is None else arguments)
    if not given or (given[0].startswith("-") and given[0] not in ("-h", "--help", "--version")):
        given.insert(0, "serve")
    # Output that is redirected to a file is UTF-8, whatever the system's own encoding.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        plyglass.main(given, "plyglass", standalone_mode=False)
    except click.ClickException as error:
        _fail(error.format_message(), 2)
    except InputError as error:
        _fail(str(error), 2)
    except StorageError as error:
        _fail(str(error), 1)
    except click.Abort:
        sys.exit(130)


def _fail(message: str, status: int) -> None:
    click.echo(f"plyglass: {' '.join(message.split())}", err=True)
    sys.exit(status)
