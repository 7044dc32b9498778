import os
import subprocess
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def command():
    """The start of a command line, for $ROOKERY_ENGINE or the binary that `make` leaves."""
    return [Path(os.getenv("ROOKERY_ENGINE") or Path(__file__).parents[2] / "rookery"), "analyse"]


@pytest.fixture
def analyse(command, tmp_path):
    """Reviews a PGN file with the given text, and returns the output."""

    def run(text, *flags):
        path = tmp_path / "games.pgn"
        path.write_text(text, encoding="utf-8")
        return subprocess.check_output([*command, path, *flags], encoding="utf-8")

    return run
