"""The engine behind a pseudo-terminal, as under `ssh -t` or `docker run -it`."""

import contextlib
import os
import subprocess

import pytest

pty = pytest.importorskip("pty", reason="this system has no pseudo-terminals")

END_OF_INPUT = "\x04"


def typed(engine_path, text):
    """The lines that appear on the terminal, the echo included."""
    ours, theirs = pty.openpty()
    with subprocess.Popen([engine_path], stdin=theirs, stdout=theirs):
        os.close(theirs)
        os.write(ours, (text + END_OF_INPUT).encode())
        shown = b""
        # Linux ends a terminal's output with an error, and macOS with an empty read.
        with contextlib.suppress(OSError):
            while chunk := os.read(ours, 4096):
                shown += chunk
    os.close(ours)
    return shown.decode().splitlines()


@pytest.mark.parametrize(("greeting", "is_strict"), [("", False), ("uci\n", True)])
def test_a_terminal_gets_tables_until_uci_is_sent(engine_path, greeting, is_strict):
    lines = typed(engine_path, greeting + "go depth 3\n")
    assert any(line.startswith("info depth 3 ") for line in lines) == is_strict
    assert any(line.split()[:2] == ["depth", "score"] for line in lines) != is_strict
    assert lines[-1].startswith("bestmove ")
