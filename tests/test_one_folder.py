"""A game is its folder, its art and one line of the registry. Nothing else knows of it."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from search.core.catalog import GAMES
from tests.support.data import PROJECT

SOURCES = [path for top in ("search", "webapp") for path in (PROJECT / top).rglob("*.py")]
TOUR = """
import re, sys
from search import Board, Engine
from search.core.catalog import GAMES
from webapp.app import create_app
from webapp.cli import main
from webapp.config import Config

assert sys.argv[1] not in GAMES and len(GAMES) == int(sys.argv[2])
for game in GAMES:
    Engine(level=10, nodes=200, book=False, compiled=False).choose(Board(game))
browser, seen, waiting = create_app(Config()).test_client(), set(), ["/"]
while waiting:
    page = browser.get(address := waiting.pop(), follow_redirects=True)
    assert page.status_code == 200, address
    if page.mimetype == "text/html":
        links = set(re.findall('(?:href|src)="(/[^"#?]*)', page.text)) - seen
        seen |= links
        waiting += links
print(len(seen))
main(["--help"])
"""


def test_no_other_code_names_a_game():
    names = "|".join(re.sub("-", ".?", name) for name in GAMES)
    generic = [it for it in SOURCES if PROJECT / "search" / "games" not in it.parents]
    for folder in ("templates", "static/js"):
        generic += [it for it in (PROJECT / folder).rglob("*.*") if it.stem not in GAMES]
    assert len(generic) > 100
    assert [it.name for it in generic if re.search(names, it.read_text("utf-8"), re.I)] == []


def test_the_product_works_without_it(game, tmp_path):
    for top in ("search", "webapp", "templates", "static", "docs", "examples"):
        shutil.copytree(PROJECT / top, tmp_path / top)
    for name in ("README.md", "CHANGELOG.md", "LICENSE"):
        shutil.copy(PROJECT / name, tmp_path)
    folder, registry = GAMES[game].folder.name, tmp_path / "search" / "games" / "registry.py"
    shutil.rmtree(registry.with_name(folder))
    for art in tmp_path.glob(f"static/*/boards/{game}.*"):
        art.unlink()
    registry.write_text(re.sub(f".*{folder}.*\n", "", registry.read_text(), count=1))
    done = subprocess.run(
        [sys.executable, "-c", TOUR, game, str(len(GAMES) - 1)],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": "", "PLYGLASS_CACHE_DIR": str(tmp_path / "cache")},
        capture_output=True,
        text=True,
    )
    if done.returncode:
        pytest.fail(done.stderr)
    assert int(done.stdout.split()[0]) > 30
