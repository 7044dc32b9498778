"""Installs the cross-compilers: Rust from conda-forge or rustup, and Zig from PyPI."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from bench.project import RUNS, ToolError

# `.ci/check-targets` installs the same one, in the same folder.
CONDA_RUST = "1.96.0"
ZIG = RUNS / "zig"


class Rustup:
    """The user's own toolchain."""

    def __init__(self) -> None:
        self.environment: dict[str, str] = {}

    def add_target(self, target: str) -> list[str] | None:
        """Cargo's flags for the target, or `None` if its standard library cannot be had."""
        return [] if _succeeds("rustup", "target", "add", target) else None


class Conda:
    """A standard library fits only its own compiler, so both come from conda-forge."""

    def __init__(self) -> None:
        self._prefix = RUNS / f"rust-{CONDA_RUST}"
        if not self._provide("bin/rustc", "rust"):
            raise ToolError(f"micromamba could not install Rust {CONDA_RUST}")
        self.environment = {
            "PATH": os.pathsep.join([str(self._prefix / "bin"), *os.get_exec_path()]),
            "RUSTC": str(self._prefix / "bin" / "rustc"),
            # Allows `-Zbuild-std`. Changing it between targets would rebuild the shared macros.
            "RUSTC_BOOTSTRAP": "1",
        }

    def add_target(self, target: str) -> list[str] | None:
        """Conda-forge lacks some standard libraries, which are then built from their source."""
        if self._provide(f"lib/rustlib/{target}", f"rust-std-{target}", quietly=True):
            return []
        has_source = self._provide("lib/rustlib/src", "rust-src")
        return ["-Zbuild-std=std,panic_abort"] if has_source else None

    def _provide(self, path: str, package: str, quietly: bool = False) -> bool:
        action = "install" if (self._prefix / "conda-meta").exists() else "create"
        return (self._prefix / path).exists() or _succeeds(
            *("micromamba", action, "--quiet", "--yes", "--prefix", self._prefix),
            *("--channel", "conda-forge", f"rust={CONDA_RUST}", f"{package}={CONDA_RUST}"),
            quietly=quietly,
        )


def rust() -> Conda | Rustup:
    if shutil.which("micromamba"):
        return Conda()
    if shutil.which("rustup"):
        return Rustup()
    raise ToolError("rustup or micromamba is needed, to install Rust for other platforms")


def zig() -> Path:
    """The Python that has Zig, as `-m ziglang`. Beside it is `cargo-zigbuild`."""
    python, requirements = ZIG / "bin" / "python", Path(__file__).with_name("requirements.txt")
    has_pip = (ZIG / "bin" / "pip").exists()
    if not has_pip and not _succeeds(sys.executable, "-m", "venv", "--clear", ZIG):
        raise ToolError("Python's venv module is missing; on Debian: apt install python3-venv")
    install = ("-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    if not _succeeds(python, *install, "--requirement", requirements):
        raise ToolError(f"pip could not install Zig and cargo-zigbuild, from {requirements}")
    return python


def _succeeds(*command: str | Path, quietly: bool = False) -> bool:
    return subprocess.run(command, capture_output=quietly).returncode == 0
