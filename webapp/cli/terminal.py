"""Printing text that came from a user's file."""

import re
import sys
from collections.abc import Iterable

import click

from search.usercode.folders import left_out

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def echo_text(text: str, err: bool = False) -> None:
    """A terminal is shown control characters, which it would obey. A file gets them unchanged."""
    if (sys.stderr if err else sys.stdout).isatty():
        text = _CONTROLS.sub(lambda it: f"\\x{ord(it[0]):02x}", text)
    click.echo(text, nl=False, err=err, color=True)


def echo_left_out(folders: Iterable[str]) -> None:
    for folder in folders:
        echo_text("".join(f"{it}\n" for it in left_out(folder)), err=True)
