"""Checks files, each in a process of its own, so that a broken one costs only itself."""

import difflib
import threading
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from search.core.catalog import with_catalog
from search.core.errors import InputError
from search.engine.board import Board
from search.process.child import Child, StartError
from search.process.errors import CodeError, legible
from search.process.process import CAN_FORK
from search.process.waiting import result_of
from search.usercode.isolation import borrowed_child, new_child
from search.usercode.limits import SECONDS_FOR_A_TRIAL
from search.usercode.loading import Contents, contents_in
from search.usercode.marking.comparing import FUNCTIONS
from search.usercode.marking.run_cases import (
    Case,
    Finding,
    prepare,
    prepare_for_every_style,
    run_cases,
)
from search.usercode.marking.table_trials import Plan

SECONDS_TO_PREPARE = 120.0
LARGE_CLASS = 50
"""From this many files, it pays to work out beforehand what only a few of them will need."""
LIKENESS_OF_A_BUG = 0.85
"""`alpha_beta` and `minmax` are this near to the right names, and `minimax_value` is not."""

GivesUp = Callable[[], bool]


def check_files(
    start: Board, files: Sequence[Path], workers: int
) -> Generator[Finding, None, None]:
    """The findings for the game that begins at `start`, in the order of the files."""
    is_over = threading.Event()
    with borrowed_child(prepare, start.game.name) as template, ThreadPoolExecutor(workers) as pool:
        is_shared = CAN_FORK or len(files) > 1  # The trials are then found once for all.
        plans = _prepare(template, start, None, is_over.is_set) if is_shared else None
        if not CAN_FORK:
            template.end()
        elif len(files) >= LARGE_CLASS:
            template.call(prepare_for_every_style, start, **_patience(start, is_over.is_set))
        check = with_catalog(partial(_check_file, template, start, plans, is_over.is_set))
        jobs = [pool.submit(check, it) for it in files]
        try:
            for job in jobs:
                yield from result_of(job)
        finally:
            is_over.set()
            pool.shutdown(cancel_futures=True)


def _prepare(child: Child, start: Board, plans: list[Plan] | None, gives_up: GivesUp) -> list[Plan]:
    return child.call(prepare, start, plans, **_patience(start, gives_up))


def _patience(start: Board, gives_up: GivesUp) -> dict[str, Any]:
    return {"seconds": SECONDS_TO_PREPARE, "gives_up": gives_up, "blame": start.game.file}


def _check_file(
    template: Child, start: Board, plans: list[Plan] | None, gives_up: GivesUp, file: Path
) -> list[Finding]:
    with new_child(template) as child:
        plans = _prepare(child, start, plans, gives_up)
        try:
            contents = contents_in(child, file, gives_up)
        except CodeError as error:
            return [Finding(file, None, False, str(error))]
        findings, missing = [], []
        for name in FUNCTIONS:
            if name in contents.names:
                findings.append(_check_function(child, start, plans, file, name, gives_up))
            elif other := _misspelled(name, contents):
                problem = f"{name} was not found, but there is {other}. Rename it to {name}."
                findings.append(Finding(file, name, False, problem))
            else:
                missing.append(name)
    if not findings:
        problem = f"{legible(file.name)} defines neither minimax nor alphabeta."
        return [Finding(file, None, False, problem)]
    remark = "".join(f" The file has no {it}." for it in missing)
    return [replace(it, verdict=it.verdict + remark) if it.passed else it for it in findings]


def _misspelled(name: str, contents: Contents) -> str | None:
    public = {it.lower().replace("_", ""): it for it in contents.callables if it[:1] != "_"}
    nearest = difflib.get_close_matches(name, public, 1, LIKENESS_OF_A_BUG)
    return public[nearest[0]] if nearest else None


def _check_function(
    child: Child, start: Board, plans: list[Plan], file: Path, name: str, gives_up: GivesUp
) -> Finding:
    case = None
    try:
        _prepare(child, start, plans, gives_up)  # The function before may have ended its process.
        limits = {"seconds": SECONDS_FOR_A_TRIAL, "gives_up": gives_up, "blame": file}
        for news in child.stream(run_cases, start, file, name, **limits):
            case = news if isinstance(news, Case) else case
    except StartError:
        raise
    except InputError as error:
        message = f"At depth {case.depth}, {error}" if case else str(error)
        return Finding(file, name, False, message, case)
    assert isinstance(news, Finding)
    return news
