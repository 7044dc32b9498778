"""Cross-compiles the engine."""

import json
import os
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from bench.dist.platforms import OLDEST_GLIBC, Platform
from bench.project import ROOT, ToolError, write_whole

TARGET_DIR = ROOT / "target" / "dist"
# `sysinfo` names these libraries, which only Apple's SDK has, but the engine calls nothing in them.
# Empty stubs satisfy the linker, and would fail the link if it ever did.
APPLE_STUBS = {
    "IOKit.framework/IOKit.tbd": "/System/Library/Frameworks/IOKit.framework/Versions/A/IOKit",
    "CoreFoundation.framework/CoreFoundation.tbd": (
        "/System/Library/Frameworks/CoreFoundation.framework/Versions/A/CoreFoundation"
    ),
    "libobjc.tbd": "/usr/lib/libobjc.A.dylib",
}


@dataclass(frozen=True)
class Build:
    program: Path
    version: str
    crates: set[Path]
    """The folders of the other people's crates that the build used."""


def build(
    platform: Platform, zig: Path, environment: Mapping[str, str], flags: Sequence[str]
) -> Build:
    target = platform.target + (f".{OLDEST_GLIBC}" if platform.system == "linux" else "")
    command = [
        *(str(zig.with_name("cargo-zigbuild")), "zigbuild", "--release", "--locked", *flags),
        *("--package", "rookery", "--bin", "rookery", "--target", target),
        *("--target-dir", str(TARGET_DIR), "--message-format", "json-render-diagnostics"),
    ]
    # An outer `make` does not pass its job server down, and an outer cargo must not be used.
    inherited = {k: v for k, v in os.environ.items() if k not in ("MAKEFLAGS", "MFLAGS", "CARGO")}
    settings = {
        "CARGO_ZIGBUILD_PYTHON_PATH": str(zig),
        "CARGO_INCREMENTAL": "0",
        # These outrank the user's flags, whose `target-cpu=native` would break on other machines.
        "CARGO_ENCODED_RUSTFLAGS": "\x1f".join(_rust_flags(platform)),
    }
    result = subprocess.run(
        command, cwd=ROOT, env={**inherited, **environment, **settings}, stdout=subprocess.PIPE
    )
    if result.returncode != 0:
        raise ToolError(f"could not build for {platform.name}")
    messages = [json.loads(line) for line in result.stdout.splitlines()]
    variables = dict(pair for message in messages for pair in message.get("env", []))
    crates = {
        Path(message["manifest_path"]).parent
        for message in messages
        if "manifest_path" in message and message["package_id"].startswith("registry+")
    }
    program = TARGET_DIR / platform.target / "release" / platform.program
    return Build(program, variables["ROOKERY_VERSION"], crates)


def _rust_flags(platform: Platform) -> list[str]:
    # Panic messages would otherwise name the builder's folders.
    flags = [f"--remap-path-prefix={Path.home()}=~", f"--remap-path-prefix={ROOT}=."]
    if platform.system == "macos":
        stubs = _write_apple_stubs()
        flags += [f"-Lnative={stubs}", f"-Lframework={stubs}"]
    return flags


def _write_apple_stubs() -> Path:
    folder = TARGET_DIR / "apple-stubs"
    for file, library in APPLE_STUBS.items():
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        write_whole(
            folder / file,
            "--- !tapi-tbd\ntbd-version: 4\ntargets: [ x86_64-macos, arm64-macos ]\n"
            f"install-name: '{library}'\n...\n",
        )
    return folder
