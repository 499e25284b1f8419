"""Runs the command line in this process."""

import json
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from typing import NamedTuple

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
