"""Measure and test a UCI engine. `python3 -m bench COMMAND --help` explains a command."""

import importlib
import sys

from bench import cli

COMMANDS = {
    "sprt": "test the working tree against a git revision",
    "gauntlet": "play other engines",
    "match": "play the engine against itself with different values of an option",
    "nodes": "plot Elo against nodes, for two builds or for several switches at once",
    "speed": "measure speed and memory, as ratios within one run",
    "clean": "play strict games that must end with no warning, crash or loss on time",
    "mates": "count mates found, and check every mate score and line",
    "endgames": "mate a bare king against best defence",
    "soak": "run with many threads and a huge table, and for thousands of games",
    "tree": "measure move ordering and the root drivers, for docs/tree.md",
}
PACKAGES = {"chess": "python-chess", "matplotlib": "Matplotlib"}


def main() -> None:
    parser = cli.parser("python3 -m bench", __doc__)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    name = parser.parse_args(sys.argv[1:2]).command

    # Only the chosen command is imported, so that matches need nothing but the standard library.
    try:
        command = importlib.import_module(f"bench.commands.{name}")
    except ModuleNotFoundError as error:
        if error.name not in PACKAGES:
            raise
        sys.exit(f"error: `{name}` needs {PACKAGES[error.name]}: pip install {error.name}")
    parser = cli.parser(f"python3 -m bench {name}", command.__doc__)
    command.configure(parser)
    cli.execute(command.run, parser.parse_intermixed_args(sys.argv[2:]))


if __name__ == "__main__":
    main()
