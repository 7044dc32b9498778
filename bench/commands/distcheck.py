"""Run each archive's program in every way that this machine can, and compare the bench counts.

The x86-64 programs also run on emulated CPUs, the oldest of which has no AVX2 and no POPCNT.
A way whose emulator is not installed is named as not run.
"""

import argparse
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from bench import cli
from bench.dist import archives, wine
from bench.dist.platforms import OLDEST_GLIBC, WINDOWS, Platform
from bench.project import ToolError

# QEMU's models, with the kernel that the engine must choose on each.
EMULATED_CPUS = {
    "x86_64": {"qemu64": "portable", "Haswell": "avx2"},
    "aarch64": {"cortex-a53": "neon"},
}
SYSTEMS = {"Linux": "linux", "Darwin": "macos"}


@dataclass(frozen=True)
class Way:
    name: str
    launcher: list[str]
    kernel: str | None = None
    missing: str | None = None
    """What would have to be installed."""


def configure(parser: argparse.ArgumentParser) -> None:
    archives.add_folder(parser)
    parser.add_argument("--depth", type=cli.positive, help="for a shorter bench")


def run(arguments: argparse.Namespace) -> None:
    listed = archives.listed(arguments.dist)
    bench = ["bench", *(["--depth", str(arguments.depth)] if arguments.depth else [])]
    counts = []
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        if WINDOWS in listed and wine.loader():
            stack.enter_context(wine.running())
        for platform, archive in listed.items():
            program = archives.unpack(archive, platform, Path(folder))
            check_glibc(program)
            for way in _ways(platform):
                if way.missing:
                    print(f"{platform.name}, {way.name}: NOT RUN, for want of {way.missing}")
                    continue
                kernel = _printed(way, program, ["compiler"], r"Kernel: (\w+)")
                if way.kernel not in (None, kernel):
                    raise ToolError(f"{platform.name}, {way.name}: chose the {kernel} kernel")
                counts.append(_printed(way, program, bench, r"(\d+) nodes \d+ nps"))
                print(f"{platform.name}, {way.name}: {counts[-1]} nodes, {kernel}", flush=True)
    if len(set(counts)) != 1:
        raise ToolError("the bench counts differ" if counts else "no program could be run")
    print(f"All {len(counts)} runs count {counts[0]} nodes")


def check_glibc(program: Path) -> None:
    for minor in re.findall(rb"GLIBC_2\.(\d+)", program.read_bytes()):
        if int(minor) > int(OLDEST_GLIBC.removeprefix("2.")):
            raise ToolError(f"{program.parent.name} needs glibc 2.{int(minor)}")


def _ways(platform: Platform) -> Iterator[Way]:
    host = os.uname()
    has_processor = host.machine.replace("arm64", "aarch64") == platform.processor
    if platform.system == "windows":
        loader = wine.loader()
        if loader is None or not has_processor:
            yield Way("Wine", [], missing="wine64 on x86-64")
            return
        yield Way("Wine", wine.command(loader))
        # Wine would otherwise start itself again, outside the emulator.
        prefix = wine.command("WINELOADERNOEXEC=1")
        emulated = _emulated(platform, "qemu64", has_processor)
        launcher = [*prefix, *emulated.launcher, loader]
        yield Way(f"Wine under {emulated.name}", launcher, emulated.kernel, emulated.missing)
        return
    if has_processor and SYSTEMS.get(host.sysname) == platform.system:
        yield Way("native", [])
    elif platform.system == "macos":
        yield Way("native", [], missing="such a Mac")
    if platform.system == "linux":
        for cpu in EMULATED_CPUS[platform.processor]:
            yield _emulated(platform, cpu, has_processor)


def _emulated(platform: Platform, cpu: str, has_processor: bool) -> Way:
    qemu = f"qemu-{platform.processor}"
    libraries = Path("/" if has_processor else f"/usr/{platform.processor}-linux-gnu")
    missing = None if libraries.exists() else f"a C library in {libraries}"
    return Way(
        f"QEMU's {cpu}",
        [qemu, "-cpu", cpu, "-L", str(libraries)],
        EMULATED_CPUS[platform.processor][cpu],
        missing if shutil.which(qemu) else qemu,
    )


def _printed(way: Way, program: Path, words: list[str], pattern: str) -> str:
    command = [*way.launcher, str(program), *words]
    result = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    found = re.search(pattern, result.stdout)
    if result.returncode != 0 or found is None:
        failure = f"{program.parent.name}, {way.name}: `{words[0]}` exited with {result.returncode}"
        raise ToolError("\n  ".join([failure, *(result.stdout + result.stderr).splitlines()[-4:]]))
    return found[1]
