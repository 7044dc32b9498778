"""The page of `rookery tree --html`, opened in a browser."""

import json
import os
import subprocess
from pathlib import Path

import pytest

ENGINE = os.environ.get("ROOKERY_ENGINE", Path(__file__).parents[2] / "rookery")


@pytest.fixture
def page(browser):
    """A tab in which no script may fail and nothing may be fetched."""
    page, faults = browser.new_page(viewport={"width": 1280, "height": 800}), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda request: request.is_navigation_request() or faults.append(request))
    yield page
    page.close()
    assert not faults


@pytest.fixture
def draw(page, tmp_path):
    """Opens the page of a search, and returns its report."""

    def run(*flags):
        path = tmp_path / "tree.html"
        report = subprocess.check_output([ENGINE, "tree", "--json", "--html", path, *flags])
        page.goto(path.as_uri())
        return json.loads(report)

    return run
