import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def engine_path():
    """The binary that $ROOKERY_ENGINE names, or the one that `make` leaves."""
    path = Path(os.environ.get("ROOKERY_ENGINE", Path(__file__).parents[2] / "rookery"))
    assert path.is_file(), f"no engine at {path}: run `make`, or set ROOKERY_ENGINE"
    return path.resolve()
