"""What goes wrong in code that is not Plyglass's, told with the file and the line."""

import inspect
import os
import re
import site
import sys
import sysconfig
import traceback
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from types import FrameType
from typing import Any, Self

import psutil

from search.core.errors import InputError

MAX_PROBLEM = 300
PACKAGE_PREFIX = "_user_code_"
"""With a number, the package in which a user's file runs."""
LINES_IN_A_CELL = 10_000
"""Line 2 of a notebook's cell 3 runs as line 30,002, so naming it takes no look at the file."""

Location = tuple[str, int | None]
"""A file's path, and a line of it."""

# With some Pythons, such as Homebrew's, `sysconfig` reaches the modules by another path.
_FOLDERS = (
    *map(sysconfig.get_path, ("stdlib", "platstdlib", "purelib", "platlib")),
    site.getusersitepackages(),
    Path(traceback.__file__).parent,
    Path(psutil.__file__).parent.parent,
    Path(__file__).parent.parent,
)
_LIBRARIES = (*(f"{it}{os.sep}" for it in _FOLDERS), "<frozen", "<string>")
_FOLDER_NAME = r"""[^\s\\/'"(),:](?:[^\\/'"():]|\([^\\/()]*\)|(?<=\w)'(?=\w))*"""
_HOSTS_NAMES = re.compile(
    rf"(?<![\w./\\])(?:/|[A-Za-z]:[\\/]+|\\\\+)(?:{_FOLDER_NAME}[\\/]+)+|{PACKAGE_PREFIX}\d+\."
)


class CodeError(InputError):
    """Users' code has failed. A visitor may read the message, so it names no folder."""

    def __init__(self, file: str, line: int | None, problem: str) -> None:
        super().__init__(file, line, problem)
        self.file, self.line = file, line
        if Path(file).parent.name:
            problem = problem.replace(str(Path(file).parent) + os.sep, "")
        problem = " ".join(problem[: 10 * MAX_PROBLEM].split())
        problem = legible(_HOSTS_NAMES.sub("", problem))
        self.problem = problem if len(problem) <= MAX_PROBLEM else f"{problem[:MAX_PROBLEM]}…"

    @classmethod
    def at(cls, culprit: object, problem: str) -> Self:
        """`culprit` is a file's path, or a function or class, whose first line is named."""
        return cls(*location_of(culprit), problem)

    def __str__(self) -> str:
        return f"{spelled((self.file, self.line))}: {self.problem}"


class EndedError(CodeError):
    """The code took too long or too much memory, or crashed, and its process is gone."""


def spelled(place: Location) -> str:
    name, line = legible(Path(place[0]).name), place[1]
    return f"{name}, {line_name(place[0], line)}" if line else name


def is_notebook(file: str | Path) -> bool:
    return Path(file).suffix.lower() == ".ipynb"


def line_name(file: str | Path, line: int) -> str:
    """A line of the running code as its author knows it: "line 7", or "cell 3, line 2"."""
    cell, line_in_cell = divmod(line, LINES_IN_A_CELL)
    return f"cell {cell}, line {line_in_cell}" if cell and is_notebook(file) else f"line {line}"


def legible(text: str) -> str:
    """With escapes for lone surrogates, which stand for bytes of a name that are not UTF-8."""
    return text.encode(errors="backslashreplace").decode()


def location_of(culprit: Any) -> Location:
    if isinstance(culprit, str | Path):
        return str(culprit), None
    function = inspect.unwrap(getattr(culprit, "func", culprit))
    if code := getattr(function, "__code__", None):
        return code.co_filename, code.co_firstlineno
    kind = function if isinstance(function, type) else type(function)
    try:
        return inspect.getfile(kind), inspect.getsourcelines(kind)[1]
    except (OSError, TypeError):
        return name_of(function), None


def name_of(function: object) -> str:
    return str(getattr(function, "__name__", type(function).__name__))


def _is_users(file: str) -> bool:
    return not file.startswith(_LIBRARIES)


def users_location(frames: Iterable[tuple[FrameType, int]]) -> Location | None:
    """The first of `frames` that is neither in Plyglass, nor in Python or a library."""
    places = ((frame.f_code.co_filename, line) for frame, line in frames)
    return next((it for it in places if _is_users(it[0])), None)


def running_location() -> Location | None:
    """A line of users' code that some thread of this process is in."""
    stacks = map(traceback.walk_stack, sys._current_frames().values())
    return users_location(chain.from_iterable(stacks))


def blame(error: BaseException, culprit: object) -> CodeError:
    """`error` as a CodeError, at the users' line or else at `culprit`."""
    if isinstance(error, SyntaxError) and error.filename and _is_users(error.filename):
        problem = f"{type(error).__name__}: {error.msg}"
        if is_notebook(error.filename):
            problem = re.sub(
                r"(?<=line )\d+", lambda it: f"{int(it[0]) % LINES_IN_A_CELL}", problem
            )
        return CodeError(error.filename, error.lineno, problem)
    place = users_location(reversed(list(traceback.walk_tb(error.__traceback__))))
    return CodeError(*(place or location_of(culprit)), _problem(error))


def _problem(error: BaseException) -> str:
    if isinstance(error, SystemExit):
        return "the code called exit(). Put a script's own work under if __name__ == '__main__'."
    if isinstance(error, RecursionError):
        return "RecursionError: the calls never reach a case that returns."
    if isinstance(error, MemoryError):
        return "the code ran out of memory."
    if isinstance(error, InputError):
        return str(error)
    text = traceback.format_exception_only(error)[0].strip()
    if text == "TypeError: 'Board' object is not subscriptable":
        return f"{text}. Use board.grid. Only a feature with compiled=True is given the cells."
    return re.sub(r"^[\w.<>]+\.(?=\w+(:|$))", "", text)
