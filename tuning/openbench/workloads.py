"""The owner's round, at the smallest sizes: data generation, a tune, training and an SPRT."""

import bz2
import hashlib
import importlib.util
import io
import re
import shutil
import tarfile
from pathlib import Path
from typing import Any

from bench.project import ROOT, ToolError, new_run, output_of
from tuning.openbench import github
from tuning.openbench.instance import Instance
from tuning.openbench.website import NAME

PACKAGES = ("chess", "cpuinfo", "django", "htmlmin", "psutil", "requests", "scipy")
FEW_NODES = "N=1000"
DATAGEN_GAMES = 64


def run(checkout: Path, revision: str, fastchess: str, tuning: str | None) -> None:
    if missing := [name for name in PACKAGES if not importlib.util.find_spec(name)]:
        raise ToolError(f"Python lacks {', '.join(missing)}: see docs/openbench.md")
    from tuning.openbench import books  # Needs python-chess.

    fastchess = _program(fastchess)
    github.declared_bench(revision)
    tuning = _program(tuning) if tuning else _build_tuning()
    directory = new_run("openbench")
    print(f"Logs and games are in {directory}", flush=True)
    _publish(revision, directory / "repository")
    with github.serve(directory) as url:
        instance = Instance(checkout, directory, url)
        instance.configure(books.make())
        with instance.running(fastchess):
            datagens = [_generate(instance, preset) for preset in ("Standard", "Chess960")]
            _tune(instance)
            net = _train(instance, tuning, datagens)
            _test_net(instance, net, instance.built_engine(datagens[0]["dev"]["sha"]))
    print("All workloads ran to their ends.")


def _publish(revision: str, repository: Path) -> None:
    """Makes the branches `main`, at the revision, and `tune`."""
    sha = github.git("rev-parse", "--verify", f"{revision}^{{commit}}")
    github.git("clone", "--shared", "--no-checkout", str(ROOT), str(repository))
    github.git("checkout", "-B", "main", sha, repository=repository)
    github.git("checkout", "-B", "tune", repository=repository)
    makefile = repository / "Makefile"
    makefile.write_text(re.sub(r"(?m)^FEATURES =$", "FEATURES = tune", makefile.read_text()))
    author = ("-c", f"user.name={NAME}", "-c", "user.email=", "-c", "commit.gpgSign=false")
    message = f"Expose the tunables\n\nBench: {github.declared_bench(sha)}"
    github.git(*author, "commit", "--all", "--message", message, repository=repository)


def _finish(instance: Instance, what: str, number: int) -> dict[str, Any]:
    instance.wait_for(what, lambda: instance.website.workload(number)["finished"])
    state = instance.website.workload(number)
    if state["error"] or state["forfeits"] or not state["games"]:
        raise ToolError(f"{what} had errors or forfeits: see {instance.directory / 'worker.log'}")
    losses, draws, wins = state["tri"]
    print(f"{what}: {state['games']} games, W/D/L {wins}/{draws}/{losses}", flush=True)
    return state


def _generate(instance: Instance, preset: str) -> dict[str, Any]:
    sizes = {"datagen_max_games": DATAGEN_GAMES, "workload_size": DATAGEN_GAMES // 4}
    number = instance.website.create("datagen", preset, both_time_control=FEW_NODES, **sizes)
    return _finish(instance, f"{preset} datagen", number)


def _tune(instance: Instance) -> None:
    """A few games on the clock come first, which leave a build that prints the SPSA input."""
    website = instance.website
    games = {"test_mode": "GAMES", "test_max_games": 8, "workload_size": 1}
    number = website.create("test", "STC", dev_branch="tune", both_time_control="1+0.01", **games)
    engine = instance.built_engine(_finish(instance, "Timed test", number)["dev"]["sha"])
    inputs = output_of(engine, "spsa").strip()
    sizes = {"dev_time_control": FEW_NODES, "spsa_iterations": 2, "spsa_pairs_per": 4}
    number = website.create("tune", "STC", spsa_inputs=inputs, **sizes)
    _finish(instance, "SPSA", number)
    rows = [row.split(",") for row in website.get(f"api/spsa/{number}/digest").decode().split()[1:]]
    moved = sum(float(current) != float(start) for _, current, start, *_ in rows)
    print(f"SPSA: {moved} of {len(rows)} parameters moved", flush=True)
    if b"doesn't have option" in (instance.directory / "worker.log").read_bytes():
        raise ToolError("the tune set an option that the engine lacks")


def _train(instance: Instance, tuning: str, datagens: list[dict[str, Any]]) -> Path:
    games, net = instance.directory / "openbench.games", instance.directory / "next.nnue"
    for datagen in datagens:
        pgn = instance.directory / f"{datagen['id']}.pgn"
        pgn.write_bytes(_download_games(instance, datagen["id"]))
        summary = output_of(tuning, "import", pgn, "--output", games).strip()
        print(summary, flush=True)
        if not summary.startswith(f"imported {datagen['games']} games"):
            raise ToolError(f"{datagen['games']} games were played")
    shipped = instance.directory / "repository" / "src" / "eval" / "nnue" / "default.nnue"
    recipe = ("--from", shipped, "--rate", "0.00008", "--epochs", "1", "--checkpoints", "1")
    print(output_of(tuning, "train", games, "--output", net, *recipe).strip(), flush=True)
    return net


def _download_games(instance: Instance, number: int) -> bytes:
    def archive() -> bytes | None:
        answer = instance.website.get(f"api/pgns/{number}")
        return None if answer.startswith(b"{") else answer

    with tarfile.open(fileobj=io.BytesIO(instance.wait_for("the games' archive", archive))) as tar:
        files = filter(None, map(tar.extractfile, tar))
        return b"".join(bz2.decompress(file.read()) for file in files)


def _test_net(instance: Instance, net: Path, engine: Path) -> None:
    instance.python("Scripts/upload_net.py", "-E", NAME, "-N", net.stem, "-F", str(net))
    bench = output_of(engine, f"setoption name EvalFile value {net}", "bench").splitlines()[-1]
    dev = {
        "dev_branch": "main",
        "dev_network": hashlib.sha256(net.read_bytes()).hexdigest()[:8].upper(),
        "dev_bench": bench.split()[0],
    }
    # Bounds this far apart are told from each other in about a hundred games.
    sizes = {"both_time_control": FEW_NODES, "test_bounds": "[0.00, 100.00]", "workload_size": 16}
    state = _finish(instance, "SPRT", instance.website.create("test", "STC", **dev, **sizes))
    if not (state["passed"] or state["failed"]):
        raise ToolError("the SPRT was stopped without a verdict")
    print(f"SPRT: LLR {state['currentllr']:.2f}, H{int(state['passed'])} accepted", flush=True)


def _program(name: str) -> str:
    if not (path := shutil.which(name)):
        raise ToolError(f"cannot find the program {name}")
    return path


def _build_tuning() -> str:
    target = ROOT / "target"
    manifest = ("--manifest-path", ROOT / "tuning" / "Cargo.toml")
    output_of("cargo", "build", "--release", *manifest, "--target-dir", target)
    return str(target / "release" / "rookery-tuning")
