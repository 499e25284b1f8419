import os
import shutil
import subprocess
import sys
from collections import ChainMap
from functools import partial
from pathlib import Path

import pytest
from filelock import FileLock
from playwright.sync_api import expect

from tests.support.tabs import Tabs

expect.set_options(timeout=20_000)

SHELL = "chromium-headless-shell"
"""Chromium without its windows, which would take half of the tests' time."""


def _install_chromium(playwright):
    """Playwright's own browser or, where that cannot be had, the system's package."""
    as_root = ["sudo"] if hasattr(os, "geteuid") and os.geteuid() else []
    own = [sys.executable, "-m", "playwright", "install", "chromium"]
    is_installed = Path(playwright.chromium.executable_path).exists()
    if is_installed or subprocess.run(own + ["--with-deps"] * (not as_root)).returncode == 0:
        return None
    subprocess.run([*as_root, "apt-get", "update"], check=True)
    subprocess.run([*as_root, "apt-get", "install", "-y", SHELL], check=True)
    return shutil.which(SHELL)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args, playwright, tmp_path_factory):
    with FileLock(tmp_path_factory.getbasetemp().parent / "browser.lock"):
        path = shutil.which(SHELL) or shutil.which("chromium") or _install_chromium(playwright)
    # Playwright and the shell each turn off the cache that real browsers show on Back.
    as_users_have_it = {
        "ignore_default_args": ["--disable-back-forward-cache"],
        "args": ["--enable-bfcache"],
    }
    return {**browser_type_launch_args, **as_users_have_it, "executable_path": path}


@pytest.fixture(scope="module")
def _module_tabs(browser):
    tabs = Tabs(browser)
    yield tabs
    tabs.close()


@pytest.fixture
def tabs(_module_tabs):
    """Fails a test on any script error in a page that it has opened."""
    yield _module_tabs
    assert _module_tabs.take_back() == []


@pytest.fixture
def site(server):
    """The server that `page` is on."""
    return server


@pytest.fixture
def page(tabs, site, request):
    markers = request.node.iter_markers("browser_context_args")
    return tabs.open(site.url, **ChainMap(*(it.kwargs for it in markers)))


@pytest.fixture
def new_visitor(tabs, shared_server):
    """Opens a page with cookies of its own on the shared server."""
    return partial(tabs.open, shared_server.url)


@pytest.fixture
def clock(page):
    """The page's clock, which runs until it is paused."""
    page.clock.install(time=0)
    yield page.clock
    page.close()
