"""Put a revision through OpenBench's own code: config check, download, build, bench, genfens.

The source comes from a zip served on loopback, in place of GitHub's. The client needs `requests`.
"""

import argparse
import contextlib
import functools
import importlib.util
import io
import multiprocessing
import os
import re
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterator
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path
from types import ModuleType

from bench import cli
from bench.project import ROOT, ToolError, new_run

NAME = "Rookery"
WORKERS = 2
OPENINGS_EACH = 8


def run(arguments: argparse.Namespace) -> None:
    checkout = arguments.checkout.resolve()
    if not (checkout / "Client" / "utils.py").is_file():
        raise ToolError(f"{checkout} is not a checkout of OpenBench")
    net = arguments.net and str(arguments.net.resolve(strict=True))
    declared = None if net else _declared_bench(arguments.revision)
    directory = new_run("openbench")
    _git("archive", "--prefix=rookery/", f"--output={directory}/source.zip", arguments.revision)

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
            with _serve(directory) as url:
                utils.prepare_engine(
                    *(NAME, net, arguments.revision, f"{url}/source.zip", build_path),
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
    shutil.copy(Path(__file__).with_name(f"{NAME}.json"), directory / "Engines")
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


def _declared_bench(revision: str) -> int | None:
    """The count in the latest commit message that gives one."""
    count = re.search(r"(?m)^Bench: (\d+)$", _git("log", "--format=%B", revision, "--"))
    return int(count[1]) if count else None


def _git(*arguments: str) -> str:
    result = subprocess.run(["git", *arguments], cwd=ROOT, capture_output=True, text=True)
    if result.returncode != 0:
        raise ToolError(result.stderr.strip())
    return result.stdout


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


@contextlib.contextmanager
def _serve(directory: Path) -> Iterator[str]:
    os.environ["no_proxy"] = ",".join(filter(None, [os.environ.get("no_proxy"), "127.0.0.1"]))
    handler = functools.partial(SimpleHTTPRequestHandler, directory=str(directory))
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


if __name__ == "__main__":
    parser = cli.parser("python3 -m tuning.openbench", __doc__)
    parser.add_argument("checkout", type=Path, help="a checkout of OpenBench")
    parser.add_argument("--revision", default="HEAD", help="what to build (default: HEAD)")
    parser.add_argument("--net", type=Path, help="a net to embed, as a test with a net does")
    cli.execute(run, parser.parse_args())
