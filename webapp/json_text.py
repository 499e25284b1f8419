"""Writes JSON, parts of which may have been written already."""

import secrets
from itertools import chain

from pydantic_core import to_json

_MARK = secrets.token_hex(16)
"""Stands in for a fragment. It is never sent, so no visitor's text can imitate it."""


class Fragment:
    """A large value as its text. As objects, it would slow every collection of garbage."""

    def __init__(self, value: object) -> None:
        self.text = json_text(value)


def json_text(value: object) -> bytes:
    """Pydantic writes it in under half the time that the standard library takes."""
    fragments = []

    def mark(fragment: Fragment) -> str:
        fragments.append(fragment.text)
        return _MARK

    between = to_json(value, fallback=mark).split(f'"{_MARK}"'.encode())
    return b"".join(chain(*zip(between, [*fragments, b""], strict=True)))
