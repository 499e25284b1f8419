"""Reads a graph: `A B cost` both ways, `A > B cost` one way, and `A h` for a heuristic.

Each line is first cut into its names and its number. What it means may depend on the other lines.
"""

import csv
import re
import unicodedata
from collections import Counter
from typing import NamedTuple

from search.core.errors import InputError, InvalidTextError, quoted, suggestion
from search.files.text import Notes, Row, rows
from search.notation.numbers import read_number
from search.paths.graph import Edge, Graph
from search.process.pacing import paced

MAX_LENGTH = 1_000_000
MAX_COST = 10**12
MAX_LINE_LENGTH = 1000

# A # is part of a name in quotes, or in a cell such as `Room #1,` where no line could end.
_BEFORE_COMMENT = re.compile(r'(?:"[^"]*"|[^\W\d] ?#(?=\w*[,;|\t])|[^#])*+')
_FORWARD, _BACKWARD = re.compile(r"[-–—=]{0,9}>|[→⇒⟶]"), re.compile(r"<[-–—=]{0,9}|[←⇐⟵]")
_LINK = re.compile(
    rf"(<[-–—=]*>|[↔⇔]|{_FORWARD.pattern}|{_BACKWARD.pattern}|[-–—]{{2,}}|(?<!\S)[-–—](?!\S))"
)
_DASHED_PAIR = re.compile(r"([^-–—\s]+)[-–—]([^-–—\s]+)")
_H = re.compile(r"h|heuristic", re.IGNORECASE)
_EQUALS = re.compile(r"(?<![\s=:])\s*[=:]\s*(?=[-−+]?[0-9.,]+$)")
_HEURISTIC_OF = re.compile(r"[hH]\((.+)\)")
_NUMBER = re.compile(r"[-−+]?[.,]?[0-9][0-9.,]*(?:e[-+]?[0-9]+)?", re.IGNORECASE)
_DECIMAL_COMMA = re.compile(r"[-−+]?[0-9]+,[0-9]+")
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


def read_graph(text: str, start: str, goal: str) -> Graph:
    if len(text) > MAX_LENGTH:
        raise InvalidTextError(f"A graph may be at most {MAX_LENGTH:,} characters long.")
    notes = Notes()
    lines = _with_dashed_edges(_with_named_heuristics(_lines(text, notes)), notes)
    names = _node_names(lines)
    name_words = {word for name in (*names, start, goal) for word in name.split()}
    first = next((n for n, it in enumerate(lines) if _could_be_data(it, names, name_words)), 0)
    for line in lines[:first]:
        notes.add(line.row.number, line.row.text.strip(), "was skipped as a title")
    has_decimal_commas = any(_DECIMAL_COMMA.fullmatch(it.fields[-1]) for it in lines[first:])

    graph = Graph()
    spellings: dict[str, str] = {}
    for line in paced(lines[first:]):
        try:
            _check_names(line.fields[:-1], spellings)
            _add_line(graph, line, names, has_decimal_commas)
        except InputError as error:
            raise InvalidTextError(f"Line {line.row.number}: {error}.") from None
        if line.has_empty_cost and _NUMBER.fullmatch(line.fields[0]):
            fate = "was read as a heuristic, like any row with no cost"
            notes.add_once(line.row.number, line.row.text.strip(), fate)
        if line.extras:
            fate = "is in no column that a graph uses, so all such cells were skipped"
            notes.add_once(line.row.number, ", ".join(line.extras), fate)
    if not graph.edges:
        raise InvalidTextError("The graph has no edge. Write one like A B 3.")
    _note_lone_edges(lines[first:], notes)
    start, goal = _composed(start), _composed(goal)
    for role, name in (("start", start), ("goal", goal)):
        if name.strip().casefold() not in spellings:
            hint = suggestion(name, list(graph.exits)[:30])
            raise InvalidTextError(f"The {role}, {quoted(name)}, is not a node. {hint}")
    graph.start, graph.goal = (spellings[it.strip().casefold()] for it in (start, goal))
    graph.notes = notes.take()
    return graph


def _lines(text: str, notes: Notes) -> list[GraphLine]:
    """A header that names the three columns lets them come in any order, and among others."""
    lines: list[GraphLine] = []
    columns: list[int] = []
    width = 0
    for row in rows(text.replace("\ufeff", "")):
        bare = _BEFORE_COMMENT.findall(row.text)[0].strip(" \x1a")
        if len(bare) > MAX_LINE_LENGTH:
            limit = f"{MAX_LINE_LENGTH:,} characters"
            raise InvalidTextError(f"Line {row.number} is over {limit} long.")
        cells, is_table = _cells(_composed(bare))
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
            if cells[2:] == [""] and _NUMBER.fullmatch(cells[0]):
                raise InvalidTextError(
                    f"Line {row.number}: the cost is missing. A heuristic goes in its column."
                )
        elif is_table and _is_edge(cells[:3]) and not any(map(_NUMBER.match, cells[3:])):
            cells, extras = cells[:3], list(filter(None, cells[3:]))
        has_sign = bool(_EQUALS.search(bare.rstrip(',;|" \t')))
        has_empty_cost = is_table and len(cells) > 2 and not any(cells[2:])
        lines.append(GraphLine(row, *_fields(cells), extras, has_sign, has_empty_cost))
    return lines


def _node_names(lines: list[GraphLine]) -> set[str]:
    return {name for it in lines if _is_edge(it.fields) for name in it.fields[:2]}


def _with_named_heuristics(lines: list[GraphLine]) -> list[GraphLine]:
    """`A h=3` is a heuristic, unless the edges have such a sign too and one has a node `h`."""

    def is_named(line: GraphLine) -> bool:
        is_bare_edge = _is_edge(line.fields) and not line.link
        return is_bare_edge and line.has_sign and bool(_H.fullmatch(line.fields[1]))

    edges = [it for it in lines if _is_edge(it.fields) and not is_named(it)]
    if not any(it.has_sign and not it.link for it in edges):
        return [it._replace(fields=it.fields[::2]) if is_named(it) else it for it in lines]
    names = _node_names(edges)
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
    names = _node_names(lines)
    for index, line in enumerate(lines):
        name, number = line.fields[0], line.fields[-1]
        pair = len(line.fields) == 2 and name not in names and _DASHED_PAIR.fullmatch(name)
        if pair and _NUMBER.fullmatch(number):
            notes.add_once(line.row.number, name, "was read as two nodes, like any such pair")
            lines[index] = line._replace(fields=[*pair.groups(), number])
    return lines


def _composed(line: str) -> str:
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
    is_header = all(found) and not any(map(_NUMBER.fullmatch, words))
    return [it[0] for it in found] if is_header else []


def _fields(cells: list[str]) -> tuple[list[str], str]:
    """The names and the number, without the `=` or `:` before it; and any link between names."""
    parts = [it.strip() for cell in cells for it in _LINK.split(cell) if it.strip()]
    link = parts.pop(1) if len(parts) > 2 and _LINK.fullmatch(parts[1]) else ""
    *names, last = parts or [""]
    *named, last = _EQUALS.split(last, maxsplit=1)
    names = [it.removesuffix(":") or it for it in names + named]
    if names and (name := names.pop().rstrip("=:")):
        names.append(name)
    if len(names) == 1 and (function := _HEURISTIC_OF.fullmatch(names[0])):
        names = [function[1]]
    return [*names, last], link


def _is_edge(fields: list[str]) -> bool:
    return len(fields) == 3 and bool(_NUMBER.fullmatch(fields[2]))


def _note_lone_edges(lines: list[GraphLine], notes: Notes) -> None:
    """A title such as `Homework week 3` has the form of an edge."""
    edges = [it for it in lines if _is_edge(it.fields)]
    degrees = Counter(name for it in edges for name in it.fields[:2])
    for line in edges:
        if len(edges) > 1 and degrees[line.fields[0]] == degrees[line.fields[1]] == 1:
            fate = "was read as an edge, but is connected to nothing else"
            notes.add(line.row.number, line.row.text.strip(), fate)


def _could_be_data(line: GraphLine, names: set[str], name_words: set[str]) -> bool:
    """Whether a line may be an edge or a heuristic, even a faulty one. Only others are titles."""
    fields = line.fields
    words = " ".join(fields).split()
    has_cost = any(map(_NUMBER.match, words[2:]))
    return bool(
        _FORWARD.fullmatch(line.link)
        or (len(fields) <= 3 and names.intersection(fields[:2]))
        or (has_cost and names.intersection(fields))
        or (has_cost and _NUMBER.fullmatch(words[-1]) and name_words & {*words[:2], words[-2]})
    )


def _check_names(names: list[str], spellings: dict[str, str]) -> None:
    for name in names:
        if _LINK.fullmatch(name) or name in ("=", ":"):
            raise InputError(f"{quoted(name)} is out of place; write A B cost, A > B cost, or A h")
        if spellings.setdefault(name.casefold(), name) != name:
            both = f"{quoted(name)} and {quoted(spellings[name.casefold()])}"
            raise InputError(f"{both} may or may not be one node; spell them alike")


def _add_line(graph: Graph, line: GraphLine, names: set[str], has_decimal_commas: bool) -> None:
    *nodes, last = line.fields
    is_pair = len(nodes) == 1 and not _NUMBER.match(last)
    if is_pair and (line.link or line.has_empty_cost or last in names):
        raise InputError("the cost is missing")
    if len(nodes) not in ((2,) if line.link else (1, 2)):
        raise InputError(
            f"write A B cost, A > B cost, or A h, not {quoted(line.row.text.strip())}."
            " A name with spaces needs quotes, and a title needs # before it"
        )
    what = "the cost" if len(nodes) == 2 else f"the heuristic of {quoted(nodes[0])}"
    if is_pair:
        what = f"the cost is missing, or else {what}"
    try:
        number = read_number(last, has_decimal_commas)
    except InputError as error:
        raise InputError(f"{what} {error}") from None
    if not 0 <= number <= MAX_COST:
        raise InputError(f"{what} must be from 0 to {MAX_COST:,}")
    if _BACKWARD.fullmatch(line.link):
        graph.add(Edge(nodes[1], nodes[0], number, True))
    elif len(nodes) == 2:
        graph.add(Edge(nodes[0], nodes[1], number, bool(_FORWARD.fullmatch(line.link))))
    elif line.has_empty_cost and last in names:
        raise InputError(f"the cost is missing. If {last} is a heuristic, put it last")
    elif nodes[0] not in names:
        raise InputError(f"{quoted(nodes[0])} has a heuristic but no edge")
    elif graph.guesses.setdefault(nodes[0], number) != number:
        raise InputError(f"{what} is given twice")
