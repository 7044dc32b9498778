"""Mate a bare king with a rook, a queen, or the minor pieces named, from random positions.

The engine has no tablebases. The defender has, and always delays mate the longest. The run fails
unless every game ends in mate before a draw can be claimed.
"""

import argparse
import random
import statistics
from itertools import islice
from pathlib import Path

import chess
import chess.syzygy

from bench import cli, engines, tablebases
from bench.moves import is_over, legal_move, position_command
from bench.progress import Progress
from bench.project import RUNS, ToolError
from bench.uci import Engine

ENDINGS = ("KRvK", "KQvK", "KBNvK", "KBBvK")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "endings",
        nargs="*",
        type=cli.one_of(ENDINGS),
        default=ENDINGS[:2],
        metavar="ENDING",
        help=f"of {', '.join(ENDINGS)} (default: the first two)",
    )
    cli.add_engine(parser)
    tablebases.add_folder(parser, "the defender's tables")
    cli.add_count(parser, "--games", 50, "games of each ending")
    cli.add_count(parser, "--movetime", 50, "milliseconds a move")
    parser.add_argument("--nodes", type=cli.positive, metavar="N", help="nodes a move, no clock")
    cli.add_count(parser, "--seed", 1, "chooses the positions")
    cli.add_options(parser, "--option", "the engine")


def run(arguments: argparse.Namespace) -> None:
    for file in (f"{ending}.{kind}" for ending in arguments.endings for kind in ("rtbw", "rtbz")):
        if not (arguments.syzygy and Path(arguments.syzygy, file).is_file()):
            raise ToolError(f"--syzygy must name a folder with {file}")
    player = engines.under_test(arguments.engine, RUNS / "endgames")
    with (
        chess.syzygy.open_tablebase(arguments.syzygy) as tables,
        Engine(player.with_options(dict(arguments.option))) as engine,
    ):
        failures = sum(
            _play_ending(ending, engine, tables, arguments) for ending in arguments.endings
        )
    if failures:
        raise ToolError(f"{player.name} failed to mate in {failures} games")


def _play_ending(
    ending: str, engine: Engine, tables: chess.syzygy.Tablebase, arguments: argparse.Namespace
) -> int:
    """Prints the results of one ending, and returns the number of games not won."""
    boards = tablebases.random_positions(ending, random.Random(arguments.seed))
    won = (board for board in boards if tables.probe_wdl(board) > 0)
    moves, fewest = [], []
    limit, pace = f"movetime {arguments.movetime}", f"{arguments.movetime} ms"
    if arguments.nodes:
        limit, pace = f"nodes {arguments.nodes}", f"{arguments.nodes} nodes"
    with Progress(ending, arguments.games) as progress:
        for board in islice(won, arguments.games):
            # With no pawns and nothing for the winner to take, DTZ is the distance to mate.
            optimal = (tables.probe_dtz(board) + 1) // 2
            _play(board, engine, tables, limit)
            if board.is_checkmate():
                moves.append((len(board.move_stack) + 1) // 2)
                fewest.append(optimal)
            else:
                progress.print(f"  no mate: {position_command(board)}")
            progress.advance()
    summary = f"{ending}: {len(moves)} of {arguments.games} mated at {pace} a move"
    if moves:
        summary += (
            f", in {statistics.mean(moves):.1f} moves on average "
            f"(perfect play: {statistics.mean(fewest):.1f}) and {max(moves)} at most"
        )
    print(summary, flush=True)
    return int(arguments.games) - len(moves)


def _play(board: chess.Board, engine: Engine, tables: chess.syzygy.Tablebase, limit: str) -> None:
    strong = board.turn
    engine.new_game()
    while not is_over(board):
        if board.turn != strong:
            board.push(best_defence(board, tables))
            continue
        engine.send(position_command(board))
        board.push(legal_move(board, engine.finish_search(f"go {limit}").best_move))


def best_defence(board: chess.Board, tables: chess.syzygy.Tablebase) -> chess.Move:
    def resistance(move: chess.Move) -> tuple[bool, int]:
        board.push(move)
        distance = tables.probe_dtz(board)
        draws = distance == 0 or board.is_repetition()
        board.pop()
        return draws, distance

    return max(list(board.legal_moves), key=resistance)
