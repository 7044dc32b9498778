"""Packing and checking archives, with shell scripts for programs."""

import os
import subprocess
import sys
import tarfile
import zipfile

import pytest

from bench.commands import distcheck
from bench.dist import archives
from bench.dist.build import Build
from bench.dist.platforms import PLATFORMS, WINDOWS
from bench.project import ROOT, ToolError

LINUX = PLATFORMS["x86_64-linux"]
on_x86_64_linux = pytest.mark.skipif(
    (os.uname().sysname, os.uname().machine) != ("Linux", "x86_64"), reason="needs x86-64 Linux"
)


def script(path, text):
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return path


def pack(tmp_path, platform, text="", version="1.2.3+abc", crates=()):
    program = script(tmp_path / "program", text)
    return archives.pack(tmp_path / "dist é", platform, Build(program, version, set(crates)))


def tool(tmp_path, *words):
    """Runs with only the programs in `tmp_path`."""
    return subprocess.run(
        [sys.executable, "-m", "bench", *words, "--dist", tmp_path / "dist é"],
        cwd=ROOT,
        env={"PATH": str(tmp_path), "ROOKERY_RUNS": str(tmp_path / "runs")},
        capture_output=True,
        text=True,
    )


def test_an_archive_has_the_program_the_guide_and_the_licences(tmp_path):
    crates = [tmp_path / "one-1.0", tmp_path / "two-2.0"]
    for crate in crates:
        crate.mkdir()
        (crate / "LICENSE-MIT").write_text("Permission is granted.\n")
    with zipfile.ZipFile(pack(tmp_path, WINDOWS, crates=crates)) as archive:
        folder = zipfile.Path(archive, "rookery-1.2.3+abc-x86_64-windows/")
        files = {file.name: file.read_bytes() for file in folder.iterdir()}
    assert set(files) == {"rookery.exe", "README.txt", "LICENSE.txt", "THIRD-PARTY.txt"}
    assert files["README.txt"].startswith(b"Rookery 1.2.3+abc\r\n")
    assert b"GNU GENERAL PUBLIC LICENSE" in files["LICENSE.txt"]
    assert files["THIRD-PARTY.txt"].endswith(b"one-1.0, two-2.0\r\n\r\nPermission is granted.\r\n")

    with tarfile.open(pack(tmp_path, LINUX)) as archive:
        assert archive.getmember("rookery-1.2.3+abc-x86_64-linux/rookery").mode == 0o755


def test_the_checksums_cover_one_version_and_find_damage(tmp_path):
    old = pack(tmp_path, PLATFORMS["aarch64-macos"], version="1.2.2")
    packed = {platform: pack(tmp_path, platform) for platform in (LINUX, WINDOWS)}
    assert archives.listed(old.parent) == packed
    assert set(old.parent.iterdir()) == {old, *packed.values(), old.with_name("SHA256SUMS")}
    with packed[WINDOWS].open("ab") as archive:
        archive.write(b"x")
    with pytest.raises(ToolError, match=r"windows\.zip does not match"):
        archives.listed(old.parent)


def test_a_missing_toolchain_is_named(tmp_path):
    result = tool(tmp_path, "dist")
    assert result.returncode == 1
    assert "rustup or micromamba is needed" in result.stderr


def test_a_program_that_needs_a_newer_glibc_is_refused(tmp_path):
    distcheck.check_glibc(script(tmp_path / "old", "GLIBC_2.2.5 GLIBC_2.17"))
    with pytest.raises(ToolError, match=r"glibc 2\.34"):
        distcheck.check_glibc(script(tmp_path / "new", "GLIBC_2.17 GLIBC_2.34"))


@on_x86_64_linux
@pytest.mark.parametrize(
    ("qemu", "verdict"),
    [
        (None, "QEMU's qemu64: NOT RUN, for want of qemu-x86_64"),
        ("echo Kernel: $kernel; echo 7 nodes 1 nps", "All 3 runs count 7 nodes"),
        ("echo Kernel: $kernel; echo 8 nodes 1 nps", "error: the bench counts differ"),
        ("echo Kernel: avx2; echo 7 nodes 1 nps", "error: x86_64-linux, QEMU's qemu64: chose"),
        ("kill -s ILL $$", "`compiler` exited with -4"),
    ],
)
def test_distcheck_gives_its_verdict(tmp_path, qemu, verdict):
    pack(tmp_path, LINUX, "echo Kernel: avx512; echo 7 nodes 9 nps")
    if qemu:
        script(tmp_path / "qemu-x86_64", f"kernel=avx2; [ $2 = qemu64 ] && kernel=portable\n{qemu}")
    result = tool(tmp_path, "distcheck")
    assert verdict in result.stdout + result.stderr
    assert (result.returncode == 0) == (verdict in result.stdout)
