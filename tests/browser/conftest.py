import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock
from playwright.sync_api import expect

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


@pytest.fixture(scope="session")
def browser_context_args(browser_context_args, server):
    return {
        **browser_context_args,
        "base_url": server.url,
        "viewport": {"width": 1280, "height": 800},
    }


@pytest.fixture(autouse=True)
def watch(context):
    """Fails a test on any script error, in its own context and in those that it passes in."""
    errors = []

    def listen(context):
        context.set_default_timeout(20_000)
        context.on("weberror", lambda error: errors.append(error.error))
        context.on(
            "console", lambda it: "Content Security Policy" in it.text and errors.append(it.text)
        )

    listen(context)
    yield listen
    assert errors == []


@pytest.fixture
def new_visitor(browser, shared_server, watch):
    """Opens a page with cookies of its own on the shared server. It says yes to every question."""
    pages = []

    def open_page(**options):
        pages.append(page := browser.new_context(base_url=shared_server.url, **options).new_page())
        watch(page.context)
        page.on("dialog", lambda it: it.accept())
        return page

    yield open_page
    for page in pages:
        page.context.close()
