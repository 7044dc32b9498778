"""Talks to one engine process, with a time limit on every wait."""

import contextlib
import os
import queue
import subprocess
import threading
import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from bench.engines import Player
from bench.project import ToolError

PATIENCE_SECONDS = 120.0


class EngineError(ToolError):
    """The engine died, hung or refused a command."""


@dataclass(frozen=True)
class Info:
    """An `info` line of a search."""

    words: list[str]

    def number(self, name: str) -> int | None:
        return int(self.words[self.words.index(name) + 1]) if name in self.words else None

    @property
    def is_exact(self) -> bool:
        return "lowerbound" not in self.words and "upperbound" not in self.words

    @property
    def pv(self) -> list[str]:
        return self.words[self.words.index("pv") + 1 :] if "pv" in self.words else []


@dataclass(frozen=True)
class Search:
    best_move: str
    infos: list[Info]
    ponder_move: str | None = None


class Engine:
    """A running engine that has taken its options and is ready."""

    def __init__(self, player: Player, environment: Mapping[str, str] | None = None) -> None:
        self.name = player.name
        self._process = subprocess.Popen(
            [player.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, **(environment or {})},
            encoding="utf-8",
            errors="replace",
        )
        self.pid = self._process.pid
        self._lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        threading.Thread(target=self._read_output, daemon=True).start()
        try:
            self._declared = {
                line.removeprefix("option name ").partition(" type ")[0]
                for line in self.ask("uci", "uciok")
                if line.startswith("option name ")
            }
            self.configure(player.options)
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        try:
            if failure is None:
                self._quit()
        finally:
            self.close()

    def send(self, command: str) -> None:
        assert self._process.stdin is not None
        try:
            print(command, file=self._process.stdin, flush=True)
        except BrokenPipeError:
            raise self._death() from None

    def ask(self, command: str, last: str, seconds: float = PATIENCE_SECONDS) -> list[str]:
        """Sends a command and returns the reply, through the line that starts with `last`."""
        self.send(command)
        deadline = time.monotonic() + seconds
        reply: list[str] = []
        while not (reply and reply[-1].startswith(last)):
            try:
                line = self._lines.get(timeout=max(deadline - time.monotonic(), 0))
            except queue.Empty:
                message = f"{self.name} gave no `{last}` within {seconds:g} s of `{command}`"
                raise EngineError(message) from None
            if line is None:
                raise self._death()
            if line.startswith("info string ERROR"):
                raise EngineError(f"{self.name} said: {line}")
            reply.append(line)
        return reply

    def configure(self, options: Mapping[str, object]) -> None:
        for name, value in options.items():
            if name not in self._declared:
                raise EngineError(f"{self.name} doesn't have option {name}")
            self.send(f"setoption name {name} value {value}")
        self.ask("isready", "readyok")

    def new_game(self) -> None:
        self.send("ucinewgame")
        self.ask("isready", "readyok")

    def search(self, fen: str, limit: str, moves: str = "") -> Search:
        self.send(f"position fen {fen} moves {moves}" if moves else f"position fen {fen}")
        return self.finish_search(f"go {limit}")

    def finish_search(self, command: str, seconds: float = PATIENCE_SECONDS) -> Search:
        *lines, last = (line.split() for line in self.ask(command, "bestmove ", seconds))
        infos = [Info(words) for words in lines if words[:1] == ["info"] and "string" not in words]
        return Search(last[1], infos, *last[3:4])

    def _read_output(self) -> None:
        assert self._process.stdout is not None
        with self._process.stdout as output:
            for line in output:
                self._lines.put(line.strip())
        self._lines.put(None)

    def _quit(self) -> None:
        self.send("quit")
        try:
            if self._process.wait(PATIENCE_SECONDS) != 0:
                raise self._death()
        except subprocess.TimeoutExpired:
            raise EngineError(f"{self.name} did not quit") from None

    def close(self) -> None:
        """Ends the process at once."""
        self._process.kill()
        self._process.wait()
        assert self._process.stdin is not None
        with contextlib.suppress(BrokenPipeError):
            self._process.stdin.close()

    def _death(self) -> EngineError:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        return EngineError(f"{self.name} ended with status {self._process.returncode}")
