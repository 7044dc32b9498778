"""Runs one match under fastchess and reads its results."""

import re
import shutil
import signal
import subprocess
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from bench.elo import DRAW, LOSS, WIN, Tally
from bench.engines import Player
from bench.project import ToolError, cores

ADJUDICATION = [
    *("-resign", "movecount=3", "score=600", "twosided=true"),
    *("-draw", "movenumber=40", "movecount=8", "score=10"),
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


@dataclass
class Outcome:
    """What fastchess has reported so far, from the first player's side."""

    first: str
    second: str
    tally: Tally = field(default_factory=Tally)
    forfeits: Counter[str] = field(default_factory=Counter)
    warnings: Counter[str] = field(default_factory=Counter)
    llr: str = ""
    accepted: str | None = None
    """The hypothesis that ended an SPRT: H0 or H1."""
    _unpaired: dict[int, int] = field(default_factory=dict)

    def read(self, line: str) -> None:
        if game := FINISHED.match(line):
            self._add_game(int(game[1]), game[2], WHITE_RESULT[game[3]], game[4])
        elif OPTION_WARNING.search(line):
            # Fastchess would play on without the option, and so measure the wrong thing.
            raise ToolError(f"fastchess could not set an option: {line}")
        elif warning := WARNING.match(line):
            self.warnings[re.sub(r"- move \S+ |- |-?\d+ and -?\d+ ", "", warning[1])] += 1
        elif llr := re.match(r"LLR: (\S+) \(.*?\) (\(.*?\))", line):
            self.llr = f"LLR {llr[1]} {llr[2]}"
        elif verdict := re.search(r"(H[01]) was accepted", line):
            self.accepted = verdict[1]

    def _add_game(self, number: int, players: str, for_white: int, reason: str) -> None:
        result = for_white if players == f"{self.first} vs {self.second}" else WIN - for_white
        if forfeit := FORFEIT.search(reason):
            self.forfeits[f"{self.first if result == LOSS else self.second} {forfeit[0]}"] += 1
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


def play(
    first: Player,
    second: Player,
    conditions: Conditions,
    directory: Path,
    flags: Sequence[str] = (),
    on_pair: Callable[[Outcome], None] = lambda _: None,
) -> Outcome:
    """Plays a match, adding to `games.pgn` and `fastchess.log` in the directory."""
    if first.name == second.name:
        second = second.named(f"{second.name}-2")
    command = [locate(), *_arguments(first, second, conditions), *flags]
    outcome = Outcome(first.name, second.name)
    log_path = directory / "fastchess.log"
    last_words: list[str] = []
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
                games = outcome.tally.games
                outcome.read(line)
                if outcome.tally.games > games:
                    on_pair(outcome)
        except BaseException:
            _interrupt(process)
            raise
    unfinished = outcome.accepted is None and outcome.tally.games < conditions.games
    if process.returncode != 0 or unfinished:
        raise ToolError(
            "\n  ".join([f"fastchess stopped early; see {log_path}", *last_words]) + f"\n{outcome}"
        )
    return outcome


def _interrupt(process: subprocess.Popen[str]) -> None:
    """Lets fastchess stop its engines before it goes."""
    process.send_signal(signal.SIGINT)
    try:
        process.communicate(timeout=10)
    except subprocess.TimeoutExpired:
        process.kill()


def _arguments(first: Player, second: Player, conditions: Conditions) -> list[str]:
    arguments = []
    threads = 1
    for player in (first, second):
        arguments += ["-engine", f"name={player.name}", f"cmd={player.path}"]
        arguments += [f"option.{name}={value}" for name, value in player.options.items()]
        if player.options.get("Threads", "").isdecimal():
            threads = max(threads, int(player.options["Threads"]))
    book_format = "pgn" if conditions.book.suffix.lower() == ".pgn" else "epd"
    return [
        *arguments,
        *("-each", conditions.limit, f"timemargin={conditions.time_margin}"),
        *("-rounds", str((conditions.games + 1) // 2), "-repeat"),
        *("-concurrency", str(conditions.concurrency or max(cores() // threads, 1))),
        *("-openings", f"file={conditions.book}", f"format={book_format}", "order=random"),
        *("-srand", str(conditions.seed)),
        *("-variant", "fischerandom" if conditions.chess960 else "standard"),
        *("-pgnout", "file=games.pgn", "nodes=true", "timeleft=true"),
        *("-log", "file=warnings.log", "level=warn"),
        *(ADJUDICATION if conditions.adjudicate else ()),
    ]


def check_compliance(engine: Player) -> None:
    result = subprocess.run([locate(), "--compliance", engine.path], capture_output=True, text=True)
    if result.returncode != 0 or "passed all compliance checks" not in result.stdout:
        last_lines = (result.stdout + result.stderr).splitlines()[-4:]
        raise ToolError("\n  ".join(["fastchess --compliance failed", *last_lines]))
