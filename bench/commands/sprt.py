"""Test the working tree against a git revision, with a pentanomial SPRT.

The test stops when it accepts H1 (a gain of at least ELO1) or H0 (no more than ELO0), each with
a 5% risk of error. The bounds are in normalised Elo.
"""

import argparse

from bench import engines, fastchess, matches
from bench.project import ToolError, new_run

VERDICTS = {
    "H1": "H1 accepted: the change passes",
    "H0": "H0 accepted: the change fails",
    None: "undecided after the last game",
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("base", help="a git revision, or the path of a binary")
    parser.add_argument("--elo0", type=float, default=0.0, help="H0 (default: %(default)s)")
    parser.add_argument("--elo1", type=float, default=10.0, help="H1 (default: %(default)s)")
    matches.add_settings(parser, games=10000)
    matches.add_side_options(parser)


def run(arguments: argparse.Namespace) -> None:
    if not arguments.elo0 < arguments.elo1:
        raise ToolError("--elo0 must be below --elo1")
    fastchess.locate()
    base = engines.base(arguments.base)
    directory = new_run("sprt")
    engine = engines.under_test(arguments.engine, directory)
    bounds = [f"elo0={arguments.elo0:g}", f"elo1={arguments.elo1:g}"]
    outcome = matches.show(
        matches.equip(engine, arguments, arguments.engine_option),
        matches.equip(base, arguments, arguments.opponent_option),
        matches.conditions(arguments, engine, directory),
        directory,
        ["-sprt", *bounds, "alpha=0.05", "beta=0.05", "model=normalized", "-ratinginterval", "1"],
    )
    print(f"Pentanomial {outcome.tally.pentanomial}, {outcome.llr}, {' '.join(bounds)}")
    print(f"SPRT: {VERDICTS[outcome.accepted]}")
