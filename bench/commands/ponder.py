"""Play the engine against itself with pondering, which fastchess cannot do.

Both sides think at once, so leave a core free for each of their threads. The run fails on a crash,
a hang, a loss on time, or an illegal move or ponder move.
"""

import argparse
import math
import time
from dataclasses import dataclass

import chess

from bench import cli, engines, matches, openings, time_control
from bench.moves import is_over, legal_move, position_command
from bench.progress import Progress
from bench.project import RUNS, ToolError
from bench.time_control import TimeControl
from bench.uci import PATIENCE_SECONDS, Engine, Search

TIME_CONTROLS = ["1+0.01", "40/1", "1"]


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "controls",
        nargs="*",
        type=time_control.checked,
        metavar="TC",
        help=f"[MOVES/]SECONDS[+INCREMENT] (default: {' '.join(TIME_CONTROLS)})",
    )
    cli.add_engine(parser)
    cli.add_count(parser, "--games", 20, "games at each time control")
    matches.add_time_margin(parser)
    parser.add_argument("--seed", type=cli.positive, help="fixes the openings (default: random)")
    cli.add_options(parser, "--option", "both sides")


@dataclass
class Record:
    hits: int = 0
    misses: int = 0
    lowest_clock: float = math.inf


class Side:
    """One engine in one game, with its clock in seconds."""

    def __init__(self, engine: Engine, control: TimeControl) -> None:
        self.engine, self.control = engine, control
        self.clock, self.moves_to_go = control.seconds, control.moves
        self.pondered: chess.Move | None = None
        engine.new_game()

    def go(self, board: chess.Board, opponent: "Side", pondering: bool = False) -> str:
        """The commands that start this side's search of `board`."""
        white, black = (self, opponent) if board.turn == chess.WHITE else (opponent, self)
        increment = int(1000 * self.control.increment)
        return (
            f"{position_command(board)}\ngo {'ponder ' if pondering else ''}"
            f"wtime {int(1000 * white.clock)} btime {int(1000 * black.clock)} "
            f"winc {increment} binc {increment}"
            + (f" movestogo {self.moves_to_go}" if self.moves_to_go else "")
        )

    def think(self, board: chess.Board, opponent: "Side", record: Record) -> Search:
        """As in a GUI, the clock also runs while a wrong guess is stopped."""
        started = time.monotonic()
        if self.pondered and self.pondered == board.peek():
            record.hits += 1
            self.pondered, command = None, "ponderhit"
        else:
            record.misses += self.pondered is not None
            self.stop_pondering()
            command = self.go(board, opponent)
        search = self.engine.finish_search(command, self.clock + PATIENCE_SECONDS)
        self.clock -= time.monotonic() - started
        record.lowest_clock = min(record.lowest_clock, self.clock)
        return search

    def press_clock(self) -> None:
        self.clock = max(self.clock, 0) + self.control.increment
        if self.moves_to_go == 1:
            self.clock, self.moves_to_go = self.clock + self.control.seconds, self.control.moves
        elif self.moves_to_go:
            self.moves_to_go -= 1

    def ponder(self, board: chess.Board, guess: chess.Move, opponent: "Side") -> None:
        self.pondered = guess
        board.push(guess)
        self.engine.send(self.go(board, opponent, pondering=True))
        board.pop()

    def stop_pondering(self) -> None:
        if self.pondered:
            self.pondered = None
            self.engine.finish_search("stop")


def run(arguments: argparse.Namespace) -> None:
    player = engines.under_test(arguments.engine, RUNS / "ponder")
    player = player.with_options({"Ponder": "true", **dict(arguments.option)})
    fens = openings.generate(player, arguments.games, matches.seed(arguments))
    with Engine(player) as first, Engine(player) as second:
        for name in arguments.controls or TIME_CONTROLS:
            control, record = time_control.parse(name), Record()
            with Progress(name, len(fens)) as progress:
                for fen in fens:
                    sides = Side(first, control), Side(second, control)
                    _play(chess.Board(fen), *sides, arguments.time_margin / 1000, record)
                    progress.advance()
            print(
                f"{name}: {len(fens)} clean games, {record.hits} ponder hits and {record.misses} "
                f"misses; the lowest clock was {1000 * record.lowest_clock:.0f} ms",
                flush=True,
            )


def _play(board: chess.Board, mover: Side, waiter: Side, margin: float, record: Record) -> None:
    while not is_over(board):
        search = mover.think(board, waiter, record)
        if mover.clock < -margin:
            raise ToolError(
                f"lost on time by {-1000 * mover.clock:.0f} ms: {position_command(board)}"
            )
        mover.press_clock()
        board.push(legal_move(board, search.best_move))
        if search.ponder_move:
            mover.ponder(board, legal_move(board, search.ponder_move), waiter)
        mover, waiter = waiter, mover
    mover.stop_pondering()
    waiter.stop_pondering()
