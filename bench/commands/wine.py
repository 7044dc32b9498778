"""Check the Windows archive under Wine, from a folder with spaces and accents in its name.

First come its files (tablebases, a net, a hash file and the log), with their paths in UTF-8 and
in the ANSI code page. Then it plays strict games on two threads, with tablebases.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from bench import cli, fastchess, matches, openings
from bench.dist import archives, wine
from bench.dist.platforms import WINDOWS
from bench.engines import Player
from bench.project import ROOT, ToolError, new_run
from bench.uci import PATIENCE_SECONDS

FOLDERS = {"utf-8": "Échecs à deux Шахматы ", "cp1252": "Échecs à deux "}
NET = ROOT / "src" / "eval" / "nnue" / "default.nnue"
ROOK_ENDING = "8/8/8/4k3/8/8/8/KR6 w - - 0 1"


def configure(parser: argparse.ArgumentParser) -> None:
    archives.add_folder(parser)
    cli.add_count(parser, "--games", 200, "games")
    cli.add_count(parser, "--threads", 2, "threads for each side")
    cli.add_count(parser, "--nodes", 10_000, "nodes a move")
    parser.add_argument("--tc", help="a time control, instead of --nodes")
    matches.add_schedule(parser)
    parser.add_argument(
        "--syzygy",
        type=Path,
        default=os.environ.get("ROOKERY_SYZYGY") or ROOT / "tests" / "engine" / "syzygy-tables",
        help="a folder of tablebases (default: $ROOKERY_SYZYGY, or the tests' few)",
    )
    parser.add_argument("--uci-checker", type=Path, help="a Python script to run on the engine")


def run(arguments: argparse.Namespace) -> None:
    fastchess.locate()
    archive = archives.listed(arguments.dist).get(WINDOWS)
    if archive is None:
        raise ToolError(f"{arguments.dist} has no Windows archive; run `make dist` first")
    directory = new_run("wine")
    with wine.running() as loader, _new_folder("utf-8", arguments.syzygy) as folder:
        program = archives.unpack(archive, WINDOWS, Path(folder))
        engine = Player("windows", wine.write_launcher(directory / "rookery", loader, program))
        for encoding in FOLDERS:
            _check_files(engine, encoding, arguments.syzygy)
            print(f"Paths in {encoding}: passed", flush=True)
        if arguments.uci_checker:
            checker = subprocess.run([sys.executable, arguments.uci_checker, engine.path])
            if checker.returncode != 0:
                raise ToolError(f"{arguments.uci_checker} failed")
        tables = wine.windows_path(Path(folder, "tables"))
        options = {"Threads": arguments.threads, "SyzygyPath": tables}
        _play(engine.with_options(options), arguments, directory)


def _new_folder(encoding: str, tables: Path) -> tempfile.TemporaryDirectory[str]:
    folder = tempfile.TemporaryDirectory(prefix=FOLDERS[encoding], dir=wine.DRIVE_C)
    Path(folder.name, "tables").symlink_to(tables.resolve(strict=True))
    return folder


def _check_files(engine: Player, encoding: str, tables: Path) -> None:
    with _new_folder(encoding, tables) as name:
        folder = Path(name)
        shutil.copy(NET, folder / "réseau.nnue")
        files = {
            "SyzygyPath": "tables",
            "EvalFile": "réseau.nnue",
            "HashFile": "mémoire.hash",
            "Debug Log File": "journée.log",
        }
        commands = [
            *(
                f"setoption name {k} value {wine.windows_path(folder / v)}"
                for k, v in files.items()
            ),
            *("setoption name Hash value 32", f"position fen {ROOK_ENDING}", "go depth 5"),
            *("setoption name Save Hash", "setoption name Load Hash"),
        ]
        script = "".join(f"{command}\r\n" for command in commands).encode(encoding)
        result = subprocess.run(
            [engine.path], input=script, capture_output=True, timeout=PATIENCE_SECONDS
        )
        output = result.stdout.decode(errors="replace")
        faults = [f"no {file}" for file in files.values() if not (folder / file).exists()]
        faults += [f"no `{text}`" for text in ("Hash 32 MB in", "Loaded") if text not in output]
        faults += [f"`{text}`" for text in ("ERROR", "tbhits 0 ") if text in output]
        if faults or result.returncode != 0:
            summary = ", ".join([f"exit status {result.returncode}", *faults])
            raise ToolError(f"paths in {encoding}: {summary}\n{output}")


def _play(engine: Player, arguments: argparse.Namespace, directory: Path) -> None:
    games, seed = fastchess.whole_pairs(arguments.games), matches.seed(arguments)
    conditions = fastchess.Conditions(
        limit=f"tc={arguments.tc}" if arguments.tc else f"nodes={arguments.nodes}",
        games=games,
        book=openings.prepare(arguments.book, engine, directory, games // 2, seed, chess960=False),
        seed=seed,
        concurrency=arguments.concurrency,
        adjudicate=False,
    )
    print(f"{conditions.limit}, seed {seed}\nGames and logs: {directory}", flush=True)
    # With -strict, fastchess stops and fails at the first warning or forfeit.
    matches.show(engine, engine, conditions, directory, ["-strict", "-check-mate-pvs"])
    print(f"Clean: {games} games with no warning, crash or loss on time")
