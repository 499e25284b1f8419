import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock
from playwright.sync_api import expect

expect.set_options(timeout=20_000)


def _install_chromium(playwright):
    """Playwright's own browser or, where that cannot be had, the system's package."""
    as_root = ["sudo"] if hasattr(os, "geteuid") and os.geteuid() else []
    own = [sys.executable, "-m", "playwright", "install", "chromium"]
    is_installed = Path(playwright.chromium.executable_path).exists()
    if is_installed or subprocess.run(own + ["--with-deps"] * (not as_root)).returncode == 0:
        return None
    subprocess.run([*as_root, "apt-get", "update"], check=True)
    subprocess.run([*as_root, "apt-get", "install", "-y", "chromium"], check=True)
    return shutil.which("chromium")


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args, playwright, tmp_path_factory):
    with FileLock(tmp_path_factory.getbasetemp().parent / "browser.lock"):
        path = shutil.which("chromium") or _install_chromium(playwright)
    # Playwright turns off the cache that real browsers show on Back.
    as_users_have_it = {"ignore_default_args": ["--disable-back-forward-cache"]}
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
