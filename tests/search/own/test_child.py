import os
import subprocess
import sys
from concurrent.futures import CancelledError

import psutil
import pytest

from search import CodeError
from search.own.child import Child, borrowed_child
from search.own.errors import EndedError
from search.own.loading import contents, load_code


def test_a_child_is_reused_after_an_error_a_print_and_a_closed_stream(tmp_path):
    path = tmp_path / "ana.py"
    path.write_text("import os\nprint('hi')\nos.write(1, b'junk')\n1 / 0")
    with borrowed_child() as child:
        pid = child.call(os.getpid)
        with pytest.raises(CodeError, match=r"ana\.py, line 4: ZeroDivisionError"):
            child.call(load_code, path)
        assert list(map(str, child.printed)) == ["ana.py, line 2 printed 'hi'"]
        items = child.stream(eval, "(it for it in range(10**9))")
        assert [next(items), next(items)] == [0, 1]
        items.close()
        assert child.call(os.getpid) == pid != os.getpid()
    path.write_text('"Ana’s."\ndef choose(board, seconds): pass', encoding="utf-8")
    assert (contents(path).names, contents(path).doc) == ({"choose"}, "Ana’s.")


@pytest.mark.parametrize(
    ("line", "seconds", "problem"),
    [
        ("while True: abs(1)", 0.5, "still running after 0.5 s"),
        ("while True: kept.append(b'x' * 2**20)", 60, "more than 50 MiB"),
        ("import ctypes; ctypes.string_at(0)", 60, "crashed"),
    ],
)
def test_runaway_code_is_ended_and_its_line_is_named(tmp_path, line, seconds, problem):
    path = tmp_path / "zoë.py"
    path.write_text(f"kept = []\n{line}\n")
    with pytest.raises(EndedError, match=rf"zoë\.py, line 2: .*{problem}"):
        Child(mib=50).call(load_code, path, seconds=seconds)


def test_giving_up_ends_the_call():
    with pytest.raises(CancelledError):
        Child().call(os.getpid, gives_up=lambda: True)


def test_a_busy_child_ends_when_its_parent_is_killed():
    program = """
import os
from search.own.child import Child
child = Child()
items = child.stream(eval, "(sum(1 for _ in iter(int, 1)) if it else 0 for it in (0, 1))")
pid = child.call(os.getpid)
next(items)
print(pid, flush=True)
input()
"""
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, "-c", program], stdin=pipe, stdout=pipe) as parent:
        child = psutil.Process(int(parent.stdout.readline()))
        parent.kill()
    for _ in range(60):
        if not psutil.wait_procs([child], 0.5)[1] or child.status() == psutil.STATUS_ZOMBIE:
            return
    child.kill()
    pytest.fail("The child lives on.")
