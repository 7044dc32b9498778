"""Runs the commands whole, at the smallest sizes, on the engine that $ROOKERY_ENGINE names."""

import os
import shutil
import subprocess
import sys

import pytest

from bench.__main__ import COMMANDS
from bench.project import ROOT

ENGINE = os.environ.get("ROOKERY_ENGINE", str(ROOT / "rookery"))
needs_fastchess = pytest.mark.skipif(not shutil.which("fastchess"), reason="no fastchess on PATH")


@pytest.fixture
def bench(tmp_path):
    def run(line, *python_flags, **environment):
        return subprocess.run(
            [sys.executable, *python_flags, "-m", "bench", *line.split(), "--engine", ENGINE],
            cwd=ROOT,
            env={**os.environ, "ROOKERY_RUNS": str(tmp_path), **environment},
            capture_output=True,
            text=True,
        )

    return run


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(bench, command):
    assert bench(f"{command} --help").stdout.startswith(f"usage: python3 -m bench {command}")


def test_a_missing_fastchess_is_explained_with_only_the_standard_library(bench):
    result = bench("sprt HEAD", "-S", PATH="")
    assert result.returncode == 1
    assert "github.com/Disservin/fastchess" in result.stderr


@needs_fastchess
def test_a_match_makes_its_own_openings_and_reports_its_games(bench):
    result = bench("match Hash 1 2 --nodes 100 --games 4")
    assert "Hash=2 vs Hash=1: 4 games, W/D/L" in result.stdout, result.stderr


@needs_fastchess
def test_a_misspelt_option_fails_the_match(bench):
    result = bench("match Hsah 1 2 --nodes 100 --games 4")
    assert result.returncode == 1
    assert "doesn't have option Hsah" in result.stderr


def test_mates_fails_on_a_mate_that_the_file_contradicts(bench, tmp_path):
    file = tmp_path / "mates.epd"
    file.write_text("k7/8/2K5/8/8/8/8/7R w - - bm #2;\nk7/8/2K5/8/8/8/8/7R w - - bm #5;\n")
    result = bench(f"mates {file} --nodes 20000")
    assert result.returncode == 1
    assert (
        "2 mates in 2 positions, 1 the fastest known; 0 false mates, 1 too-short" in result.stdout
    )


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_soak_plays_games_in_one_process(bench):
    result = bench("soak games --games 2 --nodes 20 --game-threads 1")
    assert result.stdout.startswith("2 games"), result.stderr


def test_a_node_limit_is_refused_for_an_opponent_that_ignores_it(bench):
    result = bench("gauntlet ethereal --nodes 100")
    assert result.returncode == 1
    assert "ethereal cannot play to a node limit" in result.stderr


@needs_fastchess
def test_nodes_finds_the_switch_that_matters_and_plots_it(bench, tmp_path):
    switches = "--switch UCI_LimitStrength=true,false --switch Ponder=false,true"
    result = bench(f"nodes 500 2000 {switches} --option UCI_Elo=600 --games 8")
    assert "UCI_LimitStrength false against true, 2000 nodes: +" in result.stdout, result.stderr
    assert "Ponder true against false" in next(tmp_path.glob("nodes/*/elo.svg")).read_text()


def test_nodes_refuses_two_sides_that_are_the_same(bench):
    assert "make the sides differ" in bench("nodes 1000").stderr
