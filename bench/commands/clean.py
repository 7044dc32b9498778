"""Play strict games against itself, with no adjudication and no time margin.

The games are shared equally among the settings. The run fails on any warning from fastchess,
any crash or any loss on time, and if `fastchess --compliance` fails.
"""

import argparse
import math
import sys
from dataclasses import dataclass
from pathlib import Path

from bench import cli, engines, fastchess, matches, openings
from bench.project import ToolError, new_run


@dataclass(frozen=True)
class Setting:
    time_control: str
    threads: int = 1
    chess960: bool = False


SETTINGS = {
    "increment": Setting("1+0.01"),
    "repeating": Setting("40/1"),
    "sudden-death": Setting("1"),
    "chess960": Setting("1+0.01", chess960=True),
    "two-threads": Setting("1+0.01", threads=2),
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "settings",
        nargs="*",
        type=cli.one_of(SETTINGS),
        metavar="SETTING",
        help=f"{', '.join(SETTINGS)} (default: all)",
    )
    cli.add_engine(parser)
    cli.add_count(parser, "--games", 400, "games in all")
    parser.add_argument("--tc", help="a time control in place of each setting's own")
    matches.add_schedule(parser)
    parser.add_argument("--chess960-book", type=Path, help="openings for the chess960 setting")
    cli.add_options(parser, "--option", "both sides")


def run(arguments: argparse.Namespace) -> None:
    fastchess.locate()
    directory = new_run("clean")
    engine = engines.under_test(arguments.engine, directory).with_options(dict(arguments.option))
    print(f"Games and logs: {directory}")
    fastchess.check_compliance(engine)
    print("fastchess --compliance: passed", flush=True)

    names = arguments.settings or list(SETTINGS)
    pairs = math.ceil(arguments.games / len(names) / 2)
    failed = []
    for name in names:
        setting = SETTINGS[name]
        seed = matches.seed(arguments)
        given = arguments.chess960_book if setting.chess960 else arguments.book
        conditions = fastchess.Conditions(
            limit=f"tc={arguments.tc or setting.time_control}",
            games=2 * pairs,
            book=openings.prepare(given, engine, directory, pairs, seed, setting.chess960),
            seed=seed,
            concurrency=arguments.concurrency,
            adjudicate=False,
            chess960=setting.chess960,
        )
        side = engine.with_options({"Threads": setting.threads}).named(name)
        try:
            # With -strict, fastchess stops and fails at the first warning or forfeit.
            matches.show(side, side, conditions, directory, ["-strict", "-check-mate-pvs"])
        except ToolError as error:
            print(f"{name}: {error}", file=sys.stderr)
            failed.append(name)
    if failed:
        raise ToolError(f"not clean: {', '.join(failed)}; see {directory / 'warnings.log'}")
    print(f"Clean: {2 * pairs * len(names)} games with no warning, crash or loss on time")
