"""What the Python tests of the release share."""

import os
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]


def entries(name):
    """The lines of a list in `interface/`, without blanks and comments."""
    lines = (HERE / "interface" / name).read_text().splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def path_with(folder, program, script):
    """A PATH on which a script stands in for a program."""
    (folder / program).write_text(script)
    (folder / program).chmod(0o755)
    return f"{folder}{os.pathsep}{os.environ['PATH']}"
