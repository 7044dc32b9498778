"""The settings that all matches share, and how a match is shown."""

import argparse
import os
import random
import sys
from collections.abc import Sequence
from pathlib import Path

from bench import cli, journal, openings, time_control
from bench.engines import Player
from bench.fastchess import Conditions, Outcome
from bench.progress import Progress
from bench.sprt import Sprt
from bench.uci import Engine

GAMES_PER_REPORT = 100
TYPICAL_MOVES = 60
TYPICAL_NODES_A_SECOND = 1_000_000


def add_settings(
    parser: argparse.ArgumentParser, games: int, has_limit: bool = True, has_threads: bool = True
) -> None:
    cli.add_engine(parser)
    if has_limit:
        _add_limit(parser)
    cli.add_count(parser, "--games", games, "games, played in pairs with colours swapped")
    if has_threads:
        cli.add_count(parser, "--threads", 1, "threads for each side")
    else:
        parser.set_defaults(threads=1)
    cli.add_count(parser, "--hash", 16, "MB of table for each side")
    add_schedule(parser)
    parser.add_argument("--chess960", action="store_true", help="play Chess960")
    ending = parser.add_mutually_exclusive_group()
    ending.add_argument("--no-adjudication", action="store_true", help="play games to the end")
    ending.add_argument(
        "--adjudicate-early", action="store_true", help="end games once they look decided"
    )
    add_time_margin(parser)
    cli.add_options(parser, "--option", "both sides")


def _add_limit(parser: argparse.ArgumentParser) -> None:
    limit = parser.add_mutually_exclusive_group()
    limit.add_argument(
        "--tc",
        type=time_control.checked,
        default="2+0.02",
        help="[MOVES/]SECONDS[+INCREMENT] (default: %(default)s)",
    )
    limit.add_argument("--nodes", type=cli.positive, metavar="N", help="nodes a move, no clock")


def add_time_margin(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--time-margin", type=cli.positive, default=0, metavar="MS", help="forgiven overrun"
    )


def add_schedule(parser: argparse.ArgumentParser) -> None:
    cli.add_concurrency(parser)
    parser.add_argument("--book", type=Path, help="EPD or PGN openings (default: the engine's)")
    parser.add_argument("--seed", type=cli.positive, help="fixes the openings (default: random)")


def add_side_options(parser: argparse.ArgumentParser) -> None:
    cli.add_options(parser, "--engine-option", "the engine under test")
    cli.add_options(parser, "--opponent-option", "its opponent")


def seed(arguments: argparse.Namespace) -> int:
    return arguments.seed or random.randrange(1, 2**31)


def _limit(arguments: argparse.Namespace) -> str:
    return f"nodes={arguments.nodes}" if arguments.nodes else f"tc={arguments.tc}"


def describe(arguments: argparse.Namespace, chosen_seed: int) -> str:
    return (
        f"{_limit(arguments)}, Threads {arguments.threads}, Hash {arguments.hash}, "
        f"{arguments.book or 'generated openings'}, seed {chosen_seed}, "
        f"{'not ' if arguments.no_adjudication else ''}adjudicated"
        f"{' early' if arguments.adjudicate_early else ''}"
    )


def core_seconds_a_game(arguments: argparse.Namespace) -> float:
    """A rough figure, for a typical length of game and speed of search."""
    if arguments.nodes:
        return float(2 * TYPICAL_MOVES * arguments.nodes / TYPICAL_NODES_A_SECOND)
    control = time_control.parse(arguments.tc)
    periods = TYPICAL_MOVES / control.moves if control.moves else 1
    clock = periods * control.seconds + TYPICAL_MOVES * control.increment
    return float(2 * clock * arguments.threads)


def conditions(
    arguments: argparse.Namespace, engine: Player, directory: Path, most_openings: int = sys.maxsize
) -> Conditions:
    """Every pair gets its own opening: at fixed nodes, a repeat would count one game twice."""
    chosen_seed = seed(arguments)
    count = min((arguments.games + 1) // 2, most_openings)
    print(f"{describe(arguments, chosen_seed)}\nGames and logs: {directory}", flush=True)
    return Conditions(
        limit=_limit(arguments),
        games=arguments.games,
        book=openings.prepare(
            arguments.book, engine, directory, count, chosen_seed, arguments.chess960
        ),
        seed=chosen_seed,
        concurrency=arguments.concurrency,
        adjudicate=not arguments.no_adjudication,
        adjudicate_early=arguments.adjudicate_early,
        chess960=arguments.chess960,
        time_margin=arguments.time_margin,
    )


def equip(
    player: Player, arguments: argparse.Namespace, own: Sequence[tuple[str, str]] = ()
) -> Player:
    """Gives a player the options for both sides, then its own."""
    sizes = {"Threads": str(arguments.threads), "Hash": str(arguments.hash)}
    options = sizes | dict(arguments.option) | dict(own)
    return player.with_options({name: _absolute(name, value) for name, value in options.items()})


def _absolute(name: str, value: str) -> str:
    """Engines start in the run's folder, where a relative path would mean another file."""
    if not name.endswith(("File", "Path")):
        return value
    paths = value.split(os.pathsep) if name.endswith("Path") else [value]
    return os.pathsep.join(
        str(Path(path).absolute()) if path and Path(path).exists() else path for path in paths
    )


def show(
    first: Player,
    second: Player,
    terms: Conditions,
    directory: Path,
    flags: Sequence[str] = ("-recover",),
    sprt: Sprt | None = None,
) -> Outcome:
    """Plays or resumes a match, with a progress bar and interim results, and prints the final one.

    With `-recover`, a crash loses its game and is reported, but does not end the match.
    """
    # Fastchess would ignore an engine's refusal of an option, and so measure the wrong thing.
    for player in (first, second):
        Engine(player).close()
    with Progress(f"{first.name} vs {second.name}", terms.games) as progress:

        def is_decided(outcome: Outcome) -> bool:
            tally = outcome.tally
            llr = sprt.describe(tally.pentanomial) if sprt else ""
            if tally.games % GAMES_PER_REPORT == 0 and tally.games < terms.games:
                progress.print(f"  so far: {tally} {llr}".rstrip())
            progress.advance(2, f"{tally.score:.1%} {llr}")
            return bool(sprt and sprt.accepted(tally.pentanomial))

        outcome = journal.play(first, second, terms, directory, flags, is_decided)
    print(outcome, flush=True)
    return outcome
