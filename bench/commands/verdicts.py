"""Count the engine's wrong verdicts on random quiet positions of each ending that has a table.

The engine has no tablebases. Its verdict is a win from 100 centipawns, a loss from -100, and
otherwise a draw. A win that the fifty-move rule would spoil is a draw.
"""

import argparse
import random
from itertools import islice
from pathlib import Path

import chess
import chess.syzygy

from bench import cli, engines, tablebases
from bench.progress import Progress
from bench.project import RUNS, ToolError
from bench.uci import Engine

WIN_CENTIPAWNS = 100
RESULTS = {2: "win", -2: "loss"}


def configure(parser: argparse.ArgumentParser) -> None:
    cli.add_engine(parser)
    tablebases.add_folder(parser, "the tables")
    cli.add_count(parser, "--positions", 10, "positions of each ending with each side to move")
    cli.add_count(parser, "--nodes", 20_000, "nodes a position")
    cli.add_count(parser, "--seed", 1, "chooses the positions")
    cli.add_options(parser, "--option", "the engine")


def run(arguments: argparse.Namespace) -> None:
    files = Path(arguments.syzygy).glob("*.rtbw") if arguments.syzygy else []
    endings = sorted(file.stem for file in files)
    if not endings:
        raise ToolError("--syzygy must name a folder with .rtbw files")
    generator = random.Random(arguments.seed)
    boards = [
        board
        for ending in endings
        for sides in (ending, "v".join(reversed(ending.split("v"))))
        for board in islice(
            filter(_is_quiet, tablebases.random_positions(sides, generator)), arguments.positions
        )
    ]
    with chess.syzygy.open_tablebase(arguments.syzygy) as tables:
        results = [RESULTS.get(tables.probe_wdl(board), "draw") for board in boards]

    player = engines.under_test(arguments.engine, RUNS / "verdicts")
    wrong = 0
    with (
        Engine(player.with_options(dict(arguments.option))) as engine,
        Progress("verdicts", len(boards)) as progress,
    ):
        for board, result in zip(boards, results, strict=True):
            if (verdict := _verdict(engine, board, arguments.nodes)) != result:
                wrong += 1
                ending = chess.syzygy.calc_key(board, mirror=not board.turn)
                progress.print(f"  {ending}: a {result} taken for a {verdict}: {board.fen()}")
            progress.advance()
    print(f"{wrong} of {len(boards)} wrong ({wrong / len(boards):.1%}) at {arguments.nodes} nodes")


def _is_quiet(board: chess.Board) -> bool:
    moves = list(board.legal_moves)
    is_noisy = any(board.is_capture(move) or move.promotion for move in moves)
    return bool(moves) and not (board.is_check() or is_noisy)


def _verdict(engine: Engine, board: chess.Board, nodes: int) -> str:
    engine.new_game()
    infos = engine.search(board.fen(), f"nodes {nodes}").infos
    scored = [info for info in infos if "score" in info.words]
    if not scored:
        raise ToolError(f"{engine.name} gave no score in {board.fen()}")
    score = scored[-1].number("cp") or WIN_CENTIPAWNS * (scored[-1].number("mate") or 0)
    return "win" if score >= WIN_CENTIPAWNS else "loss" if score <= -WIN_CENTIPAWNS else "draw"
