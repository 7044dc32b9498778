"""The quick check, with no server: OpenBench's config check, build, bench and genfens."""

import contextlib
import importlib.util
import io
import multiprocessing
import os
import shutil
import sys
from pathlib import Path
from types import ModuleType

from bench.project import ToolError, new_run
from tuning.openbench import github
from tuning.openbench.website import CONFIG, NAME

WORKERS = 2
OPENINGS_EACH = 8


def run(checkout: Path, revision: str, net_path: Path | None) -> None:
    net = net_path and str(net_path.resolve(strict=True))
    declared = None if net else github.declared_bench(revision)
    directory = new_run("openbench")
    github.git("archive", "--prefix=rookery/", f"--output={directory}/source.zip", revision)

    os.environ["no_proxy"] = ",".join(filter(None, [os.environ.get("no_proxy"), "127.0.0.1"]))
    sys.dont_write_bytecode = True
    sys.path += [str(checkout), str(checkout / "Client")]
    # The client's workers are functions of modules that only this process has loaded.
    multiprocessing.set_start_method("fork")
    utils = _load(checkout / "Client" / "utils.py", "utils")
    # On a time-out the client would kill every process on the machine with the engine's name.
    vars(utils)["kill_process_by_name"] = _stop_workers
    (directory / "Engines").mkdir()
    with contextlib.chdir(directory):
        build_path = _check_config(checkout, directory)
        try:
            with github.serve(directory) as url:
                utils.prepare_engine(
                    *(NAME, net, revision, f"{url}/source.zip", build_path),
                    *(f"Engines/{NAME}", False, "cargo"),
                )
            _bench(checkout, declared)
            _genfens(checkout)
        except utils.OpenBenchBuildFailedException as error:
            raise ToolError(f"the build failed:\n{error.logs}") from None
        except (utils.OpenBenchBadBenchException, utils.OpenBenchFailedGenfensException) as error:
            raise ToolError(error.message) from None


def _check_config(checkout: Path, directory: Path) -> str:
    """Returns the folder in which the config says to run `make`."""
    shutil.copy(CONFIG, directory / "Engines")
    server = _load(checkout / "OpenBench" / "config.py", "openbench_config")
    vars(server)["PROJECT_PATH"] = str(directory)
    try:
        config = server.load_engine_config(NAME)
    except SystemExit:
        raise ToolError(f"OpenBench refuses {NAME}.json") from None
    print("config: accepted", flush=True)
    return str(config["build"]["path"])


def _bench(checkout: Path, declared: int | None) -> None:
    client = _load(checkout / "Client" / "bench.py", "openbench_bench")
    speed, nodes = client.run_benchmark(f"Engines/{NAME}", WORKERS, 1, declared)
    print(f"bench: {nodes} nodes at {speed} nps; declared: {declared or 'nothing'}", flush=True)


def _genfens(checkout: Path) -> None:
    book = io.StringIO()
    _load(checkout / "Client" / "genfens.py", "openbench_genfens").create_genfens_opening_book(
        {
            "N": OPENINGS_EACH,
            "threads": WORKERS,
            "seeds": [2**31 - 1 - worker for worker in range(WORKERS)],
            "engine": f"Engines/{NAME}",
            "book": "None",
            "extra": "",
            "output": book,
        }
    )
    distinct = len(set(book.getvalue().splitlines()))
    if distinct != OPENINGS_EACH * WORKERS:
        raise ToolError(f"only {distinct} of {OPENINGS_EACH * WORKERS} openings differ")
    print(f"genfens: {distinct} different openings")


def _load(path: Path, name: str) -> ModuleType:
    """Imports by path, since the client also has a module called `bench`."""
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec is not None and spec.loader is not None
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except ModuleNotFoundError as error:
        raise ToolError(f"OpenBench needs the Python package {error.name}") from None
    return module


def _stop_workers(_engine_name: str) -> None:
    for worker in multiprocessing.active_children():
        worker.terminate()
