"""Printing text that came from a user's file."""

import re
import sys

import click

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def echo_text(text: str, err: bool = False) -> None:
    """A terminal is shown control characters, which it would obey. A file gets them unchanged."""
    if (sys.stderr if err else sys.stdout).isatty():
        text = _CONTROLS.sub(lambda it: f"\\x{ord(it[0]):02x}", text)
    click.echo(text, nl=False, err=err, color=True)
