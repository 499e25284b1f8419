"""Checks files, each in a child process, so that a broken one costs only itself."""

import threading
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from search.common.waiting import result_of
from search.engine.board import Board
from search.homework.examining import Case, Finding, examine, prepare
from search.homework.judging import FUNCTIONS
from search.own.child import Child, borrowed_child
from search.own.errors import CodeError
from search.own.loading import contents

SECONDS_FOR_A_TRIAL = 4.0
"""One takes milliseconds."""
SECONDS_TO_PREPARE = 120.0


def check_files(
    start: Board, files: Sequence[Path], workers: int
) -> Generator[Finding, None, None]:
    """The findings for the game that begins at `start`, in the order of the files."""
    is_over = threading.Event()
    with ThreadPoolExecutor(workers) as threads:
        jobs = [threads.submit(_check_file, start, it, is_over.is_set) for it in files]
        try:
            for job in jobs:
                yield from result_of(job)
        finally:
            is_over.set()
            threads.shutdown(cancel_futures=True)


def _check_file(start: Board, file: Path, gives_up: Callable[[], bool]) -> list[Finding]:
    try:
        names = [it for it in FUNCTIONS if it in contents(file).names]
    except CodeError as error:
        return [Finding(file, None, False, str(error))]
    if not names:
        return [Finding(file, None, False, f"{file.name} defines neither minimax nor alphabeta.")]
    with borrowed_child(file) as child:
        return [check_function(child, start, file, it, gives_up) for it in names]


def check_function(
    child: Child, start: Board, file: Path, name: str, gives_up: Callable[[], bool]
) -> Finding:
    child.call(prepare, start, seconds=SECONDS_TO_PREPARE, gives_up=gives_up, blame=start.game.file)
    case = None
    try:
        limits = {"seconds": SECONDS_FOR_A_TRIAL, "gives_up": gives_up, "blame": file}
        for news in child.stream(examine, start, file, name, **limits):
            case = news if isinstance(news, Case) else case
    except CodeError as error:
        message = f"At depth {case.depth}, {error}" if case else str(error)
        return Finding(file, name, False, message, case)
    assert isinstance(news, Finding)
    return news
