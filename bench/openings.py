"""Opening books: the user's, or one that the engine makes."""

import subprocess
from pathlib import Path

from bench.engines import Player
from bench.project import ToolError, read_lines, write_whole

PREFIX = "info string genfens "


def generate(engine: Player, count: int, seed: int, chess960: bool = False) -> list[str]:
    """Asks the engine for balanced random openings."""
    request = f"genfens {count} seed {seed} book None" + (" chess960" if chess960 else "")
    output = subprocess.run(
        [engine.path, request, "quit"], stdin=subprocess.DEVNULL, capture_output=True, text=True
    ).stdout
    fens = [line.removeprefix(PREFIX) for line in output.splitlines() if line.startswith(PREFIX)]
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
