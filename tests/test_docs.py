import doctest
import re

import pytest

from search.core.catalog import GAMES
from search.engine.settings import PYTHON_ONLY, Settings
from tests.support.data import PROJECT

PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md"))]


@pytest.mark.parametrize(
    "page", [it for it in PAGES if ">>>" in it.read_text("utf-8")], ids=lambda it: it.name
)
def test_the_python_examples_are_true(page):
    failed, attempted = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 0) == (0, True)


def test_every_link_between_pages_leads_somewhere():
    links = [
        (page, it)
        for page in PAGES
        for it in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    ]
    assert links
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []


def section(page, heading):
    text = (PROJECT / "docs" / page).read_text("utf-8")
    return text.split(f"\n## {heading}\n")[1].split("\n## ")[0]


def test_every_setting_has_a_row_in_the_table():
    rows = re.findall(r"(?m)^\| (`.*?) \|", section("command-line.md", "Engine settings"))
    listed = set(re.findall(r"`(\w+)`", " ".join(rows)))
    assert listed == Settings.model_fields.keys() - set(PYTHON_ONLY)


@pytest.mark.parametrize("setting", PYTHON_ONLY)
def test_the_settings_that_are_functions_are_shown_in_use(setting):
    assert any(f"{setting}=" in it.read_text("utf-8") for it in PAGES)


def test_every_feature_is_listed(game):
    listed = section("evaluation.md", "Features")
    assert [it.name for it in GAMES[game].features if f"`{it.name}`" not in listed] == []
