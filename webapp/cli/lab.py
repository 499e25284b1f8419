"""`plyglass tree` and `plyglass path`."""

import sys
from pathlib import Path

import click

from search import InputError
from search.files.text import read_text
from search.lab.textbook import Conventions, leaves_of, number_text, search_tree
from search.lab.trace import Trace
from search.lab.tree_text import read_tree
from search.paths import STRATEGIES
from search.paths.graph import Graph
from search.paths.graph_text import read_graph
from search.paths.problem import Step
from search.paths.puzzle import HEURISTICS, Puzzle
from search.paths.report import plain, report
from webapp.cli.options import json_option
from webapp.cli.terminal import echo_text, print_json

STEPS_SHOWN = 60
PUZZLE = "8-puzzle"


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("text", metavar="TREE")
@click.option("--strict", is_flag=True, help="Cut only when alpha > beta.")
@click.option("--min-first", is_flag=True, help="MIN moves at the root.")
@click.option("--fail-hard", is_flag=True, help="Keep each value within its window.")
@json_option
def tree(text: str, strict: bool, min_first: bool, fail_hard: bool, as_json: bool) -> None:
    """Run alpha-beta on nested lists such as "[[3,5],[2,9]]". A TREE of - is read from stdin."""
    if text == "-":
        text = read_text(sys.stdin.buffer)
    trace = search_tree(read_tree(text), Conventions(not min_first, strict, fail_hard))
    leaves = list(enumerate(leaves_of(trace), 1))
    evaluated, pruned = (
        [n for n, it in leaves if it.is_pruned == wanted] for wanted in (False, True)
    )
    cut_off = [name for place, name in trace.names.items() if trace.visits[place].is_pruned]
    if as_json:
        fields = {"value": trace.visits[0].value, "evaluated": evaluated, "pruned": pruned}
        print_json(fields | ({"pruned_names": cut_off} if trace.names else {}))
        return
    _draw(trace, {id(visit): number for number, visit in leaves})
    click.echo(
        f"\nValue {number_text(trace.visits[0].value)}. "
        f"Evaluated {len(evaluated)} of {len(leaves)} leaves."
    )
    click.echo(f"Pruned leaves: {', '.join(map(str, pruned)) or 'none'}")
    if cut_off:
        echo_text(f"Pruned, by name: {', '.join(cut_off)}\n")


def _draw(trace: Trace, leaf_numbers: dict[int, int]) -> None:
    for place, visit in enumerate(trace.visits):
        leaf = leaf_numbers.get(id(visit))
        player = "MAX" if (visit.ply % 2 == 0) == trace.max_first else "MIN"
        window = f"given α {number_text(visit.alpha)}, β {number_text(visit.beta)}"
        if leaf:
            text = f"leaf {leaf}: {number_text(visit.value)}"
        elif visit.is_pruned:
            text = player
        else:
            text = f"{player} {visit.bound or '='} {number_text(visit.value)}  ({window})"
        note = "  pruned" if visit.is_pruned else "  causes a cut" if visit.causes_cut else ""
        name = f"{trace.names[place]}  " if place in trace.names else ""
        echo_text("  " * visit.ply + name + text + note + "\n")


@click.command()
@click.argument("file")
@click.argument("start")
@click.argument("goal")
@click.option(
    "--strategy", type=click.Choice(list(STRATEGIES), False), default="a", show_default=True
)
@click.option("--heuristic", type=click.Choice(HEURISTICS, False), help=f"For the {PUZZLE}.")
@json_option
def path(
    file: str, start: str, goal: str, strategy: str, heuristic: str | None, as_json: bool
) -> None:
    """Find a path in the graph in FILE, or solve the puzzle if FILE is 8-puzzle.

    A line is "A B cost" for a two-way edge, "A > B cost" for one way, or "A h" for a heuristic.
    """
    found = report(_problem(file, start, goal, heuristic), strategy, STEPS_SHOWN)
    result = found.result
    if as_json:
        cost = plain(result.cost) if result.goal else None
        fields = {"path": result.path, "cost": cost, "expanded": result.expanded}
        print_json(fields | {"verdict": found.verdict, "warnings": found.warnings})
        return
    lines = [_step_text(step) for step in result.first_steps]
    lines += ["…"] if len(result.expanded) >= STEPS_SHOWN else []
    lines += ["", found.verdict, " → ".join(result.path or []), *found.warnings]
    echo_text("\n".join(lines).strip() + "\n")


def _problem(file: str, start: str, goal: str, heuristic: str | None) -> Graph | Puzzle:
    if file.lower() == PUZZLE and not Path(file).exists():
        return Puzzle(start, goal, heuristic or HEURISTICS[0])
    if heuristic:
        raise InputError(f"--heuristic is for the {PUZZLE}; a graph has its own, in its file.")
    with click.File("rb").convert(file, None, None) as stream:
        return read_graph(read_text(stream), start, goal)  # type: ignore[arg-type]


def _step_text(step: Step) -> str:
    node = step.node
    news = ", ".join(
        f"{fate} {it.state} (G {plain(it.g)})" for it, fate in step.children if fate != "ignored"
    )
    figures = f"G {plain(node.g)}  H {plain(node.h)}  F {plain(node.g + node.h)}"
    return f"{node.state}  {figures}  {'the goal' if step.is_goal else news}".rstrip()
