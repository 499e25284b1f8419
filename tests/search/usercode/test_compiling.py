"""What compiles in a feature, and when the cache may serve it. Python gives the expected values."""

import contextlib

import numpy as np
import pytest

from search.native import from_cache_only
from search.native.users import CompileError, machine_code
from search.usercode.isolation import new_child
from search.usercode.loading import run_file
from tests.support.loaded import save

CELLS = np.array([[0, 1, -1, 0], [1, 1, -1, 0], [-1, 1, 2, -2]])
STYLES = """
import numpy as np
import beside

LINES = [[(row, column) for row in range(3)] for column in range(-1, 3)]
RAGGED = [[(0, 1)], [], [(2, 2), (2, 3)]]
WORTH = {0: 0, 1: 1, 2: 10, 3: 100}

def tables(cells):
    total = sum(cells[place] for line in RAGGED for place in line)
    for line in LINES:
        stones = [cells[row, column] for row, column in line]
        total += WORTH[stones.count(1)] + beside.twice(all(it < 0 for it in stones[:2]))
    return total + WORTH.get(cells[2, 3], 1000)

def counts(cells):
    return np.sum(cells[:, 1] == 1) + 10 * np.count_nonzero(cells == 0) + abs(cells).flat[11]

def arrays(cells):
    cells[cells == 2] = 3
    highest = (cells == 1).astype(int).max(axis=0)
    return np.dot(highest, cells[2]) + 10 * cells[cells < 0].sum() + (cells @ highest)[1]

PATTERNS = [[1, 1, -1], [0, 1, -1, 0], [1, 1, -1, 0]]
FIRST = PATTERNS[1]

def windows(cells):
    total = 0
    for line in (cells[0], cells[1], cells[:, 0]):
        total = 10 * total + int(list(line) in PATTERNS) + 2 * (list(line) != FIRST)
    return total

def bits(cells):
    top = next((row for row in range(3) if cells[row, 0] < 0), 9)
    return bin(cells[2, 3] * 7).count("1") + 10 * 3**top

def mark(cells, *, column, piece=7):
    cells[0, column] = piece
    return True

def whole_list(cells):
    return any([mark(cells, column=it) for it in range(2)]) + cells[0, 1]

def negative_power(cells):
    return 8 * 2 ** cells[2, 0]

def short_mask(cells):
    return len(cells[0][cells[:, 0] == 1])

def changed_list(cells):
    row = [cells[2, it] for it in range(4)]
    row[0] = 9
    return 1.0 * sum(row)

def group(cells, row, column, piece=1):
    if not (0 <= row < 3 and 0 <= column < 4) or cells[row, column] != piece:
        return 0
    cells[row, column] = 0
    return 1 + group(cells, row + 1, column) + group(cells, row, column - 1)

def recursive(cells):
    return group(cells, 0, 1) == 4

def runaway(cells):
    return 0 if cells[0, 0] else 1 + runaway(cells)

def half(cells):
    return cells[0, 1] / 2

def divides(cells):
    return 1 // cells[0, 0]

def unknown(cells):
    return beside.median(cells)
"""
BESIDE = """
FACTOR = [2]

def twice(number):
    return FACTOR[0] * number

def median(cells):
    return cells.median()
"""


def module(folder, source=STYLES, beside=BESIDE):
    save(folder, "beside", beside)
    code = run_file(save(folder, "ana", source))
    code.close()
    return code.module


def value(function):
    code, cells = machine_code(function, CELLS.shape, 10**9), CELLS.copy()
    return code.call(cells.ctypes.data)


@pytest.mark.parametrize(
    "name",
    ["tables", "counts", "arrays", "windows", "bits", "whole_list", "changed_list", "recursive"],
)
def test_machine_code_agrees_with_python(tmp_path, name):
    function = getattr(module(tmp_path), name)
    assert value(function) == function(CELLS.copy()) != 0


@pytest.mark.parametrize(
    ("name", "error"),
    [
        ("runaway", RecursionError),
        ("half", ValueError),
        ("divides", ZeroDivisionError),
        ("negative_power", ValueError),
        ("short_mask", IndexError),
    ],
)
def test_a_fault_raises_and_does_not_crash(tmp_path, name, error):
    with pytest.raises(error):
        value(getattr(module(tmp_path), name))


def test_a_refusal_names_the_helpers_line_in_one_sentence(tmp_path):
    with pytest.raises(CompileError) as raised:
        value(module(tmp_path).unknown)
    assert raised.value.place == (str(tmp_path / "beside.py"), 7)
    assert raised.value.reason == ".median is not supported here"


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("seen = {}; seen[1] = seen.get(1, 0) + 1; return len(seen)", "a dict that begins empty"),
        ("return len(Counter(cells[0]))", "it cannot use Counter"),
        ("\n try: return cells[9, 9]\n except IndexError: return 0", "an except that names"),
    ],
)
def test_a_refusal_is_in_pythons_words(tmp_path, body, reason):
    with pytest.raises(CompileError) as raised:
        value(module(tmp_path, f"from collections import Counter\ndef it(cells): {body}\n").it)
    assert raised.value.reason.startswith(reason)


def test_only_an_edit_that_a_feature_can_reach_compiles_it_again(tmp_path):
    source = "import beside\ndef first(cells): return beside.twice(cells[0, 1])\n"
    assert value(module(tmp_path, source).first) == 2
    with from_cache_only():
        edited = module(tmp_path, f"# More.\n{STYLES}\n{source}", BESIDE.replace("median", "mean"))
        assert value(edited.first) == 2
    assert value(module(tmp_path, source, BESIDE.replace("[2]", "[3]")).first) == 3
    assert value(module(tmp_path, source, BESIDE.replace("* n", "+ 5 * n")).first) == 7


def test_another_process_finds_the_machine_code_on_disk(tmp_path):
    with new_child() as first, new_child() as second:
        assert first.call(counted, tmp_path, True) == second.call(counted, tmp_path, False)


def counted(folder, may_compile):
    with contextlib.nullcontext() if may_compile else from_cache_only():
        return value(module(folder).counts)
