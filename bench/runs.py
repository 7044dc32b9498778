"""A run's folder, which holds all that is needed to resume it: its command and its players."""

import argparse
import hashlib
import json
import sys
from collections.abc import Callable
from pathlib import Path

from bench import engines, matches
from bench.engines import Player
from bench.project import RUNS, ToolError, new_run, write_whole

COMMAND_FILE = "command.json"


def begin(kind: str, arguments: argparse.Namespace) -> Path:
    """Makes the folder of a new run and fixes its seed, unless a run is being resumed."""
    if arguments.resumed:
        return Path(arguments.resumed)
    directory = new_run(kind)
    arguments.seed = matches.seed(arguments)
    words = [*sys.argv[1:], "--seed", str(arguments.seed)]
    write_whole(directory / COMMAND_FILE, json.dumps({"cwd": str(Path.cwd()), "words": words}))
    return directory


def newest() -> Path:
    commands = list(RUNS.glob(f"*/*/{COMMAND_FILE}"))
    if not commands:
        raise ToolError(f"{RUNS} has no run to resume")
    return max(commands, key=lambda path: path.stat().st_mtime).parent


def command(directory: Path) -> tuple[Path, list[str]]:
    """The working folder and the arguments that started the run."""
    try:
        saved = json.loads((directory / COMMAND_FILE).read_text(encoding="utf-8"))
        return Path(saved["cwd"]), list(saved["words"])
    except (FileNotFoundError, ValueError, KeyError):
        raise ToolError(f"{directory} is not the folder of a run that can be resumed") from None


def pinned(directory: Path, role: str, find: Callable[[], Player]) -> Player:
    """Finds or builds a player once. A resumed run gets the same binary, whatever has moved on."""
    record = directory / f"player-{role}.json"
    if not record.exists():
        found = find()
        fields = [found.name, str(found.path), dict(found.options), _digest(found.path)]
        write_whole(record, json.dumps(fields))
    name, path, options, digest = json.loads(record.read_text(encoding="utf-8"))
    if _digest(Path(path)) != digest:
        raise ToolError(f"{path} has changed since this run began")
    return Player(name, Path(path), options)


def engine_under_test(directory: Path, arguments: argparse.Namespace, *settings: str) -> Player:
    return pinned(
        directory, "engine", lambda: engines.under_test(arguments.engine, directory, *settings)
    )


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
