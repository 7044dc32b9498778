"""The tunables of the `make tune` build that $ROOKERY_TUNE_ENGINE names."""

import os
import re
import subprocess

import pytest
from released import entries

ENGINE = os.environ.get("ROOKERY_TUNE_ENGINE")
pytestmark = pytest.mark.skipif(not ENGINE, reason="no ROOKERY_TUNE_ENGINE")


def run(*commands):
    return subprocess.check_output([ENGINE, *commands], text=True)


def spin_options():
    return dict(re.findall(r"(?m)^option name (.+) type spin default (\S+)", run("uci")))


def nodes(*commands):
    return re.findall(r" nodes (\d+)", run(*commands, "go depth 12"))[-1]


def test_every_released_tunable_is_an_option_and_in_the_spsa_input():
    released = set(entries("tune-options.txt"))
    assert released <= spin_options().keys()
    assert released <= {line.split(",")[0] for line in run("spsa").splitlines()}


def test_a_tunable_set_through_uci_changes_the_search():
    default = int(spin_options()["futility_base"])
    untouched = nodes()
    assert nodes(f"setoption name futility_base value {default}") == untouched
    assert nodes(f"setoption name futility_base value {default + 100}") != untouched
