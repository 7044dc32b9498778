"""Play several threads against one, at equal nodes per thread and in all, and plot the Elo.

The games are `Repeatable`, so two cores play them exactly as sixteen would.

examples:
  python3 -m bench threads
  python3 -m bench threads 2 4 --nodes 100000 --hash 64
  python3 -m bench threads 8 --nodes 40000 --total 80000 --ordinary
"""

import argparse
from dataclasses import replace

from bench import cli, fastchess, matches, plot, runs
from bench.elo import Estimate

THREAD_COUNTS = [2, 4, 8, 16]


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "counts", type=cli.positive, nargs="*", metavar="THREADS", help="default: 2 4 8 16"
    )
    cli.add_count(parser, "--nodes", 20_000, "nodes a move for the one thread")
    parser.add_argument(
        "--total", type=cli.positive, metavar="N", help="play only with N nodes for all threads"
    )
    parser.add_argument("--ordinary", action="store_true", help="play without `Repeatable`")
    matches.add_settings(parser, games=200, has_limit=False, has_threads=False)
    matches.add_side_options(parser)


def run(arguments: argparse.Namespace) -> None:
    fastchess.locate()
    directory = runs.begin("threads", arguments)
    engine = runs.engine_under_test(directory, arguments)
    one = matches.equip(engine.named("one"), arguments, arguments.opponent_option)
    if not arguments.ordinary:
        engine = engine.with_options({"Repeatable": "true"})
    several = matches.equip(engine, arguments, arguments.engine_option)
    terms = matches.conditions(arguments, one, directory)

    counts = sorted(set(arguments.counts)) or THREAD_COUNTS
    curves: dict[str, list[Estimate]] = {}
    for threads in counts:
        for curve, nodes in _budgets(arguments, threads).items():
            player = several.named(f"{threads}-threads-{nodes}").with_options({"Threads": threads})
            own_terms = replace(terms, own_limits={player.name: f"nodes={nodes}"})
            outcome = matches.show(player, one, own_terms, directory)
            curves.setdefault(curve, []).append(outcome.tally.estimate())
    for curve, points in curves.items():
        for threads, point in zip(counts, points, strict=True):
            print(f"{curve}, {threads} threads: {point} Elo")
    unit = f"Threads, against one with {arguments.nodes:,} nodes a move"
    plot.elo_curves(directory / "elo.svg", unit, counts, curves)
    print(f"Plot: {directory / 'elo.svg'}")


def _budgets(arguments: argparse.Namespace, threads: int) -> dict[str, int]:
    """Each curve's nodes a move, for all the threads together."""
    if arguments.total:
        return {f"{arguments.total:,} nodes in all": arguments.total}
    return {
        "Equal nodes per thread": threads * arguments.nodes,
        "Equal nodes in all": arguments.nodes,
    }
