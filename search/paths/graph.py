"""A graph typed as lines: `A B cost` both ways, `A > B cost` one way, and `A h` for a heuristic."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from search.errors import InputError, InvalidTextError, quoted, suggestion
from search.evaluation.numbers import read_number
from search.paths.best_first import best_first

MAX_LENGTH = 1_000_000
MAX_COST = 10**12


class Edge(NamedTuple):
    source: str
    target: str
    cost: Decimal
    is_one_way: bool


@dataclass
class Graph:
    start: str = ""
    goal: str = ""
    edges: list[Edge] = field(default_factory=list)
    guesses: dict[str, Decimal] = field(default_factory=dict)
    exits: dict[str, list[tuple[str, Decimal]]] = field(default_factory=dict)

    def add(self, edge: Edge) -> None:
        self.edges.append(edge)
        self.exits.setdefault(edge.source, []).append((edge.target, edge.cost))
        self.exits.setdefault(edge.target, []).extend(
            [] if edge.is_one_way else [(edge.source, edge.cost)]
        )

    def is_goal(self, state: str) -> bool:
        return state == self.goal

    def successors(self, state: str) -> Iterable[tuple[str, Decimal]]:
        return self.exits[state]

    def heuristic(self, state: str) -> Decimal:
        return self.guesses.get(state, Decimal(0))

    def overestimates(self) -> list[tuple[str, Decimal, Decimal]]:
        """Each node whose heuristic is above its true cost to the goal, with both numbers."""
        backward = Graph(start=self.goal)
        for edge in self.edges:
            backward.add(edge._replace(source=edge.target, target=edge.source))
        costs = {step.node.state: step.node.g for step in best_first(backward)}
        return [
            (name, guess, costs[name])
            for name, guess in self.guesses.items()
            if guess > costs.get(name, guess)
        ]


def read_graph(text: str, start: str, goal: str) -> Graph:
    if len(text) > MAX_LENGTH:
        raise InvalidTextError(f"A graph may be at most {MAX_LENGTH:,} characters long.")
    rows = [
        (number, *_fields(line))
        for number, line in enumerate(text.removeprefix("\ufeff").splitlines(), 1)
    ]
    rows = [row for row in rows if row[1]]
    names = {
        name
        for _, fields, _ in rows
        if len(fields) == 3 and _is_number(fields[2])
        for name in fields[:2]
    }
    # A line at the top that has nothing to do with any edge is a title or a header.
    belongs = (len(fields) <= 3 and (arrow or names & set(fields[:2])) for _, fields, arrow in rows)
    rows = rows[next((index for index, it in enumerate(belongs) if it), 0) :]

    graph = Graph()
    spellings: dict[str, str] = {}
    for number, fields, is_one_way in rows:
        try:
            for name in fields[:-1]:
                if spellings.setdefault(name.casefold(), name) != name:
                    raise InputError(
                        f"{quoted(name)} and {quoted(spellings[name.casefold()])} "
                        "may or may not be one node; spell them alike"
                    )
            _add_line(graph, fields, is_one_way, names)
        except InputError as error:
            raise InvalidTextError(f"Line {number}: {error}.") from None
    if not graph.edges:
        raise InvalidTextError("The graph has no edge. Write one like A B 3.")
    for role, name in (("start", start), ("goal", goal)):
        if name.strip().casefold() not in spellings:
            raise InvalidTextError(
                f"The {role}, {quoted(name)}, is not a node. "
                f"{suggestion(name, list(graph.exits)[:30])}"
            )
    graph.start, graph.goal = (
        spellings[start.strip().casefold()],
        spellings[goal.strip().casefold()],
    )
    return graph


def _fields(line: str) -> tuple[list[str], bool]:
    line, arrows = re.subn(r"-?>|→", "\0", line.partition("#")[0].replace('"', "").strip())
    is_decimal_comma = line.count(",") == 1 and re.search(r"[\s;]-?[0-9]+,[0-9]+[\s;]*$", line)
    marks = ";\t|" + ("" if is_decimal_comma else ",")
    # With a separator of its own, a line may have names with spaces in them.
    has_marks = any(mark in line.strip(marks) for mark in marks)
    fields = re.split(f"[\0{marks}]" if has_marks else f"[\0{marks}\\s]", line)
    return [it.strip() for it in fields if it.strip()], arrows > 0


def _is_number(text: str) -> bool:
    return bool(re.match(r"[-−+]?\.?[0-9]", text))


def _add_line(graph: Graph, fields: list[str], is_one_way: bool, names: set[str]) -> None:
    if len(fields) not in ((3,) if is_one_way else (2, 3)):
        raise InputError("write A B cost, A > B cost, or A h")
    what = "the cost" if len(fields) == 3 else f"the heuristic of {quoted(fields[0])}"
    try:
        number = read_number(fields[-1])
        if not 0 <= number <= MAX_COST:
            raise InputError(f"must be from 0 to {MAX_COST:,}")
    except InputError as error:
        raise InputError(f"{what} {error}") from None
    if len(fields) == 3:
        graph.add(Edge(fields[0], fields[1], number, is_one_way))
    elif fields[0] not in names:
        raise InputError(f"{quoted(fields[0])} has a heuristic but no edge")
    elif graph.guesses.setdefault(fields[0], number) != number:
        raise InputError(f"{what} is given twice")
