"""Lichess-bot itself, from the checkout that $ROOKERY_LICHESS_BOT names, plays whole games."""

import contextlib
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import chess
import pytest
from lichess_stand_in import TOKEN, StandIn

CHECKOUT = Path(os.environ.get("ROOKERY_LICHESS_BOT", "")).resolve()
OUR_CONFIG = Path(__file__).parents[2] / "docs/lichess-bot.yml"
PATIENCE_SECONDS = 180

pytestmark = pytest.mark.skipif(
    "ROOKERY_LICHESS_BOT" not in os.environ, reason="ROOKERY_LICHESS_BOT is not set"
)


@contextlib.contextmanager
def running_bot(folder, config_path, engine_path, url):
    """Changes only where the config points: the server, the token and the engine's name."""
    import yaml  # One of lichess-bot's requirements.

    shutil.copytree(CHECKOUT, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".git"))
    shutil.copy(engine_path, folder / "engines" / "rookery")
    config = yaml.safe_load(config_path.read_text()) | {"url": url, "token": TOKEN}
    config["engine"]["name"] = "rookery"
    (folder / "config.yml").write_text(yaml.safe_dump(config))
    with (folder / "output.log").open("w") as output:
        bot = subprocess.Popen(
            [sys.executable, "lichess-bot.py", "-v", "--logfile", "bot.log"],
            cwd=folder,
            env={**os.environ, "LICHESS_BOT_TOKEN": TOKEN, "no_proxy": "127.0.0.1"},
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
    try:
        yield bot
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(bot.pid, signal.SIGKILL)
        bot.wait()


def challenge(folder, config, engine_path, board, is_over):
    """Challenges the bot, and returns the status once `is_over` says so of the server."""
    with StandIn(board) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        with running_bot(folder, config, engine_path, server.url) as bot:
            deadline = time.monotonic() + PATIENCE_SECONDS
            while not is_over(server):
                assert bot.poll() is None and time.monotonic() < deadline, f"see {folder}/bot.log"
                time.sleep(0.2)
        server.shutdown()
    return server.status


@pytest.mark.parametrize(
    ("config", "board"),
    [
        (CHECKOUT / "config.yml.default", chess.Board()),
        (OUR_CONFIG, chess.Board.from_chess960_pos(77)),
    ],
    ids=["stock", "ours"],
)
def test_the_bot_accepts_a_challenge_and_wins(tmp_path, engine_path, config, board):
    log_path = tmp_path / "bot.log"

    def is_over(server):
        return server.finished.is_set() and "Game over" in log_path.read_text()

    status = challenge(tmp_path, config, engine_path, board, is_over)
    log = log_path.read_text()
    assert (status, board.result()) == ("mate", "1-0")
    assert "<< go ponder" in log
    assert "Traceback" not in log


def test_our_config_declines_a_position_that_the_engine_would_refuse(tmp_path, engine_path):
    board = chess.Board("rnbqkbnr/pppppppp/8/8/8/PPPPPPPP/PPPPPPPP/RNBQKBNR w KQkq - 0 1")
    status = challenge(
        tmp_path, OUR_CONFIG, engine_path, board, lambda server: server.status != "started"
    )
    assert status == "declined"
