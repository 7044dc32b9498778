"""Time controls, spelt as fastchess spells them: [MOVES/][MINUTES:]SECONDS[+INCREMENT]."""

import argparse
import re
from dataclasses import dataclass

_SPELLING = re.compile(r"(?:(\d+)/)?(?:(\d+):)?(\d+(?:\.\d+)?)(?:\+(\d+(?:\.\d+)?))?")


@dataclass(frozen=True)
class TimeControl:
    moves: int
    """In each period; 0 if there is only one."""
    seconds: float
    increment: float


def parse(text: str) -> TimeControl:
    parts = _SPELLING.fullmatch(text)
    if not parts:
        raise argparse.ArgumentTypeError(f"{text!r} is not a time control such as 8+0.08 or 40/60")
    moves, minutes, seconds, increment = (float(part or 0) for part in parts.groups())
    return TimeControl(int(moves), 60 * minutes + seconds, increment)


def checked(text: str) -> str:
    parse(text)
    return text
