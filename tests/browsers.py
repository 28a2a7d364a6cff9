"""Points pytest-playwright at a Chromium that is already installed."""

import os
import shutil
from pathlib import Path

import pytest

# The headless shell has no tabs or toolbars to draw, which spares seconds for each context.
NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable"]
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]

# Playwright's synchronous API runs an event loop, which Django takes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args, playwright):
    found = next(filter(None, map(shutil.which, NAMES)), playwright.chromium.executable_path)
    if not Path(found).exists():
        pytest.skip("Chromium is not installed. Put it on PATH, or run `.venv/bin/playwright install chromium`.")
    return {**browser_type_launch_args, "executable_path": found, "args": QUIET}
