"""Build an archive for each platform, and their checksums.

Zig comes from PyPI. Rust's standard libraries come from conda-forge if micromamba is on PATH,
and otherwise from rustup.
"""

import argparse

from bench import cli
from bench.dist import archives, toolchain
from bench.dist.build import build
from bench.dist.platforms import PLATFORMS
from bench.project import ToolError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "platforms",
        nargs="*",
        type=cli.one_of(PLATFORMS),
        metavar="PLATFORM",
        help=f"{', '.join(PLATFORMS)} (default: all)",
    )
    archives.add_folder(parser)


def run(arguments: argparse.Namespace) -> None:
    arguments.dist.mkdir(parents=True, exist_ok=True)
    rust, zig = toolchain.rust(), toolchain.zig()
    results = []
    for name in arguments.platforms or PLATFORMS:
        platform = PLATFORMS[name]
        print(f"Building for {name}", flush=True)
        flags = rust.add_target(platform.target)
        missing = f"Rust's standard library for {platform.target} could not be installed"
        if flags is not None:
            built = build(platform, zig, rust.environment, flags)
            results.append(f"Wrote {archives.pack(arguments.dist, platform, built)}")
        elif platform.is_required or arguments.platforms:
            raise ToolError(missing)
        else:
            results.append(f"SKIPPED {name}: {missing}")
    print(*results, f"Wrote {arguments.dist / archives.CHECKSUMS}", sep="\n")
