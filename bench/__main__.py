"""Measure and test a UCI engine. `python3 -m bench COMMAND --help` explains a command."""

import sys

from bench import cli, commands

COMMANDS = {
    "sprt": "test the working tree against a git revision",
    "gauntlet": "play other engines",
    "match": "play the engine against itself with different values of an option",
    "nodes": "plot Elo against nodes, for two builds or for several switches at once",
    "threads": "plot the Elo of 2 to 16 threads against one",
    "resume": "go on with an interrupted sprt, gauntlet, match, nodes or threads",
    "speed": "measure speed and memory, as ratios within one run",
    "clean": "play strict games that must end with no warning, crash or loss on time",
    "ponder": "play games with pondering that must end with no crash or loss on time",
    "mates": "count mates found, and check every mate score and line",
    "endgames": "mate a bare king against best defence",
    "verdicts": "count wrong verdicts on random endings that the tablebases know",
    "soak": "run with many threads and a huge table, and for thousands of games",
    "stress": "search mate problems with random threads, options and limits",
    "tree": "measure move ordering and the root drivers, for docs/tree.md",
    "dist": "build the archives that users download",
    "distcheck": "run the archives' programs, natively or emulated, and compare bench counts",
    "wine": "check the Windows program's paths and UCI, and play strict games, under Wine",
}


def main() -> None:
    parser = cli.parser("python3 -m bench", __doc__)
    choices = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        choices.add_parser(name, help=summary)
    name = parser.parse_args(sys.argv[1:2]).command
    cli.execute(*commands.parse(name, sys.argv[2:]))


if __name__ == "__main__":
    main()
