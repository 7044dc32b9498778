"""The settings that all matches share, and how a match is shown."""

import argparse
import random
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from bench import cli, fastchess, openings
from bench.engines import Player
from bench.fastchess import Conditions, Outcome
from bench.progress import Progress

GAMES_PER_REPORT = 100


def add_settings(parser: argparse.ArgumentParser, games: int, has_limit: bool = True) -> None:
    cli.add_engine(parser)
    if has_limit:
        _add_limit(parser)
    cli.add_count(parser, "--games", games, "games, played in pairs with colours swapped")
    cli.add_count(parser, "--threads", 1, "threads for each side")
    cli.add_count(parser, "--hash", 16, "MB of table for each side")
    add_schedule(parser)
    parser.add_argument("--chess960", action="store_true", help="play Chess960")
    parser.add_argument("--no-adjudication", action="store_true", help="play games to the end")
    parser.add_argument(
        "--time-margin", type=cli.positive, default=0, metavar="MS", help="forgiven overrun"
    )
    cli.add_options(parser, "--option", "both sides")


def _add_limit(parser: argparse.ArgumentParser) -> None:
    limit = parser.add_mutually_exclusive_group()
    limit.add_argument(
        "--tc",
        type=_time_control,
        default="2+0.02",
        help="[MOVES/]SECONDS[+INCREMENT] (default: %(default)s)",
    )
    limit.add_argument("--nodes", type=cli.positive, metavar="N", help="nodes a move, no clock")


def add_schedule(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--concurrency", type=cli.positive, metavar="N", help="games at once (default: fill cores)"
    )
    parser.add_argument("--book", type=Path, help="EPD or PGN openings (default: the engine's)")
    parser.add_argument("--seed", type=cli.positive, help="fixes the openings (default: random)")


def add_side_options(parser: argparse.ArgumentParser) -> None:
    cli.add_options(parser, "--engine-option", "the engine under test")
    cli.add_options(parser, "--opponent-option", "its opponent")


def seed(arguments: argparse.Namespace) -> int:
    return arguments.seed or random.randrange(1, 2**31)


def conditions(
    arguments: argparse.Namespace, engine: Player, directory: Path, most_openings: int = sys.maxsize
) -> Conditions:
    """Every pair gets its own opening: at fixed nodes, a repeat would count one game twice."""
    chosen_seed = seed(arguments)
    count = min((arguments.games + 1) // 2, most_openings)
    limit = f"nodes={arguments.nodes}" if arguments.nodes else f"tc={arguments.tc}"
    print(
        f"{limit}, Threads {arguments.threads}, Hash {arguments.hash}, "
        f"{arguments.book or 'generated openings'}, seed {chosen_seed}, "
        f"{'not ' if arguments.no_adjudication else ''}adjudicated\nGames and logs: {directory}",
        flush=True,
    )
    return Conditions(
        limit=limit,
        games=arguments.games,
        book=openings.prepare(
            arguments.book, engine, directory, count, chosen_seed, arguments.chess960
        ),
        seed=chosen_seed,
        concurrency=arguments.concurrency,
        adjudicate=not arguments.no_adjudication,
        chess960=arguments.chess960,
        time_margin=arguments.time_margin,
    )


def equip(
    player: Player, arguments: argparse.Namespace, own: Sequence[tuple[str, str]] = ()
) -> Player:
    """Gives a player the options for both sides, then its own."""
    sizes = {"Threads": arguments.threads, "Hash": arguments.hash}
    return player.with_options(sizes | dict(arguments.option) | dict(own))


def show(
    first: Player, second: Player, terms: Conditions, directory: Path, flags: Sequence[str] = ()
) -> Outcome:
    """Plays a match with a progress bar and interim results, and prints the final one."""
    with Progress(f"{first.name} vs {second.name}", terms.games) as progress:

        def on_pair(outcome: Outcome) -> None:
            tally = outcome.tally
            if tally.games % GAMES_PER_REPORT == 0 and tally.games < terms.games:
                progress.print(f"  so far: {tally} {outcome.llr}".rstrip())
            progress.advance(2, f"{tally.score:.1%} {outcome.llr}")

        outcome = fastchess.play(first, second, terms, directory, flags, on_pair)
    print(outcome, flush=True)
    return outcome


def _time_control(text: str) -> str:
    if not re.fullmatch(r"(\d+/)?(\d+:)?\d+(\.\d+)?(\+\d+(\.\d+)?)?", text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a time control such as 8+0.08 or 40/60")
    return text
