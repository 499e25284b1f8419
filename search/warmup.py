"""Compiles every kernel ahead of need. Run as a module, it does so for one game."""

import contextlib
import gc
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from pathlib import Path

import psutil

from search.algorithms.registry import ALGORITHMS, ALPHABETA, EXPECTIMAX, PUCT
from search.core.game import GAMES
from search.engine.engine import Engine, compile_kernels
from search.native import kernel_folder
from search.training.tuning.samples import self_play

ORDER = sorted(
    (it.name for it in ALGORITHMS.values() if it not in (PUCT, EXPECTIMAX)),
    key=lambda name: (name != ALPHABETA.name, name),
)
"""The usual opponent comes first, so that a game can begin before the rest is compiled.
`puct` and `expectimax` are left until first used, which keeps the first start short."""


def _marker(game: str) -> Path | None:
    folder = kernel_folder()
    return folder / f"{game}.complete" if folder else None


def is_compiled() -> bool:
    """Whether `warm_up` will only have to load what an earlier run compiled."""
    return all((marker := _marker(game)) and marker.exists() for game in GAMES)


def warm_up(announce: Callable[[str, str], None] = lambda game, algorithm: None) -> None:
    """Make every algorithm ready for every game in this process, announcing each as it is."""
    # Other processes use every core, and the compiler's memory goes when they end. If one fails,
    # its work is done again here, where the error can be seen.
    with contextlib.ExitStack() as running:
        compilers = {
            game: running.enter_context(_compiler(game))
            for game in (GAMES if kernel_folder() and not is_compiled() else ())
        }
        for algorithm in ORDER:
            for game in GAMES:
                if game in compilers and (progress := compilers[game].stdout):
                    progress.readline()
                compile_kernels(game, algorithm)
                announce(game, algorithm)
    for marker in filter(None, map(_marker, GAMES)):
        with contextlib.suppress(OSError):
            marker.touch()


def warm_up_the_rest() -> None:
    """Also compile `puct` and the kernels of matches, which is slow once the cores are busy."""
    engine = Engine(nodes=10)
    for game in GAMES:
        if GAMES[game].senses:
            compile_kernels(game, PUCT.name)
        self_play(game, engine, 0, 1, 1.0)


@contextlib.contextmanager
def _compiler(game: str) -> Iterator["subprocess.Popen[bytes]"]:
    command = [sys.executable, "-m", __name__, game, str(os.getpid())]
    root, quiet = Path(__file__).parent.parent, subprocess.DEVNULL
    with subprocess.Popen(
        command, cwd=root, stdin=quiet, stdout=subprocess.PIPE, stderr=quiet
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def _end_with(parent: int) -> None:
    # Waiting for the end of stdin would be simpler, but on Windows a thread that is reading it
    # blocks the loading of SciPy, which Numba imports if it is installed.
    with contextlib.suppress(psutil.NoSuchProcess):
        psutil.Process(parent).wait()
    os._exit(0)


if __name__ == "__main__":
    threading.Thread(target=_end_with, args=[int(sys.argv[2])], daemon=True).start()
    gc.disable()
    for each in ORDER:
        compile_kernels(sys.argv[1], each)
        print(each, flush=True)
