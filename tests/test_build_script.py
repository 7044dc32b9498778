"""The version that src/build.rs gives, in a package that only prints it."""

import os
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[1]
MANIFEST = '[package]\nname = "toy"\nversion = "1.2.3"\nedition = "2024"\nbuild = "src/build.rs"\n'
MAIN = 'fn main() { print!(env!("ROOKERY_VERSION")) }\n'
ENVIRONMENT = {
    **{k: v for k, v in os.environ.items() if not k.startswith(("GIT_", "CARGO_TARGET", "MAKE"))},
    "GIT_CONFIG_GLOBAL": os.devnull,
    "CARGO_TERM_COLOR": "never",
}


def run(folder, *command):
    return subprocess.run(
        command, cwd=folder, env=ENVIRONMENT, capture_output=True, text=True, check=True
    )


def commit(folder):
    run(folder, "git", "add", "src", "Cargo.toml", ".gitattributes")
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    run(folder, "git", *identity, "commit", "--allow-empty", "--message", "Change")
    return run(folder, "git", "rev-parse", "HEAD").stdout[:8]


def version(folder):
    """Also checks that a second build does nothing."""
    printed = run(folder, "cargo", "run", "--offline").stdout
    assert "Compiling" not in run(folder, "cargo", "build", "--offline").stderr
    return printed


def test_the_version_follows_the_sources(tmp_path):
    (tmp_path / "src").mkdir()
    (tmp_path / "Cargo.toml").write_text(MANIFEST)
    (tmp_path / "src/main.rs").write_text(MAIN)
    shutil.copy(ROOT / ".gitattributes", tmp_path)
    shutil.copy(ROOT / "src/build.rs", tmp_path / "src")
    run(tmp_path, "git", "init")
    first = commit(tmp_path)
    run(tmp_path, "git", "pack-refs", "--all")
    assert version(tmp_path) == f"1.2.3+{first}"
    second = commit(tmp_path)
    assert version(tmp_path) == f"1.2.3+{second}"

    # Both lie inside the repository, and neither may take its commit.
    run(tmp_path, "sh", "-c", f"git archive --prefix=archived/ {first} | tar -x")
    assert version(tmp_path / "archived") == f"1.2.3+{first}"
    run(tmp_path, "sh", "-c", "mkdir copied && cp -R src Cargo.toml copied")
    assert version(tmp_path / "copied") == "1.2.3"

    run(tmp_path, "git", "tag", "v1.2.3")
    assert version(tmp_path) == "1.2.3"
    (tmp_path / "src/main.rs").write_text(MAIN + "\n")
    assert version(tmp_path) == f"1.2.3+{second}.modified"
