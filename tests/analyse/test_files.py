"""What `analyse` does to files and terminals."""

import os
import pty
import signal
import subprocess

import pytest

GAME = '[Event "a"]\n\n1. e4 e5 *\n\n'


def refusal(command, *arguments, **streams):
    run = subprocess.run(
        [*command, "--depth", "1", *arguments], stderr=subprocess.PIPE, text=True, **streams
    )
    assert run.returncode == 1
    return run.stderr


def test_the_input_is_never_written_to(command, tmp_path):
    games = tmp_path / "games.pgn"
    games.write_text(GAME)
    (tmp_path / "soft").symlink_to(games)
    (tmp_path / "hard").hardlink_to(games)
    for name in ["games.pgn", "soft", "hard"]:
        assert "it is the input" in refusal(command, games, "--html", tmp_path / name)
    with games.open() as source, games.open("a") as end:
        assert "it is the input" in refusal(command, "-", "--html", games, stdin=source)
        assert "it is the input" in refusal(command, games, stdout=end)
    assert "UCI session" in refusal(command, games, "--option", f"Debug Log File={games}")
    assert games.read_text() == GAME


@pytest.mark.parametrize("text", [GAME, "<!DOCTYPE html>\n<title>Rookery search tree</title>"])
def test_another_kind_of_file_is_not_replaced(command, tmp_path, text):
    other = tmp_path / "other.html"
    other.write_text(text)
    assert "not a Rookery game review" in refusal(command, "-", "--html", other, input=GAME)
    assert other.read_text() == text


def test_an_older_review_stays_until_there_is_a_new_one(analyse, command, tmp_path):
    page = tmp_path / "review.html"
    analyse(GAME, "--depth", "1", "--html", page)
    old = page.read_text()
    assert "has positions" in refusal(command, "-", "--html", page, input="k7/8/8/8/8/8/8/K7 w")
    assert "has no position or game" in refusal(command, "-", "--html", page, input="")
    with page.open("a") as output:
        assert "output goes there" in refusal(command, "-", "--html", page, input="", stdout=output)
    assert page.read_text() == old
    assert "cannot write" in refusal(command, "-", "--html", tmp_path / "no" / "a", input="")
    analyse("1. d4 *", "--depth", "1", "--html", page)
    assert "d2d4" in page.read_text() and "e7e5" not in page.read_text()


def test_an_interrupt_loses_no_finished_game(command, tmp_path):
    page = tmp_path / "review.html"
    arguments = [*command, "-", "--depth", "1", "--html", page]
    with subprocess.Popen(
        arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:
        # The second game's output shows that the first is on the page.
        for _ in range(2):
            process.stdin.write(GAME)
            process.stdin.flush()
            assert any(line.endswith(" *\n") for line in process.stdout)
        process.send_signal(signal.SIGTERM)
    assert "e7e5" in page.read_text()


def test_a_terminal_gets_a_progress_bar(command):
    ours, theirs = pty.openpty()
    arguments = [*command, "-", "--depth", "1"]
    terminal = {**os.environ, "TERM": "xterm"}
    output = subprocess.check_output(arguments, input=GAME, stderr=theirs, text=True, env=terminal)
    shown = b""
    while b"Blunders" not in shown:
        shown += os.read(ours, 4096)
    assert b" positions in " in shown and "positions" not in output
    os.close(ours)
    os.close(theirs)
