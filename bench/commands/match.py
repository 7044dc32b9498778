"""Play the engine against itself: each value of an option meets the value before it.

examples:
  python3 -m bench match Threads 1 2
  python3 -m bench match Driver PVS MTDf SSS --against-first --nodes 20000
  python3 -m bench match UCI_Elo 1200 1600 2000 --option UCI_LimitStrength=true
"""

import argparse

from bench import fastchess, matches, runs


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="OPTION", help="the UCI option that differs")
    parser.add_argument("first", metavar="FIRST", help="the value to start from")
    parser.add_argument("others", metavar="VALUE", nargs="+", help="the values to measure")
    parser.add_argument("--against-first", action="store_true", help="every value meets FIRST")
    matches.add_settings(parser, games=200)


def run(arguments: argparse.Namespace) -> None:
    fastchess.locate()
    directory = runs.begin("match", arguments)
    engine = runs.engine_under_test(directory, arguments)
    conditions = matches.conditions(arguments, engine, directory)
    sides = [
        matches.equip(engine, arguments, [(arguments.name, value)]).named(
            f"{arguments.name}={value}"
        )
        for value in [arguments.first, *arguments.others]
    ]
    for previous, side in enumerate(sides[1:]):
        matches.show(side, sides[0 if arguments.against_first else previous], conditions, directory)
