"""One module a command: `configure` declares its flags and `run` does its work."""

import argparse
import importlib
import sys
from collections.abc import Callable, Sequence

from bench import cli

PACKAGES = {"chess": "python-chess", "matplotlib": "Matplotlib"}


def parse(
    name: str, words: Sequence[str]
) -> tuple[Callable[[argparse.Namespace], None], argparse.Namespace]:
    """A command's function, and the arguments to call it with."""
    # Only the chosen command is imported, so that matches need nothing but the standard library.
    try:
        command = importlib.import_module(f"bench.commands.{name}")
    except ModuleNotFoundError as error:
        if error.name not in PACKAGES:
            raise
        sys.exit(f"error: `{name}` needs {PACKAGES[error.name]}: pip install {error.name}")
    parser = cli.parser(f"python3 -m bench {name}", command.__doc__)
    command.configure(parser)
    parser.set_defaults(resumed=None)
    return command.run, parser.parse_intermixed_args(words)
