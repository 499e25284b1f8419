"""Compiles every kernel ahead of need. Run as a module, it does so for one game."""

import contextlib
import subprocess
import sys
from pathlib import Path

from search.engine import compile_kernels
from search.games.registry import GAMES
from search.native import kernel_folder
from search.settings import ALGORITHMS


def _marker(game: str) -> Path | None:
    folder = kernel_folder()
    return folder / f"{game}.complete" if folder else None


def is_compiled() -> bool:
    """Whether `warm_up` will only have to load what an earlier run compiled."""
    return all((marker := _marker(game)) and marker.exists() for game in GAMES)


def warm_up() -> None:
    """Make every algorithm ready for every game, in this process."""
    if kernel_folder() and not is_compiled():
        # Other processes use every core, and the compiler's memory goes when they end. If one
        # fails, the same work is done again below, where its error can be seen.
        root = Path(__file__).parent.parent
        compilers = [
            subprocess.Popen(
                [sys.executable, "-m", __name__, game], cwd=root, stderr=subprocess.DEVNULL
            )
            for game in GAMES
        ]
        for compiler in compilers:
            compiler.wait()
    for game in GAMES:
        _warm_up_game(game)


def _warm_up_game(game: str) -> None:
    for algorithm in ALGORITHMS:
        compile_kernels(game, algorithm)
    if marker := _marker(game):
        with contextlib.suppress(OSError):
            marker.touch()


if __name__ == "__main__":
    _warm_up_game(sys.argv[1])
