"""The engines that the tools run: known opponents, given binaries and builds of our own."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from bench.project import ROOT, RUNS, ToolError


@dataclass(frozen=True)
class Player:
    """A binary with its UCI options."""

    name: str
    path: Path
    options: Mapping[str, str] = field(default_factory=dict)

    def with_options(self, options: Mapping[str, object]) -> Self:
        added = {name: str(value) for name, value in options.items()}
        return replace(self, options={**self.options, **added})

    def named(self, name: str) -> Self:
        return replace(self, name=name)


# Weakest first. Each is the program of the Debian package with the same name as its binary.
KNOWN = {
    "glaurung": ("glaurung", {"OwnBook": "false"}),
    "ethereal": ("ethereal-chess", {"MoveOverhead": "10"}),
    "stockfish-classical": ("stockfish", {"Use NNUE": "false"}),
    "stockfish": ("stockfish", {}),
}
# Ethereal 12 answers `go nodes` from depth 1, so a match at fixed nodes would measure nothing.
WITHOUT_NODE_LIMIT = {"ethereal"}


def find(name: str) -> Player:
    """A known engine, a program on PATH, or a binary given by its path."""
    program, options = KNOWN.get(name, (name, {}))
    # Debian installs chess engines in a folder that is not on every PATH.
    folders = os.pathsep.join([*os.get_exec_path(), "/usr/games"])
    path = shutil.which(program, path=folders) or shutil.which(program, path=os.curdir)
    if path is None and name in KNOWN:
        raise ToolError(f"{program} is not installed; on Debian: apt install {program}")
    if path is None:
        raise ToolError(f"{name} is neither an executable file nor one of: {', '.join(KNOWN)}")
    return Player(Path(name).name, Path(path).absolute(), options)


def under_test(name: str | None, directory: Path, *settings: str) -> Player:
    """The engine named, or else the working tree, built where later builds leave it alone."""
    if name is not None:
        return find(name)
    return build(directory / "rookery", *settings)


def build(binary: Path, *settings: str, tree: Path = ROOT) -> Player:
    # An outer `make` must not pass its own settings, such as EXE, down to this one.
    environment = {k: v for k, v in os.environ.items() if k not in ("MAKEFLAGS", "MFLAGS")}
    command = ["make", "--silent", "--no-print-directory", f"EXE={binary}", *settings]
    if subprocess.run(command, cwd=tree, env=environment, stdout=sys.stderr).returncode != 0:
        raise ToolError(f"could not build {binary.name}")
    return Player(binary.name, binary)


def base(name: str) -> Player:
    """A binary given by its path, or else a git revision."""
    return find(name) if Path(name).is_file() else revision(name)


def revision(name: str) -> Player:
    """Builds a git revision with its own net, or reuses the earlier build of that commit."""
    lookup = ["git", "rev-parse", "--verify", "--quiet", "--short=12", f"{name}^{{commit}}"]
    found = subprocess.run(lookup, cwd=ROOT, capture_output=True, text=True)
    if found.returncode != 0:
        raise ToolError(f"{name} is not a git revision of this project")
    commit = found.stdout.strip()
    binary = RUNS / "revisions" / commit
    if not binary.exists():
        # Cargo judges freshness by file times, so two revisions must not share a target folder.
        with tempfile.TemporaryDirectory() as tree:
            archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
            subprocess.run(["tar", "-xf", "-"], cwd=tree, input=archive, check=True)
            build(binary, "EVALFILE=", tree=Path(tree))
    return Player(commit, binary)
