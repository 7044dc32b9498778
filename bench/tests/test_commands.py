"""Runs the commands whole, at the smallest sizes, on the engine that $ROOKERY_ENGINE names."""

import argparse
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import chess
import pytest

from bench import engines
from bench.__main__ import COMMANDS
from bench.commands import soak
from bench.project import ROOT, ToolError

ENGINE = os.environ.get("ROOKERY_ENGINE", str(ROOT / "rookery"))
GAMES_PATH = os.pathsep.join([*os.get_exec_path(), "/usr/games"])
needs_fastchess = pytest.mark.skipif(not shutil.which("fastchess"), reason="no fastchess on PATH")


@pytest.fixture
def bench(tmp_path):
    def run(line, *python_flags, engine=ENGINE, **environment):
        engine_flag = ["--engine", engine] if engine else []
        return subprocess.run(
            [sys.executable, *python_flags, "-m", "bench", *line.split(), *engine_flag],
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
def test_early_adjudication_ends_the_same_games_sooner(bench, tmp_path):
    def plies(flag):
        bench(f"match Hash 1 2 --nodes 300 --games 6 --seed 1 {flag}")
        games = max(tmp_path.glob("match/*/games.pgn"), key=lambda path: path.stat().st_mtime)
        return sum(map(int, re.findall(r'PlyCount "(\d+)"', games.read_text())))

    assert 0 < plies("--adjudicate-early") < plies("")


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


@pytest.mark.parametrize(("mate", "says"), [(2, "Clean: 20 searches"), (-2, "false mates")])
def test_stress_fails_only_on_a_mate_that_the_file_contradicts(bench, tmp_path, mate, says):
    file = tmp_path / "mates.epd"
    file.write_text(f"k7/8/2K5/8/8/8/8/7R w - - bm #{mate};\n")
    result = bench(f"stress {file} --searches 20 --threads 8 --seed 1")
    assert result.returncode == (mate < 0)
    assert says in result.stdout + result.stderr


def test_ponder_plays_through_hits_misses_and_new_periods(bench):
    result = bench("ponder 5/0.1 --games 1 --seed 1 --time-margin 60000")
    report = re.search(r"5/0.1: 1 clean games, (\d+) ponder hits and (\d+) misses", result.stdout)
    assert report, result.stderr
    assert int(report[1]) > 0
    assert int(report[2]) > 0


@pytest.mark.parametrize(
    ("answer", "control", "says"),
    [
        ("sleep 0.1; echo bestmove e2e4", "0.05+1", "lost on time"),
        ("echo bestmove e2e4 ponder e2e4", "600", "illegal move e2e4"),
    ],
)
def test_ponder_fails_a_slow_engine_and_an_illegal_guess(bench, tmp_path, answer, control, says):
    engine = tmp_path / "faulty"
    engine.write_text(
        f'#!/bin/sh\n[ "$1" ] && echo info string genfens {chess.STARTING_FEN}\n'
        "while read -r word _; do case $word in uci) echo option name Ponder; echo uciok;;\n"
        f"isready) echo readyok;; go) {answer};; esac; done\n"
    )
    engine.chmod(0o755)
    result = bench(f"ponder {control} --games 1", engine=engine)
    assert result.returncode == 1
    assert says in result.stderr


@pytest.mark.skipif(not shutil.which("stockfish", path=GAMES_PATH), reason="no stockfish")
def test_mates_compares_with_stockfish(bench, tmp_path):
    file = tmp_path / "mates.epd"
    file.write_text("k7/8/2K5/8/8/8/8/7R w - - bm #2;\n")
    result = bench(f"mates {file} --nodes 20000 --reference stockfish")
    assert result.returncode == 0, result.stderr
    assert result.stdout.count("1 mates in 1 positions, 1 the fastest known") == 2


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_soak_plays_games_in_one_process(bench):
    result = bench("soak games --games 2 --nodes 20 --game-threads 1")
    assert result.stdout.startswith("2 games"), result.stderr


def test_soak_judges_a_large_table_against_a_bare_touch(monkeypatch):
    def large(touch, **waits):
        monkeypatch.setattr(soak, "_touch_seconds", lambda _: touch)
        monkeypatch.setattr(soak, "_stage", lambda *_: waits)
        soak.large(engines.find(ENGINE), argparse.Namespace(threads=2, hash=16))

    assert 0 < soak._touch_seconds(4) < 60
    large(touch=30, readyok=33, stop=1)
    with pytest.raises(ToolError, match="readyok took 33"):
        large(touch=20, readyok=33, stop=1)
    with pytest.raises(ToolError, match="stop took 20"):
        large(touch=30, readyok=1, stop=20)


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


@needs_fastchess
def test_threads_gives_each_side_its_own_nodes_and_plots_both_curves(bench, tmp_path):
    result = bench("threads 3 --nodes 700 --games 2")
    assert "Equal nodes per thread, 3 threads: " in result.stdout, result.stderr
    folder = next(tmp_path.glob("threads/*"))
    nodes = Counter(re.findall(r"n=(\d+)", (folder / "games.pgn").read_text()))
    assert [count for count, _ in nodes.most_common(2)] == ["700", "2100"]
    assert "Equal nodes in all" in (folder / "elo.svg").read_text()


def test_nodes_refuses_two_sides_that_are_the_same(bench):
    assert "make the sides differ" in bench("nodes 1000").stderr


def results(folder):
    """The numbered games in a run's journal."""
    journal = next(folder.glob("journal-*.log")).read_text().splitlines()
    return sorted(line for line in journal if line.startswith("Finished") and line.endswith("}"))


@needs_fastchess
def test_a_resumed_match_ends_with_the_games_of_one_that_was_never_interrupted(bench, tmp_path):
    whole = bench("match Contempt 0 50 --nodes 300 --games 12")
    folder = next(tmp_path.glob("match/*"))
    games, journal = results(folder), next(folder.glob("journal-*.log"))
    # Both halves of a pair are missing, and each half of another; the last line is torn.
    kept = [line for line in games if line.split()[2] in ("1", "2", "4", "7")]
    journal.write_text("\n".join([*kept, games[-1][:20]]))
    (folder / "games.pgn").rename(folder / "whole.pgn")

    resumed = bench("resume", engine=None)
    assert resumed.stdout.splitlines()[-1] == whole.stdout.splitlines()[-1], resumed.stderr
    assert results(folder) == games
    earlier, later = (
        Counter(re.findall(r'\[White "(.*)"\][^{]*\[FEN "(.*)"\]', (folder / name).read_text()))
        for name in ("whole.pgn", "games.pgn")
    )
    assert later.total() == 8
    assert later <= earlier


@needs_fastchess
def test_a_run_does_not_resume_with_another_binary(bench, tmp_path):
    copy = Path(shutil.copy(ENGINE, tmp_path / "engine"))
    bench("match Hash 1 2 --nodes 50 --games 2", engine=copy)
    with copy.open("ab") as file:
        file.write(b"rebuilt")
    assert "has changed since this run began" in bench("resume", engine=None).stderr


@needs_fastchess
def test_an_sprt_gives_its_cost_stops_at_a_verdict_and_ends_in_a_commit_block(bench):
    weak = "--opponent-option UCI_LimitStrength=true --opponent-option UCI_Elo=600"
    result = bench(f"sprt {ENGINE} --preset gain --elo1 100 --games 60 --nodes 2000 {weak}")
    lines = result.stdout.splitlines()
    assert lines[0].startswith("Expected cost: up to about 60 games"), result.stderr
    assert "SPRT: H1 accepted: the change passes" in lines
    assert int(re.search(r"^Games \| (\d+)", result.stdout, re.MULTILINE)[1]) < 60
    assert re.fullmatch(r"Bench: \d+", lines[-1])


@needs_fastchess
def test_a_missing_net_stops_the_match_and_a_relative_one_is_found(bench):
    result = bench("match EvalFile missing-a missing-b --nodes 50 --games 2")
    assert result.returncode == 1
    assert "ERROR cannot set EvalFile" in result.stderr
    nets = "tests/release/files/version-1.nnue src/eval/nnue/default.nnue"
    result = bench(f"match EvalFile {nets} --nodes 500 --games 6")
    assert "W/D/L 6/0/0" in result.stdout, result.stderr


TABLES = "tests/engine/syzygy-tables"


def test_endgames_mates_with_a_queen_and_fails_an_engine_that_cannot(bench):
    result = bench(f"endgames KQvK --syzygy {TABLES} --games 2 --nodes 20000")
    assert "KQvK: 2 of 2 mated" in result.stdout, result.stderr
    weak = "--option UCI_LimitStrength=true --option UCI_Elo=600"
    result = bench(f"endgames KBNvK --syzygy {TABLES} --games 2 --nodes 10 {weak}")
    assert result.returncode == 1
    assert "failed to mate" in result.stderr


@pytest.mark.parametrize(("score", "wrong"), [("cp 99", 6), ("cp -100", 9), ("mate 7", 9)])
def test_verdicts_are_counted_against_the_tables(bench, tmp_path, score, wrong):
    for ending in ("KQvK", "KNvK"):
        shutil.copy(ROOT / TABLES / f"{ending}.rtbw", tmp_path)
    engine = tmp_path / "stubborn"
    engine.write_text(
        "#!/bin/sh\nwhile read -r word _; do case $word in uci) echo uciok;; quit) exit;;\n"
        f"isready) echo readyok;; go) echo info score {score}; echo bestmove 0000;; esac; done\n"
    )
    engine.chmod(0o755)
    result = bench(f"verdicts --syzygy {tmp_path} --positions 3", engine=engine)
    assert f"{wrong} of 12 wrong" in result.stdout, result.stderr


def test_verdicts_need_tables(bench, tmp_path):
    assert "must name a folder with .rtbw" in bench(f"verdicts --syzygy {tmp_path}").stderr
