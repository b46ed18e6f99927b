"""Browser tests drive a real `cardsite serve`, and fail on any console error or policy violation."""

import os
import shutil
import subprocess

import pytest
from playwright.sync_api import sync_playwright

from tests.server import CARDSITE, environment, serving

PHONE = {"viewport": {"width": 360, "height": 740}}
ADMIN_PASSWORD = "a password for tests"
# The headless shell draws no window round each page, and so needs less than half the time.
BROWSERS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]


@pytest.fixture(scope="package")
def chromium():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("The browser tests were skipped: there is no Chromium on the PATH.")
    with sync_playwright() as playwright:
        # Without these, a machine with no graphics card emulates one.
        no_gpu = ["--disable-gpu", "--disable-software-rasterizer"]
        yield playwright.chromium.launch(executable_path=path, args=no_gpu)


@pytest.fixture(scope="package")
def site(chromium, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    with serving(folder) as server:
        subprocess.run(
            [CARDSITE, "createsuperuser", "--noinput", "--username=host", "--email=host@example.com"],
            env=environment(folder) | {"DJANGO_SUPERUSER_PASSWORD": ADMIN_PASSWORD},
            check=True,
        )
        yield server
    assert "Traceback" not in server.log.read_text()


@pytest.fixture
def new_browser(chromium, site):
    """Opens a page with cookies of its own. `refusals` are the HTTP statuses that the test expects."""
    faults, contexts = [], []

    def open_page(refusals=(), **options):
        def on_console(message):
            expected = any(f" {status} " in message.text for status in refusals)
            if message.type == "error" and not expected:
                faults.append(message.text)

        contexts.append(chromium.new_context(base_url=site.url, **options))
        page = contexts[-1].new_page()
        page.on("console", on_console)  # Chromium reports policy violations here too.
        page.on("pageerror", lambda error: faults.append(str(error)))
        return page

    open_page.faults = faults
    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(new_browser):
    return new_browser()
