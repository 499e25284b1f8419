"""The two pages about the code show only what is there, and their recipes work."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from functools import cache, reduce
from importlib import import_module

import pytest

from tests.support.data import PROJECT

SOURCES = [
    *(it for folder in ("search", "webapp") for it in (PROJECT / folder).rglob("*.py")),
    *(PROJECT / "static" / "js").rglob("*.js"),
    PROJECT / "tests" / "support" / "data.py",
]
NOT_OURS = {"next", "step", "where", "breakpoint", "print", "NUMBA_BOUNDSCHECK"}


def text_of(topic):
    return (PROJECT / "docs" / f"{topic}.md").read_text("utf-8")


def blocks(topic, heading, language):
    section = text_of(topic).split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return re.findall(rf"```{language}\n(.*?)```", section, re.DOTALL)


@cache
def sources():
    return {it: it.read_text("utf-8") for it in SOURCES}


def is_member(owner, *names):
    for path, text in sources().items():
        if re.search(rf"^class {owner}\b", text, re.MULTILINE) and path.suffix == ".py":
            module = import_module(".".join(path.relative_to(PROJECT).with_suffix("").parts))
            if reduce(lambda it, name: getattr(it, name, None), [owner, *names], module):
                return True
    return False


def exists(span):
    if "/" in span and not span.startswith("/"):
        return any(PROJECT.glob(span.replace("NAME", "*")))
    if span.endswith(".py"):
        return any(it.name == span for it in SOURCES)
    if re.fullmatch(r"[A-Z]\w+\.\w+", span):
        return is_member(*span.split("."))
    names = set(re.findall(r"[A-Za-z_]\w+", span)) - NOT_OURS
    return span == "docs" or all(name in words() for name in names)


@cache
def words():
    return {word for text in sources().values() for word in re.findall(r"\w+", text)}


@pytest.mark.parametrize("topic", ["tour", "architecture"])
def test_every_path_and_name_exists(topic):
    spans = re.findall(r"`([^`]+)`", re.sub(r"```.*?```", "", text_of(topic), flags=re.DOTALL))
    assert len(spans) > 50
    assert [it for it in spans if not it.startswith("uv run") and not exists(it)] == []


@pytest.mark.parametrize("span", ["search/runners", "Room.dance", "greet_children", "gone.py"])
def test_a_name_that_is_gone_is_noticed(span):
    assert not exists(span)


def test_the_debugger_says_what_the_tour_shows(tmp_path):
    heading = "Stop a search in a debugger"
    (script := tmp_path / "step.py").write_text(*blocks("tour", heading, "python"))
    (session,) = blocks("tour", heading, "pdb")
    typed = "".join(re.findall(r"\(Pdb\) (.*\n)", session)) + "quit\n"
    command = [sys.executable, "-m", "pdb", script]
    said = subprocess.check_output(command, input=typed, cwd=PROJECT, text=True)
    answers = filter(None, re.split(r"\(Pdb\) .*\n", session))
    assert re.search(".*".join(map(re.escape, answers)), said, re.DOTALL), said


@pytest.mark.slow
def test_the_recipes_for_a_feature_and_an_algorithm_work(tmp_path):
    copy = shutil.copytree(PROJECT / "search", tmp_path / "search")
    algorithm, entry = blocks("architecture", "Adding an algorithm", "python")
    (feature,) = blocks("architecture", "Adding a feature", "python")
    for path, addition in [
        ("algorithms/curious.py", algorithm),
        ("algorithms/registry.py", entry),
        ("games/connect_four/features.py", feature),
    ]:
        with (copy / path).open("a", encoding="utf-8") as file:
            file.write(addition)
    weights = json.loads(shlex.split(*blocks("architecture", "Adding a feature", "sh"))[-1])
    script = f"""
from search import Board, Engine
print(Engine(depth=1, weights={weights}, compiled=False).choose(Board("connect-four")).score)
curious = Engine(algorithm="curious", rollouts=300, seed=1)
print(curious.choose(Board("tic-tac-toe", "152")).move)
"""
    environment = os.environ | {"PLYGLASS_CACHE_DIR": str(tmp_path)}
    said = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=environment)
    assert said.split() == [b"7.0", b"3"]  # A stone on the bottom row, and the only block.
