"""Turns the bytes of a user's file into text."""

from collections.abc import Iterator
from typing import BinaryIO

from charset_normalizer import from_bytes

from search.errors import InputError

MAX_FILE_BYTES = 20_000_000
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark."""
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"The file is larger than the limit of {MAX_FILE_BYTES // 10**6} MB.")
    match = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0).best()
    if match is None:
        raise InputError("The file is not text in UTF-8, UTF-16 or Windows-1252.")
    return str(match)


def text_lines(file: BinaryIO) -> Iterator[str]:
    """A file's lines. A terminal's come one by one, as they are typed."""
    for chunk in file if file.isatty() else [file.read(MAX_FILE_BYTES + 1)]:
        yield from decode(chunk).splitlines()
