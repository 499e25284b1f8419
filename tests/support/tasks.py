"""Tasks for workers that a test can watch and steer through files."""

import os
import time

from search.process.pacing import give_way


def hold(folder, name):
    """Leave a file `name` with this process's id, and keep the worker until there is one `go`."""
    (folder / f"{name}.new").write_text(str(os.getpid()))
    (folder / f"{name}.new").replace(folder / name)
    while not (folder / "go").exists():
        give_way()
        time.sleep(0.01)
    return os.getpid()
