"""Play two builds or settings at several node counts, and plot Elo against nodes.

With --switch, one build plays itself, and all the games measure each switch.

examples:
  python3 -m bench nodes 16000 64000 256000 --base main --hash 64
  python3 -m bench nodes 16000 64000 --engine-option Driver=MTDf
  python3 -m bench nodes 64000 --switch use_iir --switch use_razoring --switch nmp_min_depth=3,2
"""

import argparse
import math
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from bench import cli, engines, factorial, fastchess, matches, plot, runs
from bench.elo import Estimate
from bench.engines import Player
from bench.project import ToolError


class Switch(NamedTuple):
    option: str
    off: str
    on: str

    @classmethod
    def parse(cls, text: str) -> "Switch":
        option, _, values = text.partition("=")
        off, _, on = (values or "0,1").partition(",")
        if not (option and off and on):
            raise argparse.ArgumentTypeError(f"{text!r} is neither NAME nor NAME=OFF,ON")
        return cls(option, off, on)

    def __str__(self) -> str:
        return f"{self.option} {self.on} against {self.off}"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("counts", type=cli.positive, nargs="+", metavar="NODES", help="a move")
    parser.add_argument("--base", help="a git revision or a binary (default: the same engine)")
    parser.add_argument(
        "--switch",
        type=Switch.parse,
        action="append",
        default=[],
        metavar="NAME[=OFF,ON]",
        help="an option to measure, by default 1 against 0; may be repeated",
    )
    matches.add_settings(parser, games=1000, has_limit=False)
    matches.add_side_options(parser)


def run(arguments: argparse.Namespace) -> None:
    sides_differ = bool(arguments.base or arguments.engine_option or arguments.opponent_option)
    if sides_differ == bool(arguments.switch):
        raise ToolError("give either --switch, or a --base or options that make the sides differ")
    if len({switch.option for switch in arguments.switch}) < len(arguments.switch):
        raise ToolError("an option is given as two switches")
    fastchess.locate()
    directory = runs.begin("nodes", arguments)
    features = ["FEATURES=tune"] if arguments.switch else []
    engine = runs.engine_under_test(directory, arguments, *features)
    base = engine.named("base")
    if arguments.base:
        base = runs.pinned(directory, "base", lambda: engines.base(arguments.base))
    first = matches.equip(engine, arguments, arguments.engine_option)
    second = matches.equip(base, arguments, arguments.opponent_option)

    counts = sorted(set(arguments.counts))
    by_count = [_measure(first, second, nodes, arguments, directory) for nodes in counts]
    names = [str(switch) for switch in arguments.switch] or [f"{first.name} against {second.name}"]
    curves = dict(zip(names, zip(*by_count, strict=True), strict=True))
    for name, points in curves.items():
        for nodes, point in zip(counts, points, strict=True):
            print(f"{name}, {nodes} nodes: {point} Elo")
    plot.elo_curves(directory / "elo.svg", "Nodes a move", counts, curves)
    print(f"Plot: {directory / 'elo.svg'}")


def _measure(
    first: Player, second: Player, nodes: int, arguments: argparse.Namespace, directory: Path
) -> list[Estimate]:
    """Each switch's effect at one node count, or else the first side's lead."""
    terms = matches.conditions(argparse.Namespace(**vars(arguments), nodes=nodes), first, directory)
    rows = factorial.design(max(len(arguments.switch), 1))
    games = 2 * math.ceil(terms.games / (2 * len(rows)))
    results = []
    for index, row in enumerate(rows):
        settings = list(zip(arguments.switch, row, strict=False))
        outcome = matches.show(
            first.with_options({it.option: it.on if on else it.off for it, on in settings}),
            second.with_options({it.option: it.off if on else it.on for it, on in settings}),
            replace(terms, games=games, seed=terms.seed + index),
            directory,
        )
        results.append(outcome.tally.estimate())
    return factorial.effects(rows, results)
