"""Runs Windows programs under Wine, in a prefix of the project's own."""

import os
import shlex
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bench.dist import toolchain
from bench.project import ROOT, ToolError

# A prefix links to the whole file system, and cargo walks every folder of the project but this one.
PREFIX = ROOT / "target" / "wine-prefix"
DRIVE_C = PREFIX / "drive_c"
SETTINGS = {
    "WINEPREFIX": str(PREFIX),
    "WINEDEBUG": "-all",
    # No offers to download Mono and Gecko, and no entries in the user's menus.
    "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
    # File names are UTF-8, and the ANSI code page is 1252.
    "LC_ALL": "C.UTF-8",
}


def loader() -> str | None:
    """The program itself, rather than Debian's script around it, which QEMU could not run."""
    folders = os.pathsep.join(["/usr/lib/wine", *os.get_exec_path()])
    return shutil.which("wine64", path=folders) or shutil.which("wine", path=folders)


@contextmanager
def running() -> Iterator[str]:
    """Keeps Wine's server up, so that programs start quickly. Gives the loader."""
    wine = loader()
    if wine is None:
        raise ToolError("Wine is not installed; on Debian: apt install wine wine64")
    environment = {**os.environ, **SETTINGS}
    PREFIX.mkdir(parents=True, exist_ok=True)
    subprocess.run(["wineserver", "--persistent"], env=environment)
    try:
        # Wine's services would otherwise hold the first engine's pipes open.
        quiet = subprocess.DEVNULL
        boot = subprocess.run([wine, "wineboot"], env=environment, stdout=quiet, stderr=quiet)
        if boot.returncode != 0:
            raise ToolError(f"Wine could not set up {PREFIX}")
        _provide_process_prng()
        yield wine
    finally:
        subprocess.run(["wineserver", "--kill"], env=environment)


def command(*words: str | Path) -> list[str]:
    """A command, run with Wine's settings."""
    return ["env", *(f"{name}={value}" for name, value in SETTINGS.items()), *map(str, words)]


def write_launcher(path: Path, wine: str, program: Path) -> Path:
    """A script that tools can start as if it were the engine."""
    path.write_text(f'#!/bin/sh\nexec {shlex.join(command(wine, program))} "$@"\n', "utf-8")
    path.chmod(0o755)
    return path


def windows_path(path: Path) -> str:
    return "\\".join(["C:", *path.relative_to(DRIVE_C).parts])


def _provide_process_prng() -> None:
    library = DRIVE_C / "windows" / "system32" / "bcryptprimitives.dll"
    if not library.exists():
        source = Path(__file__).with_name("process_prng.c")
        compiler: list[str | Path] = [toolchain.zig(), "-m", "ziglang", "cc"]
        flags = ["-target", "x86_64-windows-gnu", "-shared", "-s", "-O2", "-ladvapi32"]
        if subprocess.run([*compiler, source, *flags, "-o", library]).returncode != 0:
            raise ToolError(f"could not build {source}")
