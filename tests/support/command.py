"""Runs the command line in this process, or a server that is to be refused in its own."""

import json
import os
import subprocess
import sys
import tempfile
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path
from typing import NamedTuple

from tests.support.data import PROJECT
from tests.support.forking import CAN_FORK, Fork
from webapp.cli import main


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def records(self):
        assert self.status == 0, self.err
        return [json.loads(line) for line in self.out.splitlines()]


def plyglass(*arguments):
    status = 0
    with redirect_stdout(StringIO()) as out, redirect_stderr(StringIO()) as err:
        try:
            main([str(it) for it in arguments])
        except SystemExit as error:
            status = error.code
    return Run(status, out.getvalue(), err.getvalue())


def refusal(*arguments):
    """The one line that bad input gets."""
    run = plyglass(*arguments)
    assert (run.status, len(run.err.splitlines())) == (2, 1), run
    return run.err


def refused_start(data, *options):
    """The status and the one line of a `serve` that gets far enough to change its process."""
    arguments = ["--no-browser", "--port", "0", *map(str, options)]
    command = arguments if CAN_FORK else [sys.executable, "-m", "webapp", *arguments]
    environment = os.environ | {"PLYGLASS_DATA_DIR": str(data)}
    with tempfile.TemporaryDirectory() as folder:
        with (said := Path(folder, "said")).open("w") as file:
            start = Fork if CAN_FORK else subprocess.Popen
            process = start(command, cwd=PROJECT, env=environment, stdout=file, stderr=file)
        try:
            status = process.wait(120)
        finally:
            process.kill()
        [line] = said.read_text("utf-8").splitlines()
    return status, line
