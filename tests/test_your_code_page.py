"""The manual's page on users' code is followed as a student would, and the notebook is run."""

import csv
import json
import re
import runpy
import shlex
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.support.command import plyglass
from tests.support.data import PROJECT
from tests.support.server import Client, Server

PAGE = (PROJECT / "docs" / "your-code.md").read_text("utf-8")
STEP = re.compile(
    r"(?:(?P<verb>Save|Add) [^`]{1,9}`(?P<file>\S+)`:\n\n)?```(?P<kind>\w+)\n(?P<text>.*?)```"
    r"|In `(?P<edited>\S+)`, change `(?P<old>.*?)` to `(?P<new>.*?)`"
    r"|`(?P<address>/(?:play|lab)/.*?)`",
    re.DOTALL,
)
STUDENTS = 2
"""In the place of the page's 27, whose games would take a minute."""


def rows_of(name):
    with Path(name).open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def visit(server, address):
    assert server.get(address).ok
    path, _, query = address.partition("?")
    if path.startswith("/play"):
        with Client(server, query=query) as tab:
            tab.play("4")
            tab.until_ply(2)
    elif query:
        settings = dict(it.split("=") for it in query.split("&"))
        tree = server.post(f"/api{path}", {"moves": "", "settings": settings}).json()
        # Each side takes the middle column, which leaves them even.
        assert (tree["info"]["pv"], tree["nodes"]["value"][0]) == (["4", "4"], 0)
    else:
        found = server.post(f"/api{path}", {"code": "ana", "function": "alphabeta"}).json()
        assert (found["passed"], found["trees"]["parting"]) == (False, 0)


class Student:
    def __init__(self, servers):
        self.servers, self.server, self.runs = servers, None, []

    def follow(self, step):
        if step["file"]:
            with Path(step["file"]).open("a") as file:
                file.write("\n\n" * (step["verb"] == "Add") + step["text"])
        elif step["edited"]:
            file = Path(step["edited"])
            file.write_text(file.read_text().replace(step["old"], step["new"]))
        elif step["address"]:
            visit(self.server, step["address"])
        elif step["kind"] == "text":
            assert step["text"].strip() == self.runs[-1].out.strip()
        else:
            for line in step["text"].splitlines():
                self.type(*shlex.split(line))

    def type(self, program, *words):
        if program == "python":
            runpy.run_path(*words)
        elif words[0] == "serve":
            server = Server(Path("data").absolute(), words[1], str(Path(words[2]).absolute()))
            self.server = self.servers.enter_context(server)
        else:
            alone = ("--workers", 1) if words[0] in ("match", "check", "tournament") else ()
            self.runs.append(plyglass(*words, *alone))


@pytest.mark.slow
def test_the_page_can_be_followed_from_top_to_bottom(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with ExitStack() as servers:
        student = Student(servers)
        for step in STEP.finditer(PAGE.replace("range(27)", f"range({STUDENTS})")):
            student.follow(step)

    runs = student.runs
    assert [it.status for it in runs] == [0, 0, 0, 1, 0, 0, 1, 0]
    assert [it for it in runs[:-1] if "forfeits" in it.err] == []
    assert Path("examples/homework.py").is_file()
    failed = [it["file"] for it in rows_of("marks.csv") if it["passed"] == "False"]
    assert failed == [str(Path("class", "typo.py"))]
    reasons = {it["player"]: it["reason"] for it in rows_of("standings.csv") if it["reason"]}
    assert reasons.keys() == {"typo", "crash", "nan"}
    assert all(f"{name}.py, line " in it for name, it in reasons.items())
    assert len(Path("games.txt").read_text().splitlines()) == (STUDENTS + 3) * (STUDENTS + 2)


def test_the_notebook_runs_and_shows_pictures():
    notebook = json.loads((PROJECT / "examples" / "evaluation.ipynb").read_bytes())
    names, shown = {}, []
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            *statements, last = cell["source"]
            exec("".join(statements), names)
            shown.append(eval(last, names))
    board, _, value, info, tree, easy, _ = shown
    # Yellow is to move, with columns 4 and 3 against Red's 4, 5 and 4.
    assert value == (4 + 2) - (4 + 2 + 4)
    assert info.move in board.legal_moves()
    assert all("<svg" in it._repr_svg_() for it in (board, tree))
    assert (easy.wins, easy.forfeits) == (10, [])


def test_copying_the_examples_keeps_a_students_work(tmp_path):
    (tmp_path / "homework.py").write_text("mine")
    assert plyglass("examples", tmp_path).status == 0
    assert (tmp_path / "homework.py").read_text() == "mine"
    assert (tmp_path / "evaluation.ipynb").is_file()
