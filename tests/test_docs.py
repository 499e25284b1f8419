import doctest
import re

import pytest

from search.core.catalog import GAMES
from search.engine.settings import Settings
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


def test_every_setting_and_feature_is_documented():
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    names = [*Settings.model_fields, *(it.name for game in GAMES.values() for it in game.features)]
    assert [name for name in names if f"`{name}`" not in manual] == []
