"""A released SPSA tune resumes, and ends where the released tool ended it."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from released import HERE, ROOT, path_with

ENGINE = os.environ.get("ROOKERY_ENGINE", ROOT / "rookery")
FIRST_COMMAND = (
    "futility_base=150 razor_base --engine rookery-tune --nodes 300 --games 24 --pairs 2 --step 2 "
    "--rate 3 --hash 2 --seed 5 --chess960 --no-adjudication --time-margin 7 --option Contempt=9"
)


@pytest.mark.parametrize("settings", ["", FIRST_COMMAND], ids=["no settings", "the same command"])
def test_the_tune_goes_on_from_its_state(tmp_path, settings):
    shutil.copy(HERE / "files/spsa/state.json", tmp_path)
    # It is asked only for openings.
    shutil.copy(ENGINE, tmp_path / "rookery")
    script = f"#!{sys.executable}\n{(HERE / 'fastchess_stand_in.py').read_text()}"
    result = subprocess.run(
        [sys.executable, "-m", "tuning.spsa", "--dir", tmp_path, *settings.split()],
        cwd=ROOT,
        env={**os.environ, "PATH": path_with(tmp_path, "fastchess", script)},
        capture_output=True,
        text=True,
    )
    assert result.stdout.startswith("Resuming after iteration 2\n"), result.stderr

    state = json.loads((tmp_path / "state.json").read_text())
    released = json.loads((HERE / "files/spsa/finished.json").read_text())
    assert (state["seed"], state["iterations_done"]) == (5, 6)
    assert state["settings"].items() >= released["settings"].items()
    for parameter, expected in zip(state["parameters"], released["parameters"], strict=True):
        assert {key: parameter[key] for key in expected} == pytest.approx(expected)

    log = (tmp_path / "fastchess.log").read_text()
    assert log.count("Finished game") == 16
    for setting in ("nodes=300", "Hash=2", "Contempt=9", "timemargin=7", "fischerandom"):
        assert setting in log
    assert "-resign" not in log
