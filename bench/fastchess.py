"""Runs one match under fastchess and reads its results."""

import re
import shutil
import signal
import subprocess
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from bench.elo import DRAW, LOSS, WIN, Tally
from bench.engines import Player
from bench.project import ToolError, cores

ADJUDICATION = [
    *("-resign", "movecount=3", "score=600", "twosided=true"),
    *("-draw", "movenumber=40", "movecount=8", "score=10"),
]
# Ends games a third sooner, and changes about one result in 25.
EARLY_ADJUDICATION = [
    *("-resign", "movecount=2", "score=220", "twosided=true"),
    *("-draw", "movenumber=1", "movecount=4", "score=20"),
]
WHITE_RESULT = {"1-0": WIN, "1/2-1/2": DRAW, "0-1": LOSS}
FINISHED = re.compile(r"Finished game (\d+) \((.*)\): (1-0|0-1|1/2-1/2) \{(.*)\}")
FORFEIT = re.compile(r"loses on time|disconnects|connection stalls|makes an illegal move")
OPTION_WARNING = re.compile(r"doesn't have option|Invalid value for option|Failed to set .*option")
WARNING = re.compile(r"Warning[;:] (.*)")


@dataclass(frozen=True)
class Conditions:
    limit: str
    """As fastchess writes it: `tc=2+0.02` or `nodes=5000`."""
    games: int
    book: Path
    seed: int
    concurrency: int | None = None
    """By default, as many games as the cores can hold."""
    adjudicate: bool = True
    chess960: bool = False
    time_margin: int = 0
    own_limits: Mapping[str, str] = field(default_factory=dict)
    """By name, for players with another limit."""
    adjudicate_early: bool = field(default=False, repr=False)
    """Not in the repr, which names the journals of released runs."""


@dataclass
class Outcome:
    """What fastchess has reported so far, from the first player's side."""

    first: str
    second: str
    tally: Tally = field(default_factory=Tally)
    forfeits: Counter[str] = field(default_factory=Counter)
    warnings: Counter[str] = field(default_factory=Counter)
    finished: set[int] = field(default_factory=set)
    """The games' numbers, from 1."""
    _unpaired: dict[int, int] = field(default_factory=dict)

    def read(self, line: str) -> None:
        if game := FINISHED.match(line):
            self._add_game(int(game[1]), game[2], WHITE_RESULT[game[3]], game[4])
        elif OPTION_WARNING.search(line):
            # Fastchess would play on without the option, and so measure the wrong thing.
            raise ToolError(f"fastchess could not set an option: {line}")
        elif warning := WARNING.match(line):
            self.warnings[re.sub(r"- move \S+ |- |-?\d+ and -?\d+ ", "", warning[1])] += 1

    def _add_game(self, number: int, players: str, for_white: int, reason: str) -> None:
        result = for_white if players == f"{self.first} vs {self.second}" else WIN - for_white
        if forfeit := FORFEIT.search(reason):
            self.forfeits[f"{self.first if result == LOSS else self.second} {forfeit[0]}"] += 1
        self.finished.add(number)
        pair = (number - 1) // 2
        if pair in self._unpaired:
            self.tally.add_pair(self._unpaired.pop(pair), result)
        else:
            self._unpaired[pair] = result

    def __str__(self) -> str:
        lines = [f"{self.first} vs {self.second}: {self.tally}"]
        lines += [f"  forfeit ({count}): {what}" for what, count in self.forfeits.items()]
        lines += [f"  warning ({count}): {what}" for what, count in self.warnings.items()]
        return "\n".join(lines)


def locate() -> str:
    path = shutil.which("fastchess")
    if path is None:
        raise ToolError(
            "fastchess is not on PATH. Download a release from "
            "https://github.com/Disservin/fastchess/releases and put it in a folder on PATH."
        )
    return path


def distinct(first: Player, second: Player) -> Player:
    """The second player, under another name than the first's."""
    return second.named(f"{second.name}-2") if first.name == second.name else second


def whole_pairs(games: int) -> int:
    return games + games % 2


def play(first: Player, second: Player, conditions: Conditions, directory: Path) -> Outcome:
    """Plays a whole match, with no journal."""
    second = distinct(first, second)
    outcome = Outcome(first.name, second.name)
    games = range(1, whole_pairs(conditions.games) + 1)
    run(first, second, conditions, games, directory, (), outcome.read)
    return outcome


def run(
    first: Player,
    second: Player,
    conditions: Conditions,
    games: range,
    directory: Path,
    flags: Sequence[str],
    on_line: Callable[[str], bool | None],
) -> bool:
    """Plays one numbered game of a match, or whole pairs. Says whether `on_line` ended it early.

    The games are added to `games.pgn` and `fastchess.log` in the directory.
    """
    sides = (first, second) if games[0] % 2 else (second, first)
    command = [locate(), *_arguments(sides, conditions, games), *flags]
    log_path = directory / "fastchess.log"
    last_words: list[str] = []
    finished = 0
    with (
        log_path.open("a", encoding="utf-8", buffering=1) as log,
        subprocess.Popen(
            command,
            cwd=directory,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        ) as process,
    ):
        assert process.stdout is not None
        print(subprocess.list2cmdline(command), file=log)
        try:
            for line in filter(None, map(str.strip, process.stdout)):
                print(line, file=log)
                last_words = [*last_words[-7:], line]
                if game := FINISHED.match(line):
                    finished += 1
                    line = line.replace(game[1], str(games[int(game[1]) - 1]), 1)
                if on_line(line):
                    _interrupt(process)
                    return True
        except BaseException:
            _interrupt(process)
            raise
    if process.returncode != 0 or finished < len(games):
        raise ToolError("\n  ".join([f"fastchess stopped early; see {log_path}", *last_words]))
    return False


def _interrupt(process: subprocess.Popen[str]) -> None:
    """Lets fastchess stop its engines before it goes."""
    process.send_signal(signal.SIGINT)
    try:
        process.communicate(timeout=10)
    except subprocess.TimeoutExpired:
        process.kill()


def _arguments(sides: Sequence[Player], conditions: Conditions, games: range) -> list[str]:
    arguments = []
    threads = 1
    for player in sides:
        arguments += ["-engine", f"name={player.name}", f"cmd={player.path}"]
        arguments.append(conditions.own_limits.get(player.name, conditions.limit))
        arguments += [f"option.{name}={value}" for name, value in player.options.items()]
        if player.options.get("Threads", "").isdecimal():
            threads = max(threads, int(player.options["Threads"]))
    adjudication = EARLY_ADJUDICATION if conditions.adjudicate_early else ADJUDICATION
    book_format = "pgn" if conditions.book.suffix.lower() == ".pgn" else "epd"
    return [
        *arguments,
        *("-each", f"timemargin={conditions.time_margin}"),
        *("-rounds", str((len(games) + 1) // 2), "-games", str(min(len(games), 2))),
        *("-concurrency", str(conditions.concurrency or max(cores() // threads, 1))),
        *("-openings", f"file={conditions.book}", f"format={book_format}", "order=random"),
        f"start={(games[0] + 1) // 2}",
        *("-srand", str(conditions.seed)),
        *("-variant", "fischerandom" if conditions.chess960 else "standard"),
        *("-pgnout", "file=games.pgn", "nodes=true", "timeleft=true"),
        *("-log", "file=warnings.log", "level=warn"),
        *(adjudication if conditions.adjudicate else ()),
    ]


def check_compliance(engine: Player) -> None:
    result = subprocess.run([locate(), "--compliance", engine.path], capture_output=True, text=True)
    if result.returncode != 0 or "passed all compliance checks" not in result.stdout:
        last_lines = (result.stdout + result.stderr).splitlines()[-4:]
        raise ToolError("\n  ".join(["fastchess --compliance failed", *last_lines]))
