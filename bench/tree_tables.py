"""The tables of docs/tree.md, each as Markdown under a line that says how it was measured."""

import json
import math
import subprocess
import textwrap
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import fmean, geometric_mean
from typing import Any

from bench import fastchess, matches, openings
from bench.elo import elo
from bench.engines import Player
from bench.progress import Progress
from bench.project import ROOT, ToolError, read_lines

Report = dict[str, Any]

POSITIONS = ROOT / "src" / "engine" / "bench.fen"
ORDERING_DEPTH, EXACT_ORDERING_DEPTH = 9, 4
DRIVER_DEPTH, EXACT_DRIVER_DEPTH = 11, 5
GUESS_DEPTH = 4
GUESS_ERRORS = [0, 10, 30, 100, 300, 1000]
BRANCHING, SYNTHETIC_DEPTHS, SYNTHETIC_TREES = 10, (4, 6), 20
MATCH_NODES = 5000
ALGORITHMS = {"alphabeta": "Alpha-beta", "pvs": "PVS", "mtdf": "MTD(f)", "sss": "SSS\\*"}
DRIVERS = {"mtdf": "MTDf", "sss": "SSS"}


@dataclass(frozen=True)
class Study:
    engine: Player
    positions: int
    games: int
    directory: Path

    @property
    def fens(self) -> list[str]:
        return [fen for _, fen in read_lines(POSITIONS)][: self.positions]

    def explain(self, depth: int, *flags: str) -> Report:
        command = [str(self.engine.path), "tree", "--json", f"--depth={depth}", *flags]
        done = subprocess.run(command, capture_output=True, text=True)
        if done.returncode != 0:
            raise ToolError(f"{' '.join(command)} failed: {done.stderr.strip()}")
        report: Report = json.loads(done.stdout)
        return report

    def explain_all(self, depth: int, *flags: str) -> list[Report]:
        reports = []
        with Progress(" ".join(flags), len(self.fens)) as progress:
            for fen in self.fens:
                reports.append(self.explain(depth, f"--fen={fen}", *flags))
                progress.advance()
        return reports


def markdown(method: str, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    rule = ["---", *["--:"] * (len(headings) - 1)]
    lines = ["| " + " | ".join(cells) + " |\n" for cells in [headings, rule, *rows]]
    return textwrap.fill(method, 100) + "\n\n" + "".join(lines)


def typical_nodes(reports: list[Report], count: str = "total_nodes") -> float:
    """The geometric mean, so that no one large tree decides."""
    return geometric_mean(report[count] for report in reports)


def passes(reports: list[Report]) -> str:
    return f"{fmean(report['iterations'][-1]['passes'] for report in reports):.1f}"


def ordering(study: Study, depth: int, mode: Sequence[str]) -> str:
    def measure(names: Iterable[str]) -> list[str]:
        reports = study.explain_all(depth, f"--ordering={','.join(names)}", *mode)
        first = sum(report["cutoffs"]["on_first_move"] for report in reports)
        total = sum(report["cutoffs"]["total"] for report in reports)
        return [f"{typical_nodes(reports):,.0f}", f"{first / total:.1%}"]

    play = study.explain(1)["ordering"]
    rows = [["none", *measure([]), "", "", ""], ["`play`", *measure(play), "", "", ""]]
    for name in study.explain(1, "--ordering=all")["ordering"]:
        change = "left out" if name in play else "added"
        rows.append([f"`{name}`", *measure([name]), change, *measure(set(play) ^ {name})])
    return markdown(
        f"{'Exact PVS' if mode else 'The search that plays'}, to depth {depth} in "
        f"{len(study.fens)} positions:",
        ["Ordering", "Alone: nodes", "First move", "In `play`", "Nodes", "First move"],
        rows,
    )


def drivers(study: Study) -> str:
    def cells(depth: int, names: Iterable[str], *mode: str) -> dict[str, list[str]]:
        found = {name: study.explain_all(depth, f"--algorithm={name}", *mode) for name in names}
        nodes = {name: typical_nodes(reports) for name, reports in found.items()}
        return {
            name: [f"{nodes[name]:,.0f}", f"{nodes[name] / nodes['pvs']:.2f}", passes(reports)]
            for name, reports in found.items()
        }

    exact = cells(EXACT_DRIVER_DEPTH, ALGORITHMS, "--exact")
    in_play = cells(DRIVER_DEPTH, ["pvs", *DRIVERS])
    return markdown(
        f"Exact mode to depth {EXACT_DRIVER_DEPTH} and the search that plays to depth "
        f"{DRIVER_DEPTH}, in {len(study.fens)} positions:",
        ["Algorithm", "Exact: nodes", "To PVS", "Passes", "In play: nodes", "To PVS", "Passes"],
        [[title, *exact[name], *in_play.get(name, [""] * 3)] for name, title in ALGORITHMS.items()],
    )


def guesses(study: Study) -> str:
    flags = ["--exact", "--algorithm=mtdf"]
    # A mate is as far from every guess as from any other.
    truths = [report for report in study.explain_all(GUESS_DEPTH, *flags) if not report["mate"]]

    def off_by(error: int) -> list[Report]:
        return [
            study.explain(
                GUESS_DEPTH, f"--fen={it['fen']}", f"--guess={it['score'] + error}", *flags
            )
            for it in truths
        ]

    least = typical_nodes(off_by(0), "nodes")

    def cells(error: int) -> list[str]:
        reports = off_by(error)
        return [f"{typical_nodes(reports, 'nodes') / least:.2f}", passes(reports)]

    return markdown(
        f"The last iteration of exact MTD(f) to depth {GUESS_DEPTH} in {len(truths)} positions, "
        f"against the {least:,.0f} nodes that it takes from the true score:",
        ["Error of the guess", "Too low: nodes", "Passes", "Too high: nodes", "Passes"],
        [[str(error), *cells(-error), *cells(error)] for error in GUESS_ERRORS],
    )


def exponents(study: Study) -> str:
    def leaves(order: str, depth: int) -> float:
        flags = ["--algorithm=alphabeta", f"--synthetic={order}", f"--branching={BRANCHING}"]
        seeds = range(SYNTHETIC_TREES if order == "random" else 1)
        return fmean(study.explain(depth, *flags, f"--seed={seed}")["leaves"] for seed in seeds)

    shallow, deep = SYNTHETIC_DEPTHS
    rows = []
    for order, textbook in [("best", "1/2"), ("random", "3/4"), ("worst", "1")]:
        few, many = leaves(order, shallow), leaves(order, deep)
        exponent = math.log(many / few, BRANCHING) / (deep - shallow)
        rows.append([order, f"{few:,.0f}", f"{many:,.0f}", f"{exponent:.3f}", textbook])
    return markdown(
        f"Alpha-beta with {BRANCHING} moves a node; the random row is the mean of "
        f"{SYNTHETIC_TREES} trees:",
        ["Order", f"Leaves at depth {shallow}", f"At depth {deep}", "Exponent", "Textbook"],
        rows,
    )


def strength(study: Study) -> str:
    fastchess.locate()
    book = openings.prepare(None, study.engine, study.directory, (study.games + 1) // 2, 1, False)
    terms = fastchess.Conditions(f"nodes={MATCH_NODES}", study.games, book, seed=1, concurrency=1)
    rows = []
    for name, driver in DRIVERS.items():
        player = study.engine.with_options({"Driver": driver}).named(driver)
        tally = matches.show(player, study.engine.named("PVS"), terms, study.directory).tally
        interval = tally.interval()
        rows.append(
            [
                ALGORITHMS[name],
                f"{tally.wins}/{tally.draws}/{tally.losses}",
                f"{elo(tally.score):+.0f}",
                f"{interval[0]:+.0f} to {interval[1]:+.0f}" if interval else "",
            ]
        )
    return markdown(
        f"Against PVS at {MATCH_NODES:,} nodes a move, {study.games} games each:",
        ["Driver", "Won/drawn/lost", "Elo", "95% interval"],
        rows,
    )


TABLES: dict[str, Callable[[Study], str]] = {
    "exponents": exponents,
    "drivers": drivers,
    "guesses": guesses,
    "elo": strength,
    "ordering": partial(ordering, depth=ORDERING_DEPTH, mode=[]),
    "exact-ordering": partial(ordering, depth=EXACT_ORDERING_DEPTH, mode=["--exact"]),
}
