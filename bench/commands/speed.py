"""Measure speed and memory. Every speed is a ratio of two engines that take turns in one run.

parts:
  perft       `go perft`, against Stockfish
  nps         nodes per second in middlegames, against Stockfish with its net
  threads     two threads against one
  repeatable  the same with `Repeatable`
  cores       two processes against one, the most that `threads` can expect (only if named)
  startup     time from launch to `readyok`, against Stockfish
  memory      huge-page share and peak memory, with Hash 1000 on two threads
  pages       huge pages on against off, with Hash 1000
  build       a plain build against one for this CPU
  sizes       larger tables against 16 MB (only if named)
  depth       nodes to a fixed depth on 2 to 16 threads, against one (only if named)
  kernels     this CPU's network kernels against the portable one (only if named)
"""

import argparse
import re
import statistics
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from bench import cli, engines, memory, positions
from bench.engines import Player
from bench.progress import Progress
from bench.project import RUNS, ToolError
from bench.uci import Engine

Side = TypeVar("Side")
Task = TypeVar("Task")
Sample = tuple[float, float]
"""Work done, and the seconds that it took."""

LARGE_TABLE_MB = 1000
MEMORY_ALLOWANCE_MB = 64
LAUNCHES_PER_REPEAT = 4
THREAD_COUNTS = (2, 4, 8, 16)
KERNEL_CPU_FLAGS = {"avx2": "avx2", "avx512": "avx512bw", "neon": "asimd"}


class Bench:
    """The parts of the benchmark. Each prints its own lines."""

    def __init__(self, arguments: argparse.Namespace) -> None:
        self.arguments = arguments
        self.engine = engines.under_test(arguments.engine, RUNS / "speed")

    def perft(self) -> None:
        leaves: dict[str, int] = {}

        def count(engine: Engine, task: tuple[str, int]) -> Sample:
            fen, depth = task
            engine.send(f"position fen {fen}")
            started = time.perf_counter()
            found = int(engine.ask(f"go perft {depth}", "Nodes searched")[-1].split()[-1])
            if leaves.setdefault(fen, found) != found:
                raise ToolError(f"perft {depth} of {fen} gave both {leaves[fen]} and {found}")
            return found, time.perf_counter() - started

        with Engine(self.engine) as ours, Engine(self._reference()) as theirs:
            rates = self._take_turns("perft", (ours, theirs), positions.PERFT, count)
        _report(f"perft, against {theirs.name}", rates, _millions, at_least=1.5)

    def nps(self) -> None:
        reference = self._reference()
        target = 3.0 if "stockfish" in reference.name.lower() else None
        self._searches(f"search, against {reference.name}", self.engine, reference, at_least=target)

    def threads(self) -> None:
        two = self.engine.with_options({"Threads": 2})
        self._searches("two threads against one", two, self.engine, at_least=1.9)

    def repeatable(self) -> None:
        two = self.engine.with_options({"Threads": 2, "Repeatable": "true"})
        self._searches("two repeatable threads against one", two, self.engine, at_least=1.6)

    def cores(self) -> None:
        def search_at_once(group: list[Engine], fen: str) -> Sample:
            samples = list(pool.map(lambda engine: self._search_in_turn(engine, fen), group))
            return sum(nodes for nodes, _ in samples), max(seconds for _, seconds in samples)

        title = "two processes against one"
        with (
            ThreadPoolExecutor() as pool,
            Engine(self.engine) as first,
            Engine(self.engine) as second,
            Engine(self.engine) as alone,
        ):
            sides = ([first, second], [alone])
            rates = self._take_turns(title, sides, positions.MIDDLEGAMES, search_at_once)
        _report(title, rates, _millions)

    def startup(self) -> None:
        def launch(player: Player, _: int) -> Sample:
            started = time.perf_counter()
            with Engine(player):
                return 1, time.perf_counter() - started

        reference = self._reference()
        sides = (self.engine, reference)
        rates = self._take_turns("start-up", sides, range(LAUNCHES_PER_REPEAT), launch)
        times = [(1000 / ours, 1000 / theirs) for ours, theirs in rates]
        _report(f"start-up time, against {reference.name}", times, "{:.1f} ms".format, at_most=0.2)

    def memory(self) -> None:
        with Engine(self.engine.with_options({"Threads": 2, "Hash": LARGE_TABLE_MB})) as engine:
            for fen in positions.MIDDLEGAMES:
                self._search(engine, fen)
            share = memory.huge_share(Path(f"/proc/{engine.pid}/smaps").read_text(), LARGE_TABLE_MB)
            extra = memory.usage(engine.pid).peak_mb - LARGE_TABLE_MB
            engine.send("memory")
            claim = " ".join(engine.ask("isready", "readyok")[:-1]).removeprefix("info string ")
        print(f"table in huge pages: {share:.1%}{_verdict('at least 95%', share >= 0.95)}")
        print(f"  the engine says: {claim}")
        verdict = _verdict(f"at most {MEMORY_ALLOWANCE_MB}", extra <= MEMORY_ALLOWANCE_MB)
        print(f"peak memory: Hash {LARGE_TABLE_MB} + {extra:.1f} MB{verdict}", flush=True)

    def pages(self) -> None:
        large = self.engine.with_options({"Hash": LARGE_TABLE_MB})
        ordinary = {"ROOKERY_PAGES": "ordinary"}
        self._searches("huge pages on against off", large, large, environments=({}, ordinary))

    def build(self) -> None:
        plain = engines.under_test(self.arguments.plain, RUNS / "speed" / "plain", "TARGET_CPU=")
        self._searches("plain build against native", plain, self.engine)

    def sizes(self) -> None:
        small = self.engine.with_options({"Hash": 16})
        for size in self.arguments.sizes:
            self._searches(f"Hash {size} against 16", small.with_options({"Hash": size}), small)

    def depth(self) -> None:
        def search(engine: Engine, fen: str) -> Sample:
            engine.new_game()
            infos = engine.search(fen, f"depth {self.arguments.depth}").infos
            return max(info.number("nodes") or 0 for info in infos), 1

        for threads in THREAD_COUNTS:
            title = f"nodes to depth {self.arguments.depth}, {threads} threads against one"
            many = self.engine.with_options({"Threads": threads})
            with Engine(many) as several, Engine(self.engine) as one:
                nodes = self._take_turns(title, (several, one), positions.MIDDLEGAMES, search)
            _report(title, nodes, "{:,.0f}".format)

    def kernels(self) -> None:
        flags = Path("/proc/cpuinfo").read_text().split()
        for kernel in (name for name, flag in KERNEL_CPU_FLAGS.items() if flag in flags):
            forced = ({"ROOKERY_KERNEL": kernel}, {"ROOKERY_KERNEL": "portable"})
            self._searches(f"{kernel} kernel against portable", self.engine, self.engine, forced)

    def _reference(self) -> Player:
        return engines.find(self.arguments.reference)

    def _search(self, engine: Engine, fen: str) -> Sample:
        for info in reversed(engine.search(fen, f"movetime {self.arguments.movetime}").infos):
            if (nodes := info.number("nodes")) and (milliseconds := info.number("time")):
                return nodes, milliseconds / 1000
        raise ToolError(f"{engine.name} reported no nodes and time for {fen}")

    def _search_in_turn(self, engine: Engine, fen: str) -> Sample:
        # A repeat must not find its answers in the table.
        if fen == positions.MIDDLEGAMES[0]:
            engine.new_game()
        return self._search(engine, fen)

    def _searches(
        self,
        title: str,
        first: Player,
        second: Player,
        environments: tuple[Mapping[str, str], Mapping[str, str]] = ({}, {}),
        at_least: float | None = None,
    ) -> None:
        with Engine(first, environments[0]) as one, Engine(second, environments[1]) as other:
            rates = self._take_turns(
                title, (one, other), positions.MIDDLEGAMES, self._search_in_turn
            )
        _report(title, rates, _millions, at_least=at_least)

    def _take_turns(
        self,
        title: str,
        sides: tuple[Side, Side],
        tasks: Sequence[Task],
        measure: Callable[[Side, Task], Sample],
    ) -> list[tuple[float, float]]:
        """Both sides' rates in each repeat. They alternate, so that drift affects them alike."""
        rates = []
        with Progress(title, self.arguments.repeats * len(tasks)) as progress:
            for repeat in range(self.arguments.repeats):
                work, seconds = [0.0, 0.0], [0.0, 0.0]
                for number, task in enumerate(tasks):
                    for side in (0, 1) if (repeat + number) % 2 else (1, 0):
                        done, taken = measure(sides[side], task)
                        work[side] += done
                        seconds[side] += taken
                    progress.advance()
                rates.append((work[0] / seconds[0], work[1] / seconds[1]))
        return rates


DEFAULT_PARTS = ["perft", "nps", "threads", "repeatable", "startup", "memory", "pages", "build"]
PARTS = [*DEFAULT_PARTS, "cores", "sizes", "depth", "kernels"]


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("parts", nargs="*", type=cli.one_of(PARTS), metavar="PART")
    cli.add_engine(parser)
    parser.add_argument("--reference", default="stockfish", help="the engine to compare with")
    parser.add_argument("--plain", help="a plain build (default: build the working tree)")
    cli.add_count(parser, "--repeats", 5, "repeats of each measurement")
    cli.add_count(parser, "--movetime", 250, "milliseconds a search")
    cli.add_count(parser, "--depth", 16, "plies for the depth part")
    parser.add_argument(
        "--sizes",
        type=lambda text: [cli.positive(size) for size in text.split(",")],
        default="128,1024,4096,16384",
        metavar="MB,MB",
        help="tables for the sizes part (default: %(default)s)",
    )


def run(arguments: argparse.Namespace) -> None:
    bench = Bench(arguments)
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    print(
        f"{model[1] if model else 'Unnamed CPU'}; median and range of {arguments.repeats} repeats"
    )
    for part in arguments.parts or DEFAULT_PARTS:
        getattr(bench, part)()


def _report(
    title: str,
    repeats: list[tuple[float, float]],
    show: Callable[[float], str],
    at_least: float | None = None,
    at_most: float | None = None,
) -> None:
    ratios = [first / second for first, second in repeats]
    ratio = statistics.median(ratios)
    first, second = (show(statistics.median(side)) for side in zip(*repeats, strict=True))
    line = f"{title}: {ratio:.3f} ({min(ratios):.3f} to {max(ratios):.3f}); {first} to {second}"
    if at_least is not None:
        line += _verdict(f"at least {at_least}", ratio >= at_least)
    if at_most is not None:
        line += _verdict(f"at most {at_most}", ratio <= at_most)
    print(line, flush=True)


def _millions(rate: float) -> str:
    return f"{rate / 1e6:.2f} Mnps"


def _verdict(target: str, met: bool) -> str:
    return f"; target {target}: {'met' if met else 'MISSED'}"
