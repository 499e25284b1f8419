"""Runs the pages' unit tests, with the Node that Playwright brings."""

import shutil
import subprocess
from pathlib import Path

import playwright
import pytest

NODE = shutil.which("node", path=Path(playwright.__file__).with_name("driver")) or "node"


@pytest.mark.parametrize(
    "file", sorted(Path(__file__).parent.glob("*.test.js")), ids=lambda it: it.name
)
def test_javascript(file):
    done = subprocess.run([NODE, file], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
