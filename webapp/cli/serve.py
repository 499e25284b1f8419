"""`plyglass serve` and `plyglass backup`."""

from pathlib import Path
from typing import Any

import click

from webapp.cli.options import FILE_TO_WRITE, cluster_option, code_option
from webapp.config import DEFAULT_HOST, DEFAULT_PORT, Config, data_folder, read_public_url
from webapp.limits import Limits


@click.command()
@click.option(
    "--host",
    default=DEFAULT_HOST,
    show_default=True,
    help="The address to listen on. 0.0.0.0 serves the local network.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    help=f"The port. By default {DEFAULT_PORT} or, if that is taken, any free one.",
)
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
@code_option("Offer a Python file of your own, or each one in a folder.")
@click.option(
    "--share-checks",
    "shares_checks",
    is_flag=True,
    help="On a shared server, let every visitor see whether each file passes check.",
)
@cluster_option
@click.option("--public-url", metavar="URL", help="The address at which others reach the server.")
@click.option("--limit", multiple=True, metavar="NAME=VALUE", help="Change a limit on visitors.")
def serve(
    port: int | None, no_browser: bool, public_url: str | None, limit: tuple[str, ...], **given: Any
) -> None:
    """Start the web app."""
    from webapp import server  # The other commands start sooner without the web stack.

    if not given["host"].strip():
        raise click.BadParameter("it is empty.", param_hint="--host")
    origin = "" if public_url is None else read_public_url(public_url)
    config = Config(public_url=origin, shared_limits=Limits.read(limit), **given)
    if limit and not config.is_shared:
        raise click.UsageError("--limit is for visitors, so it needs --host or --public-url.")
    server.serve(config, port, not no_browser, click.echo)


@click.command()
@click.argument("file", type=FILE_TO_WRITE)
def backup(file: Path) -> None:
    """Copy the database to FILE, which must be new. The server may be running."""
    from webapp.storage.backup import back_up

    back_up(data_folder(), file)
    click.echo(f"Copied the database in {data_folder()} to {file}")
