"""Go on with an interrupted match of any kind. No game is lost or counted twice."""

import argparse
import os
from pathlib import Path

from bench import cli, commands, runs


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, nargs="?", help="the run's (default: the newest)")
    cli.add_concurrency(parser)


def run(arguments: argparse.Namespace) -> None:
    directory = (arguments.folder or runs.newest()).resolve()
    cwd, (name, *words) = runs.command(directory)
    os.chdir(cwd)
    command, earlier = commands.parse(name, words)
    earlier.resumed = directory
    earlier.concurrency = arguments.concurrency or earlier.concurrency
    command(earlier)
