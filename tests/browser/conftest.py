import os

import pytest

from tests.browser.lab import find_chromium, open_lab


@pytest.fixture(scope="session", autouse=True)
def chromium():
    """Skip the browser tests where there is no browser, except in CI."""
    if find_chromium() is None:
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop("the browser tests need chromium on PATH")


@pytest.fixture
def lab(tmp_path):
    """Plain JupyterLab serving `tmp_path`, at 1280x720."""
    with open_lab(tmp_path) as running:
        yield running
