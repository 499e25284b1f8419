"""Checks files, each in a process of its own, so that a broken one costs only itself."""

import difflib
import threading
from collections.abc import Generator, Sequence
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
from search.process.threads import result_of
from search.usercode.isolation import borrowed_child, new_child
from search.usercode.limits import SECONDS_FOR_A_TRIAL, SECONDS_TO_PREPARE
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

LARGE_CLASS = 50
"""From this many files, it pays to work out beforehand what only a few of them will need."""
LIKENESS_OF_A_BUG = 0.85
"""`alpha_beta` and `minmax` are this near to the right names, and `minimax_value` is not."""


def check_files(
    start: Board, files: Sequence[Path], workers: int
) -> Generator[Finding, None, None]:
    """The findings for the game that begins at `start`, in the order of the files."""
    checker = _Checker(start)
    with borrowed_child(prepare, start.game.name) as template, ThreadPoolExecutor(workers) as pool:
        if CAN_FORK or len(files) > 1:  # The trials are then found once for all.
            checker.prepare(template)
        if not CAN_FORK:
            template.end()
        elif len(files) >= LARGE_CLASS:
            template.call(prepare_for_every_style, start, **checker.patience)
        check = with_catalog(partial(checker.check_file, template))
        jobs = [pool.submit(check, it) for it in files]
        try:
            for job in jobs:
                yield from result_of(job)
        finally:
            checker.is_over.set()
            pool.shutdown(cancel_futures=True)


class _Checker:
    def __init__(self, start: Board) -> None:
        self._start, self.is_over = start, threading.Event()
        self._plans: list[Plan] | None = None
        self.patience = self._limits(SECONDS_TO_PREPARE, start.game.file)

    def _limits(self, seconds: float, culprit: Path | None) -> dict[str, Any]:
        return {"seconds": seconds, "gives_up": self.is_over.is_set, "blame": culprit}

    def prepare(self, child: Child) -> None:
        self._plans = child.call(prepare, self._start, self._plans, **self.patience)

    def check_file(self, template: Child, file: Path) -> list[Finding]:
        with new_child(template) as child:
            self.prepare(child)
            try:
                contents = contents_in(child, file, self.is_over.is_set)
            except CodeError as error:
                return [Finding(file, None, False, str(error))]
            findings, remark = [], ""
            for name in FUNCTIONS:
                if name in contents.names:
                    findings.append(self._check_function(child, file, name))
                elif other := _misspelled(name, contents):
                    problem = f"{name} was not found, but there is {other}. Rename it to {name}."
                    findings.append(Finding(file, name, False, problem))
                else:
                    remark += f" The file has no {name}."
        if not findings:
            problem = f"{legible(file.name)} defines neither minimax nor alphabeta."
            return [Finding(file, None, False, problem)]
        return [replace(it, verdict=it.verdict + remark) if it.passed else it for it in findings]

    def _check_function(self, child: Child, file: Path, name: str) -> Finding:
        case, limits = None, self._limits(SECONDS_FOR_A_TRIAL, file)
        try:
            self.prepare(child)  # The function before may have ended its process.
            for news in child.stream(run_cases, self._start, file, name, **limits):
                case = news if isinstance(news, Case) else case
        except StartError:
            raise
        except InputError as error:
            message = f"At depth {case.depth}, {error}" if case else str(error)
            return Finding(file, name, False, message, case)
        assert isinstance(news, Finding)
        return news


def _misspelled(name: str, contents: Contents) -> str | None:
    public = {it.lower().replace("_", ""): it for it in contents.callables if it[:1] != "_"}
    nearest = difflib.get_close_matches(name, public, 1, LIKENESS_OF_A_BUG)
    return public[nearest[0]] if nearest else None
