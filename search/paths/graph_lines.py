"""Cuts the text of a graph into lines, and each line into its names and its number."""

import csv
import re
import unicodedata
from typing import NamedTuple

from search.core.errors import InvalidTextError, quoted
from search.files.text import Notes, Row, rows

MAX_LINE_LENGTH = 1000

# A # is part of a name in quotes, or in a cell such as `Room #1,` where no line could end.
_BEFORE_COMMENT = re.compile(r'(?:"[^"]*"|[^\W\d] ?#(?=\w*[,;|\t])|[^#])*+')
FORWARD, BACKWARD = re.compile(r"[-–—=]{0,9}>|[→⇒⟶]"), re.compile(r"<[-–—=]{0,9}|[←⇐⟵]")
LINK = re.compile(
    rf"(<[-–—=]*>|[↔⇔]|{FORWARD.pattern}|{BACKWARD.pattern}|[-–—]{{2,}}|(?<!\S)[-–—](?!\S))"
)
_DASHED_PAIR = re.compile(r"([^-–—\s]+)[-–—]([^-–—\s]+)")
_H = re.compile(r"h|heuristic", re.IGNORECASE)
_EQUALS = re.compile(r"(?<![\s=:])\s*[=:]\s*(?=[-−+]?[0-9.,]+$)")
_HEURISTIC_OF = re.compile(r"[hH]\((.+)\)")
NUMBER = re.compile(r"[-−+]?[.,]?[0-9][0-9.,]*(?:e[-+]?[0-9]+)?", re.IGNORECASE)
_HEADINGS = (
    ("from", "source", "start", "origin"),
    ("to", "target", "end", "destination"),
    ("cost", "weight", "distance", "length"),
)


class GraphLine(NamedTuple):
    row: Row
    fields: list[str]
    link: str
    """An arrow or dash after the first name."""
    extras: list[str]
    """The cells of a table's other columns."""
    has_sign: bool
    """Whether `=` or `:` stands before the number."""
    has_empty_cost: bool


def read_lines(text: str, notes: Notes) -> list[GraphLine]:
    lines = _lines(text.replace("\ufeff", ""), notes)
    return _with_dashed_edges(_with_named_heuristics(lines), notes)


def _lines(text: str, notes: Notes) -> list[GraphLine]:
    """A header that names the three columns lets them come in any order, and among others."""
    lines: list[GraphLine] = []
    columns: list[int] = []
    width = 0
    for row in rows(text):
        bare = _BEFORE_COMMENT.findall(row.text)[0].strip(" \x1a")
        if len(bare) > MAX_LINE_LENGTH:
            raise InvalidTextError(
                f"Line {row.number} is over {MAX_LINE_LENGTH:,} characters long."
            )
        cells, is_table = _cells(composed(bare))
        if not any(cells):
            continue
        if named := _named_columns(cells):
            columns, width = named, len(cells)
            notes.add(row.number, bare, "was read as the names of the columns")
            continue
        extras = []
        if columns and max(columns) < len(cells) and not any(cells[width:]):
            extras = [it for n, it in enumerate(cells) if it and n not in columns]
            cells = [cells[n] for n in columns] if any(cells[n] for n in columns) else extras
            if cells[2:] == [""] and NUMBER.fullmatch(cells[0]):
                raise InvalidTextError(
                    f"Line {row.number}: the cost is missing. A heuristic goes in its column."
                )
        elif is_table and is_edge(cells[:3]) and not any(map(NUMBER.match, cells[3:])):
            cells, extras = cells[:3], list(filter(None, cells[3:]))
        has_sign = bool(_EQUALS.search(bare.rstrip(',;|" \t')))
        has_empty_cost = is_table and len(cells) > 2 and not any(cells[2:])
        lines.append(GraphLine(row, *_fields(cells), extras, has_sign, has_empty_cost))
    return lines


def node_names(lines: list[GraphLine]) -> set[str]:
    return {name for it in lines if is_edge(it.fields) for name in it.fields[:2]}


def _with_named_heuristics(lines: list[GraphLine]) -> list[GraphLine]:
    """`A h=3` is a heuristic, unless the edges have such a sign too and one has a node `h`."""

    def is_named(line: GraphLine) -> bool:
        is_bare_edge = is_edge(line.fields) and not line.link
        return is_bare_edge and line.has_sign and bool(_H.fullmatch(line.fields[1]))

    edges = [it for it in lines if is_edge(it.fields) and not is_named(it)]
    if not any(it.has_sign and not it.link for it in edges):
        return [it._replace(fields=it.fields[::2]) if is_named(it) else it for it in lines]
    names = node_names(edges)
    for line in filter(is_named, lines):
        name, h, number = line.fields
        if h not in names:
            raise InvalidTextError(
                f"Line {line.row.number}: this could be a heuristic or an edge to {quoted(h)};"
                f" write {quoted(f'{name} {number}')} or {quoted(f'{name} {h} {number}')}."
            )
    return lines


def _with_dashed_edges(lines: list[GraphLine], notes: Notes) -> list[GraphLine]:
    """`A-B 3` is an edge, unless `A-B` is a node."""
    names, found = node_names(lines), []
    for line in lines:
        name, number = line.fields[0], line.fields[-1]
        pair = len(line.fields) == 2 and name not in names and _DASHED_PAIR.fullmatch(name)
        if pair and NUMBER.fullmatch(number):
            notes.add_once(line.row.number, name, "was read as two nodes, like any such pair")
            found.append(line._replace(fields=[*pair.groups(), number]))
        else:
            found.append(line)
    return found


def composed(line: str) -> str:
    """An accent may be saved as a character of its own, and must not make another node."""
    return unicodedata.normalize("NFC", line[:MAX_LINE_LENGTH])


def _cells(line: str) -> tuple[list[str], bool]:
    """With a separator of its own a line is a table's row, and its names may have spaces."""
    inner = re.sub(r'"[^"]*"', "x", line).strip(",;| \t")
    has_decimal_comma = inner.count(",") == 1 and re.search(r"[\s=:]-?[0-9]+,[0-9]+$", inner)
    separator = next((it for it in "\t;|" + ("" if has_decimal_comma else ",") if it in inner), "")
    if not separator:
        line = " ".join(line.strip(",;| \t").split())
        line = line[1:-1] if re.fullmatch(r'"[^"]*"', line) else line
    [cells] = csv.reader([line], delimiter=separator or " ", skipinitialspace=bool(separator))
    return [it.strip(",; \t\xa0") for it in cells], bool(separator)


def _named_columns(cells: list[str]) -> list[int]:
    words = [it.lower() for it in cells]
    found = [[n for n, it in enumerate(words) if it in names] for names in _HEADINGS]
    is_header = all(found) and not any(map(NUMBER.fullmatch, words))
    return [it[0] for it in found] if is_header else []


def _fields(cells: list[str]) -> tuple[list[str], str]:
    """The names and the number, without the `=` or `:` before it; and any link between names."""
    parts = [it.strip() for cell in cells for it in LINK.split(cell) if it.strip()]
    link = parts.pop(1) if len(parts) > 2 and LINK.fullmatch(parts[1]) else ""
    *names, last = parts or [""]
    *named, last = _EQUALS.split(last, maxsplit=1)
    names = [it.removesuffix(":") or it for it in names + named]
    if names and (name := names.pop().rstrip("=:")):
        names.append(name)
    if len(names) == 1 and (function := _HEURISTIC_OF.fullmatch(names[0])):
        names = [function[1]]
    return [*names, last], link


def is_edge(fields: list[str]) -> bool:
    return len(fields) == 3 and bool(NUMBER.fullmatch(fields[2]))
