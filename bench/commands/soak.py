"""Run the engine at sizes and for lengths that ordinary tests do not reach.

parts:
  large  start, search, stop and resize with many threads and a huge table
  games  play thousands of games in one process, which must not grow
"""

import argparse
import contextlib
import mmap
import time

import chess

from bench import cli, engines, memory, openings, positions
from bench.engines import Player
from bench.moves import is_over, legal_move
from bench.progress import Progress
from bench.project import RUNS, ToolError
from bench.uci import Engine

CUTECHESS_PATIENCE_SECONDS = 15
SEARCH_SECONDS = 2
TOUCH_ALLOWANCE = 1.25
"""How much longer than a bare touch of as much memory `readyok` may take."""
GROWTH_ALLOWED_MB = 2.0
OPENINGS = 200


def large(player: Player, arguments: argparse.Namespace) -> None:
    threads, size = arguments.threads, arguments.hash
    stages = [(threads, size), (threads, (size + 1) // 2), (1, 16), (threads, size)]
    bare = _touch_seconds(size)
    print(f"A bare touch of {size} MB: {bare:.2f} s", flush=True)
    limits = {"readyok": max(CUTECHESS_PATIENCE_SECONDS, TOUCH_ALLOWANCE * bare)}
    faults = []
    with Engine(player) as engine, Progress("large", len(stages)) as progress:
        for (threads, size), fen in zip(stages, positions.MIDDLEGAMES, strict=False):
            waits = _stage(engine, threads, size, fen)
            for what, seconds in waits.items():
                if seconds > (limit := limits.get(what, CUTECHESS_PATIENCE_SECONDS)):
                    faults.append(f"{what} took {seconds:.1f} s, over {limit:.1f} s")
            timings = ", ".join(f"{what} {seconds:.2f} s" for what, seconds in waits.items())
            resident = memory.usage(engine.pid).resident_mb
            progress.print(f"Threads {threads}, Hash {size}: {timings}; {resident:.0f} MB")
            progress.advance()
    if faults:
        raise ToolError("; ".join(faults))


def _touch_seconds(megabytes: int) -> float:
    """How long the system takes to supply memory to one thread, in huge pages if it will."""
    with mmap.mmap(-1, megabytes << 20, flags=mmap.MAP_PRIVATE) as block:
        with contextlib.suppress(OSError):
            block.madvise(mmap.MADV_HUGEPAGE)
        started = time.monotonic()
        block[:: mmap.PAGESIZE] = bytes(len(block) // mmap.PAGESIZE)
        return time.monotonic() - started


def _stage(engine: Engine, threads: int, size: int, fen: str) -> dict[str, float]:
    """Resizes, searches and stops. Returns the seconds that a client waited at each step."""
    started = time.monotonic()
    engine.configure({"Threads": threads, "Hash": size})
    resized = time.monotonic()
    engine.new_game()
    cleared = time.monotonic()
    engine.send(f"position fen {fen}")
    engine.send("go infinite")
    time.sleep(SEARCH_SECONDS)
    stopping = time.monotonic()
    legal_move(chess.Board(fen), engine.finish_search("stop").best_move)
    stopped = time.monotonic()
    legal_move(chess.Board(fen), engine.search(fen, "wtime 10000 btime 10000").best_move)
    return {
        "readyok": resized - started,
        "ucinewgame": cleared - resized,
        "stop": stopped - stopping,
    }


def games(player: Player, arguments: argparse.Namespace) -> None:
    book = openings.generate(player, min(arguments.games, OPENINGS), seed=1)
    warm_up = arguments.games // 10
    plies = 0
    with Engine(player) as engine, Progress("games", arguments.games) as progress:
        for game in range(arguments.games):
            # Fastchess sends every option again before each game.
            engine.configure({"Threads": arguments.game_threads, "Hash": 16})
            plies += _play(engine, book[game % len(book)], arguments.nodes)
            if game == warm_up:
                before = memory.usage(engine.pid)
            progress.advance()
        after = memory.usage(engine.pid)
    print(
        f"{arguments.games} games, {plies} moves in one process. From game {warm_up + 1} to the "
        f"end: {before.resident_mb:.2f} to {after.resident_mb:.2f} MB, {before.threads} to "
        f"{after.threads} threads, {before.open_files} to {after.open_files} open files"
    )
    if (
        after.resident_mb > before.resident_mb + GROWTH_ALLOWED_MB
        or after.threads > before.threads
        or after.open_files > before.open_files
    ):
        raise ToolError("the process grew")


def _play(engine: Engine, fen: str, nodes: int) -> int:
    board = chess.Board(fen)
    moves: list[str] = []
    engine.new_game()
    while not is_over(board):
        move = legal_move(board, engine.search(fen, f"nodes {nodes}", " ".join(moves)).best_move)
        board.push(move)
        moves.append(move.uci())
    return len(moves)


PARTS = {"large": large, "games": games}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("parts", nargs="*", type=cli.one_of(PARTS), metavar="PART")
    cli.add_engine(parser)
    cli.add_count(parser, "--threads", 256, "large: threads")
    cli.add_count(parser, "--hash", 16384, "large: MB of table")
    cli.add_count(parser, "--games", 2000, "games: how many")
    cli.add_count(parser, "--nodes", 100, "games: nodes a move")
    cli.add_count(parser, "--game-threads", 2, "games: threads")


def run(arguments: argparse.Namespace) -> None:
    player = engines.under_test(arguments.engine, RUNS / "soak")
    for part in arguments.parts or PARTS:
        PARTS[part](player, arguments)
