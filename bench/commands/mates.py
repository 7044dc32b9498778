"""Count the mates found in an EPD file, and check every mate score and line on the way.

A record gives the fastest known mate as `bm #N` or `dm N`, negative if the side to move is mated.
The run fails on a false or too-short mate, on a line that does not end in that mate, and if the
engine finds fewer mates than the reference.
"""

import argparse
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import chess

from bench import cli, engines
from bench.engines import Player
from bench.progress import Progress
from bench.project import RUNS, ToolError, cores, read_lines
from bench.uci import Engine, EngineError, Info

FALSE, TOO_SHORT, BAD_LINE, NO_ANSWER = FAULTS = (
    "false mates",
    "too-short mates",
    "incomplete or wrong lines",
    "refusals or crashes",
)
FAULTS_SHOWN = 10
PROBLEMS_PER_PROCESS = 20


@dataclass(frozen=True)
class Problem:
    fen: str
    mate: int


@dataclass(frozen=True)
class Attempt:
    problem: Problem
    mate: int | None
    """The last exact score, if that is a mate for the right side."""
    faults: dict[str, str]
    """An example of each kind of fault."""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="the EPD file")
    cli.add_engine(parser)
    parser.add_argument("--reference", help="an engine to compare with, such as stockfish")
    cli.add_count(parser, "--nodes", 200000, "nodes a position")
    cli.add_count(parser, "--threads", 1, "threads a search")
    cli.add_count(parser, "--every", 1, "take only every Nth position")
    parser.add_argument("--go-mate", action="store_true", help="add `mate N` to each `go`")
    parser.add_argument("--concurrency", type=cli.positive, metavar="N", help="searches at once")
    cli.add_options(parser, "--option", "the engine")


def run(arguments: argparse.Namespace) -> None:
    problems = read_problems(arguments.file)[:: arguments.every]
    reference = engines.find(arguments.reference) if arguments.reference else None
    engine = engines.under_test(arguments.engine, RUNS / "mates")
    attempts = _attempt_all(engine.with_options(dict(arguments.option)), problems, arguments)
    found = _summarise(engine, attempts)
    faults = [(each.problem, *fault) for each in attempts for fault in each.faults.items()]
    for problem, kind, example in faults[:FAULTS_SHOWN]:
        print(f"  {kind}: {problem.fen} (mate {problem.mate}): {example}")
    if reference and found < _summarise(reference, _attempt_all(reference, problems, arguments)):
        raise ToolError(f"{engine.name} found fewer mates than {reference.name}")
    if faults:
        raise ToolError(f"{engine.name} made {len(faults)} faults")


def read_problems(path: Path) -> list[Problem]:
    problems = []
    for number, line in read_lines(path):
        record = re.match(r"((?:\S+ ){4}(?:\d+ \d+\b)?).*?\b(?:bm #|dm )(-?[1-9]\d*)", line)
        try:
            if record is None:
                raise ValueError("expected a position, then `bm #N` or `dm N`")
            problems.append(Problem(chess.Board(record[1]).fen(), int(record[2])))
        except ValueError as error:
            raise ToolError(f"{path}:{number}: {error}") from None
    if not problems:
        raise ToolError(f"{path} has no positions")
    return problems


def judge(problem: Problem, infos: list[Info]) -> Attempt:
    found = None
    faults = {}
    for info in (info for info in infos if "score" in info.words):
        mate = info.number("mate")
        if info.is_exact:
            found = mate if mate and mate * problem.mate > 0 else None
        if mate is not None and (fault := _fault(problem, mate, info)):
            faults[fault] = " ".join(info.words)
    return Attempt(problem, found, faults)


def _fault(problem: Problem, mate: int, info: Info) -> str | None:
    # "No better than a mate" and "no worse than being mated" claim nothing.
    if ("upperbound" if mate > 0 else "lowerbound") in info.words:
        return None
    if mate * problem.mate <= 0:
        return FALSE
    if abs(mate) < abs(problem.mate):
        return TOO_SHORT
    if info.is_exact and not _is_mating_line(problem.fen, mate, info.pv):
        return BAD_LINE
    return None


def _is_mating_line(fen: str, mate: int, line: list[str]) -> bool:
    if len(line) != (2 * mate - 1 if mate > 0 else -2 * mate):
        return False
    board = chess.Board(fen)
    loser = board.turn if mate < 0 else not board.turn
    for move in line:
        # The cheap test comes first: no claim is possible soon after a capture or pawn move.
        if board.turn == loser and board.halfmove_clock >= 7 and board.can_claim_draw():
            return False
        try:
            board.push_uci(move)
        except ValueError:
            return False
    return board.is_checkmate()


def _attempt_all(
    player: Player, problems: list[Problem], arguments: argparse.Namespace
) -> list[Attempt]:
    player = player.with_options({"Threads": arguments.threads})

    def attempt_batch(start: int) -> list[Attempt]:
        batch = problems[start : start + PROBLEMS_PER_PROCESS]
        attempts: list[Attempt] = []
        while len(attempts) < len(batch):
            engine = Engine(player)
            try:
                with engine:
                    for problem in batch[len(attempts) :]:
                        attempts.append(_attempt(engine, problem, arguments))
            except EngineError as error:
                if len(attempts) == len(batch):
                    raise
                attempts.append(Attempt(batch[len(attempts)], None, {NO_ANSWER: str(error)}))
        return attempts

    attempts = []
    workers = arguments.concurrency or max(cores() // arguments.threads, 1)
    with Progress(player.name, len(problems)) as progress, ThreadPoolExecutor(workers) as pool:
        for batch in pool.map(attempt_batch, range(0, len(problems), PROBLEMS_PER_PROCESS)):
            attempts += batch
            progress.advance(len(batch))
    return attempts


def _attempt(engine: Engine, problem: Problem, arguments: argparse.Namespace) -> Attempt:
    limit = f"nodes {arguments.nodes}"
    if arguments.go_mate:
        limit += f" mate {abs(problem.mate)}"
    engine.new_game()
    return judge(problem, engine.search(problem.fen, limit).infos)


def _summarise(player: Player, attempts: list[Attempt]) -> int:
    found = sum(attempt.mate is not None for attempt in attempts)
    best = sum(attempt.mate == attempt.problem.mate for attempt in attempts)
    faults = Counter(kind for attempt in attempts for kind in attempt.faults)
    print(
        f"{player.name}: {found} mates in {len(attempts)} positions, {best} the fastest known; "
        + ", ".join(f"{faults[kind]} {kind}" for kind in FAULTS),
        flush=True,
    )
    return found
