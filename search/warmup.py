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
from search.core.catalog import GAMES
from search.engine.engine import Engine, compile_kernels
from search.native import NotCachedError, from_cache_only, kernel_folder
from search.training.tuning.samples import self_play

ORDER = sorted(
    (it.name for it in ALGORITHMS.values() if it not in (PUCT, EXPECTIMAX)),
    key=lambda name: (name != ALPHABETA.name, name),
)
"""The usual opponent comes first, so that a game can begin before the rest is compiled.
`puct` and `expectimax` are left until first used, which keeps the first start short."""


def warm_up(
    announce: Callable[[str, str], None] = lambda game, algorithm: None,
    on_compiling: Callable[[], object] = lambda: None,
) -> None:
    """Make every algorithm ready for every game in this process, announcing each as it is."""
    waiting = [(game, algorithm) for algorithm in ORDER for game in GAMES]
    with contextlib.suppress(NotCachedError), from_cache_only():
        while waiting:
            compile_kernels(*waiting[0])
            announce(*waiting.pop(0))
        return
    on_compiling()
    # Other processes use every core, and the compiler's memory goes when they end. If one fails,
    # its work is done again here, where the error can be seen.
    with contextlib.ExitStack() as running:
        games = GAMES if kernel_folder() else ()
        progress = {game: running.enter_context(_compiler(game)).stdout for game in games}
        for game, algorithm in waiting:
            for line in progress.get(game) or ():
                if line.decode().strip() == algorithm:
                    break
            compile_kernels(game, algorithm)
            announce(game, algorithm)


def warm_up_the_rest() -> None:
    """Also compile `puct` and the kernels of matches, which is slow once the cores are busy."""
    engine = Engine(nodes=10)
    for game in GAMES:
        if GAMES[game].network_spec:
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
