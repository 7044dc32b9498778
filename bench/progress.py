"""A progress bar that only a terminal sees."""

import shutil
import sys
from typing import Self

BAR_WIDTH = 20


class Progress:
    def __init__(self, title: str, total: int, done: int = 0) -> None:
        self._title = title
        self._total = max(total, 1)
        self._done = done

    def __enter__(self) -> Self:
        self.advance(0)
        return self

    def __exit__(self, *_: object) -> None:
        self._draw("")

    def advance(self, steps: int = 1, note: str = "") -> None:
        self._done += steps
        bar = "#" * (BAR_WIDTH * self._done // self._total)
        self._draw(f"{self._title} [{bar:<{BAR_WIDTH}}] {self._done}/{self._total} {note}")

    def print(self, line: str) -> None:
        """Prints a lasting line in place of the bar, which returns with the next step."""
        self._draw("")
        print(line, flush=True)

    @staticmethod
    def _draw(text: str) -> None:
        if sys.stderr.isatty():
            width = shutil.get_terminal_size().columns - 1
            print(f"\r\x1b[K{text[:width]}", end="", file=sys.stderr, flush=True)
