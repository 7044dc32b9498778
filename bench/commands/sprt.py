"""Test the working tree against a git revision, with a pentanomial SPRT.

The test stops when it accepts H1 (a gain of at least ELO1) or H0 (no more than ELO0), each with
a 5% risk of error. The bounds are in normalised Elo.

examples:
  python3 -m bench sprt main --preset short --preset gain
  python3 -m bench sprt main --preset long --preset simplify --book UHO_4060_v4.epd
"""

import argparse
import re
import subprocess
from typing import Any

from bench import engines, fastchess, matches, runs
from bench.engines import Player
from bench.fastchess import Outcome
from bench.project import ToolError
from bench.sprt import Sprt

MAX_BOUND = 200
"""Far beyond this, no distribution of pairs fits a hypothesis."""
VERDICTS = {
    "H1": "H1 accepted: the change passes",
    "H0": "H0 accepted: the change fails",
    None: "undecided after the last game",
}
PRESETS: dict[str, dict[str, object]] = {
    "short": {"tc": "8+0.08", "threads": 1, "hash": 16},
    "long": {"tc": "40+0.4", "threads": 1, "hash": 64},
    "threaded": {"tc": "5+0.05", "threads": 8, "hash": 64},
    "gain": {"elo0": 0.0, "elo1": 5.0, "games": 100_000},
    "simplify": {"elo0": -5.0, "elo1": 0.0, "games": 100_000},
}


class _ApplyPreset(argparse.Action):
    def __call__(self, _: object, namespace: argparse.Namespace, name: Any, *__: Any) -> None:  # noqa: ANN401
        vars(namespace).update(PRESETS[name])


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("base", help="a git revision, or the path of a binary")
    parser.add_argument(
        "--preset",
        action=_ApplyPreset,
        choices=PRESETS,
        help="the usual settings or bounds; may be repeated, and later flags override it",
    )
    parser.add_argument("--elo0", type=float, default=0.0, help="H0 (default: %(default)s)")
    parser.add_argument("--elo1", type=float, default=10.0, help="H1 (default: %(default)s)")
    matches.add_settings(parser, games=10000)
    matches.add_side_options(parser)


def run(arguments: argparse.Namespace) -> None:
    if not -MAX_BOUND <= arguments.elo0 < arguments.elo1 <= MAX_BOUND:
        raise ToolError(f"--elo0 must be below --elo1, and both within ±{MAX_BOUND}")
    fastchess.locate()
    sprt = Sprt(arguments.elo0, arguments.elo1)
    games = min(sprt.expected_games(), arguments.games)
    hours = games * matches.core_seconds_a_game(arguments) / 3600
    print(f"Expected cost: up to about {games} games, {hours:.1f} core-hours", flush=True)

    directory = runs.begin("sprt", arguments)
    base = runs.pinned(directory, "base", lambda: engines.base(arguments.base))
    engine = runs.engine_under_test(directory, arguments)
    outcome = matches.show(
        matches.equip(engine, arguments, arguments.engine_option),
        matches.equip(base, arguments, arguments.opponent_option),
        matches.conditions(arguments, engine, directory),
        directory,
        sprt=sprt,
    )
    pentanomial = outcome.tally.pentanomial
    print(f"Pentanomial {pentanomial}, {sprt.describe(pentanomial)}, {_bounds(sprt)}")
    print(f"SPRT: {VERDICTS[sprt.accepted(pentanomial)]}")
    print(f"\n{_commit_block(outcome, sprt, engine, arguments)}")


def _bounds(sprt: Sprt) -> str:
    return f"elo0={sprt.elo0:g} elo1={sprt.elo1:g}"


def _commit_block(
    outcome: Outcome, sprt: Sprt, engine: Player, arguments: argparse.Namespace
) -> str:
    tally = outcome.tally
    terms = argparse.Namespace(
        **{**vars(arguments), "book": arguments.book and arguments.book.name}
    )
    bench = subprocess.run(
        [engine.path, "bench"], stdin=subprocess.DEVNULL, capture_output=True, text=True
    )
    count = re.search(r"^(\d+) nodes \d+ nps$", bench.stdout, re.MULTILINE)
    return "\n".join(
        [
            f"Elo   | {tally.estimate()} (95%) against {outcome.second}",
            f"Terms | {matches.describe(terms, arguments.seed)}",
            f"SPRT  | {sprt.describe(tally.pentanomial)}, {_bounds(sprt)}",
            f"Games | {tally.games}, W/D/L {tally.wins}/{tally.draws}/{tally.losses}, "
            f"{outcome.forfeits.total()} forfeited",
            f"Penta | {tally.pentanomial}",
            f"\nBench: {count[1] if count else 'unknown'}",
        ]
    )
