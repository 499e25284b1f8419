"""A class's folder: the files in it that can be run, and what is left out."""

from pathlib import Path

from search.core.errors import InputError
from search.usercode.errors import legible
from search.usercode.loading import PACKINGS, code_files, code_path, entries, is_python


def class_files(folder: str | Path, game_file: Path | None) -> list[Path]:
    """Its Python files, but for the game's own. There is at least one."""
    if files := [it for it in code_files([folder]) if it != game_file]:
        return files
    problem = f"There is no Python file directly in the folder {legible(str(folder))}."
    raise InputError(" ".join([problem, *left_out(folder)[:1]]))


def left_out(folder: str | Path, only_work: bool = False) -> list[str]:
    """A sentence on each other thing in it. Those that look like someone's work come first."""
    others = [it for it in entries(code_path(folder)) if not is_python(it)]
    named = [(_cause(it, Path(folder)), Path(folder, it.name)) for it in others]
    named = sorted((it for it in named if it[0] or not only_work), key=lambda it: not it[0])
    return [legible(f"Left out {path}: {cause or 'it is no .py file'}.") for cause, path in named]


def _cause(entry: Path, folder: Path) -> str | None:
    if entry.is_dir():
        how = f"To take the files of all subfolders, give {folder / '*' / '*.py'}"
        return f"it is a subfolder. {how}" if any(map(is_python, entries(entry))) else None
    if packing := PACKINGS.get(entry.suffix.lower()):
        return f"it is {packing}"
    return "its name must end in .py" if ".py" in map(str.lower, entry.suffixes) else None
