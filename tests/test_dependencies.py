"""A package that arrives only as another's dependency may leave with that one's next release."""

import ast
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.data import PROJECT

DECLARED = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))
GROUPS_OF = {"search": [], "webapp": [], "tests": ["dev"], "benchmarks": ["dev", "peers"]}
SELDOM_INSTALLED = {"pyspiel": ["open-spiel"]}


def imported_by(folder):
    for source in (PROJECT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(source.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (it.name.partition(".")[0] for it in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]


@pytest.mark.parametrize("folder", GROUPS_OF)
def test_every_imported_package_is_declared(folder):
    lists = [
        DECLARED["project"]["dependencies"],
        *DECLARED["project"]["optional-dependencies"].values(),
        *(DECLARED["dependency-groups"][it] for it in GROUPS_OF[folder]),
    ]
    declared = {canonicalize_name(Requirement(it).name) for each in lists for it in each}
    providers = SELDOM_INSTALLED | dict(packages_distributions())
    undeclared = {
        module
        for module in set(imported_by(folder)) - sys.stdlib_module_names - set(GROUPS_OF)
        if declared.isdisjoint(map(canonicalize_name, providers.get(module, [module])))
    }
    assert undeclared == set()
