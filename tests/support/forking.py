"""Starts the `plyglass` command as a fork, which saves the two seconds that it takes to load."""

import multiprocessing
import os
import sys

CAN_FORK = sys.platform == "linux"


class Fork:
    """It has what the tests use of `subprocess.Popen`."""

    def __init__(self, arguments, cwd, env, stdout, stderr):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(["tests.support.warm"])
        files = stdout.name, stderr.name
        self._process = context.Process(target=_run, args=[arguments, cwd, env, files])
        self._process.start()
        self.pid, self.kill = self._process.pid, self._process.kill

    def send_signal(self, number):
        os.kill(self.pid, number)

    def wait(self, timeout=None):
        self._process.join(timeout)
        return self._process.exitcode

    def poll(self):
        return self.wait(0)


def _run(arguments, cwd, env, files):
    from webapp.cli import main

    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    for descriptor, file in enumerate(files, 1):
        os.dup2(os.open(file, os.O_WRONLY | os.O_APPEND), descriptor)
    main(arguments)
