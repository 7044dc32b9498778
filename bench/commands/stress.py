"""Search mate problems with random threads, options and limits, in one process.

The file is one for `mates`. The run fails on a crash, a hang, an illegal move or a false mate.
"""

import argparse
import random
import time
from pathlib import Path

import chess

from bench import cli, engines, matches
from bench.commands import mates
from bench.moves import legal_move
from bench.progress import Progress
from bench.project import RUNS, ToolError
from bench.uci import Engine, Search

SEARCHES_PER_SETTING = 10
MAX_STOP_SECONDS = 0.05


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="the EPD file")
    cli.add_engine(parser)
    cli.add_count(parser, "--searches", 2000, "how many")
    cli.add_count(parser, "--threads", 256, "the most threads")
    parser.add_argument("--seed", type=int, help="fixes the choices (default: random)")


def run(arguments: argparse.Namespace) -> None:
    problems, seed = mates.read_problems(arguments.file), matches.seed(arguments)
    chance, found = random.Random(seed), 0
    player = engines.under_test(arguments.engine, RUNS / "stress")
    print(f"Seed {seed}", flush=True)
    with Engine(player) as engine, Progress("searches", arguments.searches) as progress:
        for number in range(arguments.searches):
            if number % SEARCHES_PER_SETTING == 0:
                options = _options(chance, arguments.threads)
            problem = chance.choice(problems)
            limit = _limit(chance, problem)
            try:
                engine.configure(options)
                found += _check(problem, _search(engine, problem.fen, limit, chance))
            except ToolError as error:
                raise ToolError(f"{problem.fen}, go {limit}, {options}: {error}") from None
            progress.advance()
    print(f"Clean: {arguments.searches} searches, of which {found} found the mate")


def _options(chance: random.Random, most_threads: int) -> dict[str, object]:
    return {
        "Threads": round(most_threads ** chance.random()),
        "Hash": chance.choice([1, 3, 16]),
        "Repeatable": chance.choice(["false", "false", "true"]),
        "MultiPV": chance.choice([1, 1, 3]),
        "Driver": chance.choice(["PVS", "PVS", "MTDf", "SSS"]),
    }


def _limit(chance: random.Random, problem: mates.Problem) -> str:
    nodes, clock = round(200_000 ** chance.random() ** 0.3), chance.randrange(1000)
    return chance.choice(
        [
            f"nodes {nodes}",
            f"nodes {nodes} mate {abs(problem.mate)}",
            f"nodes {nodes} depth {chance.randint(1, 12)}",
            f"movetime {clock // 20}",
            f"wtime {clock} btime {clock}",
            f"ponder wtime {clock} btime {clock}",
            "infinite",
        ]
    )


def _search(engine: Engine, fen: str, limit: str, chance: random.Random) -> Search:
    if not limit.startswith(("infinite", "ponder")):
        return engine.search(fen, limit)
    engine.send(f"position fen {fen}\ngo {limit}")
    time.sleep(chance.uniform(0, MAX_STOP_SECONDS))
    endings = ["stop"] if limit == "infinite" else ["stop", "ponderhit"]
    return engine.finish_search(chance.choice(endings))


def _check(problem: mates.Problem, search: Search) -> bool:
    """Says whether the mate was found."""
    legal_move(chess.Board(problem.fen), search.best_move)
    attempt = mates.judge(problem, [info for info in search.infos if info.number("multipv") == 1])
    if attempt.faults:
        raise ToolError("; ".join(f"{kind}: {line}" for kind, line in attempt.faults.items()))
    return attempt.mate is not None
