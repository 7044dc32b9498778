"""The archives and their list of checksums."""

import argparse
import hashlib
import shutil
import tarfile
import tempfile
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from bench.dist.build import Build
from bench.dist.platforms import PLATFORMS, Platform
from bench.project import ROOT, RUNS, ToolError, write_whole

CHECKSUMS = "SHA256SUMS"
LICENCE_NAMES = ("LICENSE", "LICENCE", "COPYING", "NOTICE")


def add_folder(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--dist",
        type=Path,
        default=RUNS / "dist",
        metavar="FOLDER",
        help="where the archives are (default: .runs/dist)",
    )


def pack(folder: Path, platform: Platform, build: Build) -> Path:
    """Writes an archive of one folder, and lists it with the others of its version."""
    archive = _path(folder, build.version, platform)
    guide = Path(__file__).with_name("guide.txt").read_text(encoding="utf-8")
    texts = {
        "README.txt": guide.format(version=build.version, program=platform.program),
        "LICENSE.txt": (ROOT / "LICENSE").read_text(encoding="utf-8"),
        "THIRD-PARTY.txt": _notices(build.crates),
    }
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder) as temporary:
        content = Path(temporary, archive.name.removesuffix(platform.archive_suffix))
        content.mkdir()
        shutil.copy(build.program, content / platform.program)
        newline = "\r\n" if platform.system == "windows" else "\n"
        for name, text in texts.items():
            (content / name).write_text(text, encoding="utf-8", newline=newline)
        _compress(content, platform).replace(archive)
    siblings = (_path(folder, build.version, each) for each in PLATFORMS.values())
    lines = [f"{_checksum(path)}  {path.name}\n" for path in siblings if path.exists()]
    write_whole(folder / CHECKSUMS, "".join(lines))
    return archive


def listed(folder: Path) -> dict[Platform, Path]:
    """The archives that the checksums name, verified."""
    if not (folder / CHECKSUMS).exists():
        raise ToolError(f"{folder} has no {CHECKSUMS}; run `make dist` first")
    found = {}
    for line in (folder / CHECKSUMS).read_text(encoding="utf-8").splitlines():
        checksum, _, name = line.partition("  ")
        for platform in PLATFORMS.values():
            if name.endswith(f"-{platform.name}{platform.archive_suffix}"):
                if _checksum(folder / name) != checksum:
                    raise ToolError(f"{folder / name} does not match its checksum")
                found[platform] = folder / name
    return found


def unpack(archive: Path, platform: Platform, folder: Path) -> Path:
    """Returns the program."""
    shutil.unpack_archive(archive, folder)
    return folder / archive.name.removesuffix(platform.archive_suffix) / platform.program


def _path(folder: Path, version: str, platform: Platform) -> Path:
    return folder / f"rookery-{version}-{platform.name}{platform.archive_suffix}"


def _checksum(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def _compress(content: Path, platform: Platform) -> Path:
    if platform.archive_suffix == ".zip":
        return Path(shutil.make_archive(str(content), "zip", content.parent, content.name))

    def for_anyone(entry: tarfile.TarInfo) -> tarfile.TarInfo:
        entry.mode = 0o644 if entry.name.endswith(".txt") else 0o755
        entry.uid, entry.gid, entry.uname, entry.gname = 0, 0, "", ""
        return entry

    path = content.with_name("archive.tar.gz")
    with tarfile.open(path, "w:gz") as archive:
        archive.add(content, content.name, filter=for_anyone)
    return path


def _notices(crates: Iterable[Path]) -> str:
    """Most crates' licences ask to travel with the program. Each text is given once."""
    users = defaultdict(list)
    for crate in sorted(crates):
        for file in sorted(crate.iterdir()):
            if file.is_file() and file.name.upper().startswith(LICENCE_NAMES):
                users[file.read_text(encoding="utf-8", errors="replace").strip()].append(crate.name)
    sections = (f"{'=' * 79}\n{', '.join(names)}\n\n{text}\n" for text, names in users.items())
    return "\n".join(["The licences of the libraries that Rookery is built with.\n", *sections])
