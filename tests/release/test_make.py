"""The released targets and variables of the Makefile."""

import subprocess

import pytest
from released import ROOT, entries, path_with

# Even a dry run calls cargo. Two variables reach it through the environment.
CARGO = '#!/bin/sh\necho "$EVALFILE $ROOKERY_SYZYGY"\n'


@pytest.mark.parametrize("line", entries("make.txt"), ids=lambda line: line.split()[0])
def test_the_target_runs_and_uses_its_variables(tmp_path, line):
    result = subprocess.run(
        ["make", "--dry-run", *line.split()],
        cwd=ROOT,
        env={"PATH": path_with(tmp_path, "cargo", CARGO)},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stderr
    assert not result.stdout.startswith("make: "), "the target has no commands"
    for setting in line.split():
        assert setting.partition("=")[2] in result.stdout, setting
