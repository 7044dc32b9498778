"""Plays a match so that it can be resumed: each finished game is written down at once."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from bench import fastchess
from bench.engines import Player
from bench.fastchess import Conditions, Outcome


def play(
    first: Player,
    second: Player,
    conditions: Conditions,
    directory: Path,
    flags: Sequence[str],
    is_decided: Callable[[Outcome], bool],
) -> Outcome:
    """Plays the games that the journal lacks. `is_decided` is asked after each pair, old or new."""
    second = fastchess.distinct(first, second)
    identity = repr((first, second, replace(conditions, concurrency=None)))
    path = directory / f"journal-{hashlib.sha256(identity.encode()).hexdigest()[:12]}.log"
    outcome = Outcome(first.name, second.name)

    def ends_match(line: str) -> bool:
        games = outcome.tally.games
        outcome.read(line)
        return outcome.tally.games > games and is_decided(outcome)

    with path.open("a+", encoding="utf-8", buffering=1) as journal:
        journal.seek(0)
        if any(map(ends_match, journal.read().splitlines())):
            return outcome
        # A kill may have torn the last line.
        print(file=journal)

        def record(line: str) -> bool:
            if fastchess.FINISHED.match(line) or fastchess.WARNING.match(line):
                print(line, file=journal)
            return ends_match(line)

        for games in list(_missing(outcome.finished, conditions.games)):
            if fastchess.run(first, second, conditions, games, directory, flags, record):
                break
    return outcome


def _missing(finished: set[int], games: int) -> Iterator[range]:
    """The numbers of the games to play: single ones that were cut short, then the other pairs."""
    started = fastchess.whole_pairs(max(finished, default=0))
    yield from (range(n, n + 1) for n in range(1, started + 1) if n not in finished)
    if started < games:
        yield range(started + 1, fastchess.whole_pairs(games) + 1)
