"""The released commands and flags of the Python tools."""

import os
import subprocess
import sys

import pytest
from released import ROOT, entries

LINES = entries("python.txt")


@pytest.fixture
def python(tmp_path):
    def run(line):
        return subprocess.run(
            [sys.executable, "-m", *line.split()],
            cwd=tmp_path,
            env={**os.environ, "PATH": "", "PYTHONPATH": str(ROOT), "ROOKERY_RUNS": str(tmp_path)},
            capture_output=True,
            text=True,
        )

    return run


@pytest.mark.parametrize("line", LINES, ids=lambda line: line[:30])
def test_the_command_line_is_accepted(python, line):
    result = python(line)
    # A refusal by the parser would exit with 2.
    assert result.returncode == 1, result.stderr
    assert result.stderr.startswith("error: ")


@pytest.mark.parametrize("tool", ["bench", "bench sprt", "tuning.spsa", "tuning.openbench"])
def test_the_tool_gives_its_help_and_version(python, tool):
    for flag in ("-h", "--help"):
        assert python(f"{tool} {flag}").stdout.startswith("usage: ")
    assert python(f"{tool} --version").stdout.startswith("rookery ")
