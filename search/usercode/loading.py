"""What a user's file defines. It is read again whenever it has been saved."""

import hashlib
import inspect
import os
import threading
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, TypeVar

from search.core.errors import described
from search.process.child import Child, borrowed_child
from search.usercode.errors import CodeError, blamed, legible
from search.usercode.importing import Execution, are_current

F = TypeVar("F", bound=Callable[..., Any])

SECONDS_TO_LOAD = 10.0
PARAMETERS = {
    "evaluate": ("board",),
    "choose": ("board", "seconds"),
    "minimax": ("board", "depth", "evaluate"),
    "alphabeta": ("board", "depth", "evaluate"),
    "Position": (),
}
"""The names that mean something in a file, each with what it is called with."""
PACKINGS = {
    ".ipynb": "a notebook, which must be exported as a .py file",
    **dict.fromkeys((".zip", ".rar", ".7z", ".tar", ".gz"), "an archive, which must be unpacked"),
}
"""What students hand their code in as, by suffix."""


def feature(function: F) -> F:
    """Mark a function of a board, which returns a whole number for the side to move."""
    vars(function)["is_feature"] = True
    return function


class FeatureLabel(NamedTuple):
    name: str
    title: str
    description: str


@dataclass(frozen=True)
class Contents:
    """What can be said of a file without having its code at hand."""

    path: Path
    names: frozenset[str]
    """Which of `PARAMETERS` it defines."""
    callables: tuple[str, ...]
    """The names of all its functions and classes."""
    features: tuple[FeatureLabel, ...]
    doc: str
    sources: Mapping[Path, bytes]
    """The file and the neighbors that it has imported, as they were read."""

    @property
    def version(self) -> str:
        return hashlib.sha256(b"\0".join(self.sources.values())).hexdigest()[:16]

    def is_current(self) -> bool:
        return are_current(self.sources)


class OwnCode:
    """A file that has been run in this process. What it does not define is None."""

    def __init__(self, path: Path, module: ModuleType, run: Execution) -> None:
        self.path, self.module, self.run = path, module, run
        found: dict[str, Any] = {name: vars(module).get(name) for name in PARAMETERS}
        for name, it in found.items():
            if it is not None and not callable(it):
                raise CodeError.at(path, f"{name} must be a function, not {described(it)}.")
        self.evaluate, self.choose = found["evaluate"], found["choose"]
        self.minimax, self.alphabeta = found["minimax"], found["alphabeta"]
        self.Position = found["Position"]
        self.features: dict[str, Callable[[Any], Any]] = {
            name: it
            for name, it in vars(module).items()
            if inspect.getattr_static(it, "is_feature", None) is True
        }
        names = frozenset(name for name, it in found.items() if it is not None)
        labels = tuple(
            FeatureLabel(name, name.replace("_", " ").strip().capitalize(), _doc(it))
            for name, it in self.features.items()
        )
        callables = tuple(name for name, it in vars(module).items() if callable(it))
        self.contents = Contents(path, names, callables, labels, _doc(module), run.sources)

    @property
    def version(self) -> str:
        return self.contents.version


def _doc(thing: object) -> str:
    return legible(" ".join(str(thing.__doc__ or "").split()))


_loaded: dict[Path, OwnCode] = {}
_loading = threading.RLock()
_seen: dict[Path, Contents] = {}
_failures: dict[Path, tuple[dict[Path, int], CodeError]] = {}


def code_path(path: str | Path) -> Path:
    """The one name of a file, wherever the program goes from here."""
    return Path(os.path.abspath(os.path.expanduser(path)))  # noqa: PTH100, PTH111


def _existing(path: str | Path) -> Path:
    if not os.path.isfile(found := code_path(path)):  # noqa: PTH113 (it never raises)
        raise CodeError.at(found, "there is no such file.")
    if packing := PACKINGS.get(found.suffix.lower()):
        raise CodeError.at(found, f"it is {packing}.")
    return found


def load_code(path: str | Path, afresh: bool = False) -> OwnCode:
    """Run a file in this process, unless that has been done since it was last saved."""
    path = _existing(path)
    with _loading:
        if path in _loaded and (afresh or not _loaded[path].contents.is_current()):
            _loaded.pop(path).run.forget()
        if path not in _loaded:
            run = Execution(path)
            try:
                with blamed(path):
                    _loaded[path] = OwnCode(path, run.module(), run)
            except BaseException:
                run.forget()
                raise
        return _loaded[path]


def contents(path: str | Path, keep_child: bool = False) -> Contents:
    """What a file defines. A child process runs it, so it can neither hang nor end this one.

    A child that is kept is ready for the file's first move, but any thread of the file runs on.
    """
    path = _existing(path)
    if path in _seen and _seen[path].is_current():
        return _seen[path]
    # A file that failed may have been stopped before it had imported all that it would.
    stamps = {it: it.stat().st_mtime_ns for it in code_files([path, path.parent])}
    if path not in _failures or _failures[path][0] != stamps:
        try:
            with borrowed_child(path) if keep_child else Child() as child:
                _seen[path] = contents_in(child, path)
            return _seen[path]
        except CodeError as error:
            _failures[path] = stamps, error
    raise _failures[path][1].with_traceback(None)


def contents_in(child: Child, path: Path, gives_up: Callable[[], bool] | None = None) -> Contents:
    return child.call(_contents_here, path, seconds=SECONDS_TO_LOAD, gives_up=gives_up, blame=path)


def _contents_here(path: Path) -> Contents:
    return load_code(path).contents


def code_files(paths: Iterable[str | Path]) -> list[Path]:
    """Each of `paths` that is a file, and the Python files in each that is a folder."""
    files: list[Path] = []
    for path in map(code_path, paths):
        files += filter(is_python, entries(path)) if path.is_dir() else [_existing(path)]
    return list(dict.fromkeys(files))


def entries(folder: Path) -> list[Path]:
    """Without what editors, archivers and Python leave there, such as `._ana.py`."""
    litter = ("__init__.py", "__pycache__", "__MACOSX")
    return sorted(it for it in folder.glob("[!.]*") if it.name not in litter)


def is_python(path: Path) -> bool:
    return path.suffix.lower() == ".py" and path.is_file()


_offered: list[Path] = []


def offer(paths: Iterable[str | Path]) -> None:
    """Say which files and folders a bare stem may stand for. Only the program's starter may."""
    _offered[:] = map(code_path, paths)


def offered() -> list[Path]:
    """The offered files that are there now, but for any whose name no page could hold."""
    files = code_files(it for it in _offered if it.exists())
    return [it for it in files if legible(it.name) == it.name]


def find_offered(stem: str) -> Path | None:
    return next((it for it in offered() if it.stem == stem), None)
