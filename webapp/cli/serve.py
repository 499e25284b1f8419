"""`plyglass serve`."""

import click

from webapp.config import DEFAULT_HOST, DEFAULT_PORT, Config


@click.command()
@click.option("--host", default=DEFAULT_HOST, show_default=True, help="The address to listen on.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    help=f"The port. By default {DEFAULT_PORT} or, if that is taken, any free one.",
)
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
@click.option("--scheduler", metavar="ADDRESS", help="Run matches and tuning on this Dask cluster.")
def serve(host: str, port: int | None, no_browser: bool, scheduler: str | None) -> None:
    """Start the web app."""
    from webapp import server  # The other commands start sooner without the web stack.

    if not host.strip():
        raise click.BadParameter("it is empty.", param_hint="--host")
    server.serve(Config(host=host, scheduler=scheduler), port, not no_browser, click.echo)
