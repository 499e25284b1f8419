"""The service, its options and its commands, as `docs/deploying.md` gives them."""

import re
import shlex
from pathlib import Path

import pytest

from tests.support.command import plyglass
from tests.support.data import PROJECT
from webapp import cli, server

PAGE = (PROJECT / "docs" / "deploying.md").read_text("utf-8").replace("\\\n", "")
(UNIT,) = re.findall(r"(?s)```ini\n(.*?)```", PAGE)
CLASSES = dict(re.findall(r"/etc/plyglass/(\w+)\.conf`:\s+```sh\nOPTIONS=(.*)", PAGE))


def values(key, name="ai101"):
    return re.findall(f"(?m)^{key}=(.*)", UNIT.replace("%i", name))


@pytest.fixture
def start(monkeypatch):
    """Runs the unit's command until it would serve. Gives its status, and what it asks for."""

    def start(name, options):
        asked = []
        monkeypatch.setattr(server, "serve", lambda *arguments: asked.extend(arguments[:3]))
        for it in values("Environment", name):
            monkeypatch.setenv(*it.split("="))
        _, *arguments = values("ExecStart", name)[0].replace("$OPTIONS", options).split()
        return plyglass(*arguments).status, *asked

    return start


@pytest.mark.parametrize("options", re.findall(r"(?m)^OPTIONS=(.*)", PAGE))
def test_each_example_serves_others_from_the_folder_that_systemd_makes(start, options):
    status, config, _, opens_browser = start("ai101", options)
    assert (status, config.is_shared, opens_browser) == (0, True, False)
    assert config.data == Path("/var/lib", *values("StateDirectory"))
    assert f"PLYGLASS_CACHE_DIR=/var/cache/{values('CacheDirectory')[0]}" in values("Environment")


def test_nginx_leads_each_name_to_a_server_with_data_of_its_own(start):
    rows = re.findall(r"(?m)^\| `(\w+)` \| `(\S+)` \| `(http\S+)` \|", PAGE)
    folders = set()
    for name, host, target in rows:
        _, config, port, _ = start(name, CLASSES[name])
        assert (config.public_url, f"http://{config.host}:{port}") == (f"https://{host}", target)
        folders.add(config.data)
    assert len(folders) == len({target for *_, target in rows}) == len(rows) == 2


def test_the_other_commands_use_the_services_user_program_and_folders():
    lines = re.findall(r"(?m)^runuser -u (\S+) -- env (\S+) +(\S+) (.*)", PAGE)
    assert len(lines) == PAGE.count("runuser") > 0
    for user, variable, program, line in lines:
        assert ([user], program) == (values("User"), values("ExecStart")[0].split()[0])
        assert variable in values("Environment")
        name, *arguments = shlex.split(line)
        _, left_over, _ = (
            (command := cli.plyglass.commands[name])
            .make_parser(command.context_class(command))
            .parse_args(arguments)
        )
        assert not left_over
