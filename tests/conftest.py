"""`pytest --full` adds the slow tests, and fails on what a plain run only skips or reports."""

import shutil
import warnings

import pytest
from hypothesis import settings
from jupyter_lab import lab  # noqa: F401
from playwright.sync_api import expect, sync_playwright

from shogicount.teach import runner

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help=__doc__)


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--full"):
        items[:] = [item for item in items if "slow" not in item.keywords]


@pytest.fixture
def unavailable(request):
    """Call it with the reason why a test cannot run on this machine."""
    return pytest.fail if request.config.getoption("--full") else pytest.skip


@pytest.fixture
def complain(request):
    """Call it about something that a newer library, and no fault of the reader's, may have caused."""
    return pytest.fail if request.config.getoption("--full") else warnings.warn


@pytest.fixture
def kernels_end_at_once(monkeypatch):
    """An orderly exit, which would close a reader's files, takes up to three seconds for each run."""
    monkeypatch.setattr(runner._Client, "shutdown_kernel", "immediate")


@pytest.fixture
def browser(unavailable):
    """Chromium, with the scrollbars that Playwright would hide."""
    chromium = (
        shutil.which("chromium")
        or shutil.which("chromium-browser")
        or unavailable("Chromium is not on the PATH.")
    )
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium, args=QUIET, ignore_default_args=["--hide-scrollbars"]
        )
