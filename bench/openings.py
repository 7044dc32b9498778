"""Opening books: the user's, or one that the engine makes."""

import subprocess
from pathlib import Path

from bench.engines import Player
from bench.progress import Progress
from bench.project import ToolError, read_lines, write_whole

PREFIX = "info string genfens "


def generate(engine: Player, count: int, seed: int, chess960: bool = False) -> list[str]:
    """Asks the engine for balanced random openings."""
    request = f"genfens {count} seed {seed} book None" + (" chess960" if chess960 else "")
    command = [str(engine.path), request, "quit"]
    fens = []
    with (
        subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True
        ) as process,
        Progress("openings", count) as progress,
    ):
        for line in process.stdout or ():
            if line.startswith(PREFIX):
                fens.append(line.removeprefix(PREFIX).strip())
                progress.advance()
    if len(fens) != count:
        raise ToolError(f"{engine.name} gave {len(fens)} openings for `{request}`; give a book")
    return fens


def prepare(
    given: Path | None, engine: Player, directory: Path, count: int, seed: int, chess960: bool
) -> Path:
    """The book that fastchess is to read."""
    if given is None:
        lines = generate(engine, count, seed, chess960)
    elif given.suffix.lower() == ".pgn":
        return given.resolve(strict=True)
    else:
        lines = _read_positions(given)
        if len(lines) < count:
            print(f"Note: {given} has only {len(lines)} openings for {count} pairs", flush=True)
    book = directory / ("openings-960.epd" if chess960 else "openings.epd")
    write_whole(book, "\n".join(lines) + "\n")
    return book


def _read_positions(path: Path) -> list[str]:
    lines = read_lines(path)
    for number, line in lines:
        fields = line.split()
        if len(fields) < 4 or fields[0].count("/") != 7 or fields[1] not in ("w", "b"):
            raise ToolError(f"{path}:{number}: not a FEN or EPD position")
    if not lines:
        raise ToolError(f"{path} has no openings")
    return [line for _, line in lines]
