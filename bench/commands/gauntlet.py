"""Play a match against each opponent, all from the same openings."""

import argparse
from functools import partial

from bench import engines, fastchess, matches, runs
from bench.project import ToolError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "opponents",
        nargs="*",
        metavar="OPPONENT",
        help=f"a path, or one of {', '.join(engines.KNOWN)} (default: all of those)",
    )
    matches.add_settings(parser, games=200)
    matches.add_side_options(parser)


def run(arguments: argparse.Namespace) -> None:
    names = arguments.opponents or list(engines.KNOWN)
    if arguments.nodes and (unable := engines.WITHOUT_NODE_LIMIT.intersection(names)):
        raise ToolError(f"{', '.join(unable)} cannot play to a node limit; use a time control")
    fastchess.locate()
    directory = runs.begin("gauntlet", arguments)
    opponents = [
        runs.pinned(directory, f"opponent-{index}", partial(engines.find, name))
        for index, name in enumerate(names)
    ]
    engine = runs.engine_under_test(directory, arguments)
    conditions = matches.conditions(arguments, engine, directory)
    for opponent in opponents:
        matches.show(
            matches.equip(engine, arguments, arguments.engine_option),
            matches.equip(opponent, arguments, arguments.opponent_option),
            conditions,
            directory,
        )
