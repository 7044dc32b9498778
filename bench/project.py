"""Where the tools keep their files, and how they fail."""

import os
import subprocess
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RUNS = Path(os.environ.get("ROOKERY_RUNS") or ROOT / ".runs").resolve()


class ToolError(Exception):
    """A failure that the user can act on, shown without a traceback."""


def new_run(kind: str) -> Path:
    """Makes a folder for the games, logs and binaries of one run."""
    parent = RUNS / kind
    parent.mkdir(parents=True, exist_ok=True)
    return Path(tempfile.mkdtemp(prefix=time.strftime("%Y%m%d-%H%M%S-"), dir=parent))


def output_of(*command: str | Path) -> str:
    """What a program prints, if it succeeds."""
    result = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if result.returncode != 0:
        raise ToolError(f"{' '.join(map(str, command))} failed:\n{result.stderr}")
    return result.stdout


def write_whole(path: Path, text: str) -> None:
    """Writes a file so that it appears whole or not at all."""
    partial = path.with_name(f"{path.name}.{os.getpid()}.partial")
    with partial.open("w", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)


def read_lines(path: Path) -> list[tuple[int, str]]:
    """The numbered lines of a user's text file, without blank lines and `#` comments."""
    data = path.read_bytes()
    encoding = "utf-16" if data.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig"
    lines = (" ".join(line.split()) for line in data.decode(encoding, "replace").splitlines())
    return [(number, line) for number, line in enumerate(lines, 1) if line and line[0] != "#"]


def cores() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
