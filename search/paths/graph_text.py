"""Reads a graph: `A B cost` both ways, `A > B cost` one way, and `A h` for a heuristic."""

import re
from collections import Counter
from decimal import Decimal

from search.core.errors import InputError, InvalidTextError, quoted, suggestion
from search.files.text import Notes
from search.notation.numbers import read_number
from search.paths.graph import Edge, Graph
from search.paths.graph_lines import (
    BACKWARD,
    FORWARD,
    LINK,
    NUMBER,
    GraphLine,
    composed,
    is_edge,
    node_names,
    read_lines,
)
from search.process.pacing import paced

MAX_LENGTH = 1_000_000
MAX_COST = 10**12

_DECIMAL_COMMA = re.compile(r"[-−+]?[0-9]+,[0-9]+")


def read_graph(text: str, start: str, goal: str) -> Graph:
    if len(text) > MAX_LENGTH:
        raise InvalidTextError(f"A graph may be at most {MAX_LENGTH:,} characters long.")
    notes = Notes()
    lines = read_lines(text, notes)
    names = node_names(lines)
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
        if line.has_empty_cost and NUMBER.fullmatch(line.fields[0]):
            fate = "was read as a heuristic, like any row with no cost"
            notes.add_once(line.row.number, line.row.text.strip(), fate)
        if line.extras:
            fate = "is in no column that a graph uses, so all such cells were skipped"
            notes.add_once(line.row.number, ", ".join(line.extras), fate)
    if not graph.edges:
        raise InvalidTextError("The graph has no edge. Write one like A B 3.")
    _note_lone_edges(lines[first:], notes)
    start, goal = composed(start), composed(goal)
    for role, name in (("start", start), ("goal", goal)):
        if name.strip().casefold() not in spellings:
            raise InvalidTextError(
                f"The {role}, {quoted(name)}, is not a node. "
                f"{suggestion(name, list(graph.exits)[:30])}"
            )
    graph.start, graph.goal = (spellings[it.strip().casefold()] for it in (start, goal))
    graph.notes = notes.take()
    return graph


def _note_lone_edges(lines: list[GraphLine], notes: Notes) -> None:
    """A title such as `Homework week 3` has the form of an edge."""
    edges = [it for it in lines if is_edge(it.fields)]
    degrees = Counter(name for it in edges for name in it.fields[:2])
    for line in edges:
        if len(edges) > 1 and degrees[line.fields[0]] == degrees[line.fields[1]] == 1:
            fate = "was read as an edge, but is connected to nothing else"
            notes.add(line.row.number, line.row.text.strip(), fate)


def _could_be_data(line: GraphLine, names: set[str], name_words: set[str]) -> bool:
    """Whether a line may be an edge or a heuristic, even a faulty one. Only others are titles."""
    fields = line.fields
    words = " ".join(fields).split()
    has_cost = any(map(NUMBER.match, words[2:]))
    return bool(
        FORWARD.fullmatch(line.link)
        or (len(fields) <= 3 and names.intersection(fields[:2]))
        or (has_cost and names.intersection(fields))
        or (has_cost and NUMBER.fullmatch(words[-1]) and name_words & {*words[:2], words[-2]})
    )


def _check_names(names: list[str], spellings: dict[str, str]) -> None:
    for name in names:
        if LINK.fullmatch(name) or name in ("=", ":"):
            raise InputError(f"{quoted(name)} is out of place; write A B cost, A > B cost, or A h")
        if spellings.setdefault(name.casefold(), name) != name:
            raise InputError(
                f"{quoted(name)} and {quoted(spellings[name.casefold()])} "
                "may or may not be one node; spell them alike"
            )


def _add_line(graph: Graph, line: GraphLine, names: set[str], has_decimal_commas: bool) -> None:
    *nodes, last = line.fields
    is_pair = len(nodes) == 1 and not NUMBER.match(last)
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
    number = _read_cost(what, last, has_decimal_commas)
    if BACKWARD.fullmatch(line.link):
        graph.add(Edge(nodes[1], nodes[0], number, True))
    elif len(nodes) == 2:
        graph.add(Edge(nodes[0], nodes[1], number, bool(FORWARD.fullmatch(line.link))))
    elif line.has_empty_cost and last in names:
        raise InputError(f"the cost is missing. If {last} is a heuristic, put it last")
    elif nodes[0] not in names:
        raise InputError(f"{quoted(nodes[0])} has a heuristic but no edge")
    elif graph.guesses.setdefault(nodes[0], number) != number:
        raise InputError(f"{what} is given twice")


def _read_cost(what: str, text: str, has_decimal_commas: bool) -> Decimal:
    try:
        number = read_number(text, has_decimal_commas)
        if not 0 <= number <= MAX_COST:
            raise InputError(f"must be from 0 to {MAX_COST:,}")
    except InputError as error:
        raise InputError(f"{what} {error}") from None
    return number
