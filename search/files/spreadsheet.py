"""Tables for a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence


def csv_text(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(columns)
    writer.writerows([_cell(row[name]) for name in columns] for row in rows)
    return text.getvalue()


def _cell(value: object) -> object:
    """A spreadsheet would run text that begins like a formula, and take `4455` for a number."""
    if isinstance(value, str) and value.lstrip().startswith(tuple("=+-@0123456789")):
        return f"'{value}"
    return value
