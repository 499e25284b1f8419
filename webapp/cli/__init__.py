"""The `plyglass` command. Bad input ends it with status 2 and one line on stderr."""

import io
import pkgutil
import sys
from collections.abc import Sequence
from importlib import import_module

import click

from search import InputError
from webapp.errors import StorageError

HELP = ["-h", "--help"]


def _commands() -> list[click.Command]:
    modules = (import_module(it.name) for it in pkgutil.iter_modules(__path__, f"{__name__}."))
    named = (it for module in modules for it in vars(module).values())
    return [it for it in named if isinstance(it, click.Command)]


class _ServingByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in (*HELP, "--version")):
            args = ["serve", *args]
        return super().parse_args(ctx, args)


@click.group(
    cls=_ServingByDefault, commands=_commands(), context_settings={"help_option_names": HELP}
)
@click.version_option(package_name="plyglass")
def plyglass() -> None:
    """Play against game-tree search and watch it reason. With no command, this is `serve`."""


def main(arguments: Sequence[str] | None = None) -> None:
    """With no `arguments`, click reads the command line, and on Windows expands its wildcards."""
    # Output that is redirected to a file is UTF-8, whatever the system's own encoding.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        plyglass.main(arguments, "plyglass", standalone_mode=False)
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
