"""XBoard drives the engine through PolyGlot, in a window on a virtual display."""

import os
import re
import shutil
import signal
import subprocess
import time

import chess.pgn
import pytest

PATH = os.pathsep.join([*os.get_exec_path(), "/usr/games"])
PATIENCE_SECONDS = 60

pytestmark = pytest.mark.skipif(
    not all(shutil.which(program, path=PATH) for program in ("xboard", "polyglot", "Xvfb")),
    reason="needs xboard, polyglot and Xvfb",
)


@pytest.fixture
def xboard(tmp_path, engine_path):
    """Starts XBoard with the given flags. It writes all that it hears to `xboard.debug`."""
    screen = subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE, text=True
    )
    display = f":{screen.stdout.readline().strip()}"
    windows = []

    def start(flags):
        (tmp_path / "rookery").symlink_to(engine_path)
        common = "-fcp ./rookery -fUCI -debug -saveSettingsOnExit false -popupExitMessage false"
        window = subprocess.Popen(
            ["xboard", *common.split(), *flags.split()],
            cwd=tmp_path,
            env={"PATH": PATH, "DISPLAY": display, "HOME": str(tmp_path)},
            start_new_session=True,
        )
        windows.append(window)
        return window

    yield start
    for window in windows:
        if window.poll() is None:
            os.killpg(window.pid, signal.SIGKILL)
            window.wait()
    screen.terminate()
    screen.communicate()


def test_a_whole_game(xboard, tmp_path):
    game = "-scp ./rookery -sUCI -matchGames 1 -tc 1 -inc 1 -depth 4 -saveGameFile game.pgn"
    xboard(f"{game} -xponder -xanimate -soundProgram true").wait(PATIENCE_SECONDS)
    with (tmp_path / "game.pgn").open() as file:
        record = chess.pgn.read_game(file)
    assert not record.errors
    assert record.headers["White"].startswith("Rookery")
    assert record.headers["Result"] == record.end().board().result(claim_draw=True) != "*"


def test_analysis_mode(xboard, tmp_path):
    (tmp_path / "mate.fen").write_text("k7/8/2K5/8/8/8/8/7R w - - 0 1\n")
    log = tmp_path / "xboard.debug"
    log.touch()
    window = xboard("-mode Analysis -loadPositionFile mate.fen")
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not re.search(r"<first *: .*\sK(b6|c7) K\w\d R\w\d#", log.read_text()):
        assert window.poll() is None and time.monotonic() < deadline, f"see {log}"
        time.sleep(0.2)
