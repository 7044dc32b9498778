"""Runs OpenBench's server or worker so that it reaches no other host and no other process.

Usage, in a copy of OpenBench or of its Client: confined.py GITHUB_URL server|worker ARGUMENTS...
"""

import contextlib
import os
import runpy
import signal
import sys
from importlib import import_module
from typing import Any
from urllib.parse import urlsplit


def keep_requests_on_loopback(github: str) -> None:
    """OpenBench has GitHub's address in its code, so it cannot be configured."""
    session = import_module("requests").Session
    send = session.send

    def send_on_loopback(self: object, request: Any, **options: object) -> object:  # noqa: ANN401
        request.url = request.url.replace("https://api.github.com", github, 1)
        if urlsplit(request.url).hostname != "127.0.0.1":
            raise ConnectionError(f"{request.url} is not on the loopback address")
        return send(self, request, **options | {"proxies": {}})

    session.send = send_on_loopback


def kill_children(name: str = "") -> None:
    """Stands in for the worker's `pkill -f NAME`, which would reach the whole machine."""
    psutil = import_module("psutil")
    for child in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.NoSuchProcess):
            if name.rpartition("/")[2] in " ".join(child.cmdline()):
                child.kill()


def end(*_: object) -> None:
    kill_children()
    os._exit(0)


def run_worker() -> None:
    worker = import_module("worker")
    vars(worker.utils)["kill_process_by_name"] = kill_children
    # A reload would undo that, and the permissions would be set through sudo.
    vars(worker).update(reload_local_imports=lambda: None, set_runner_permissions=lambda: None)
    vars(worker)["TIMEOUT_WORKLOAD"] = 1
    worker.run_openbench_worker(import_module("client").parse_arguments())


if __name__ == "__main__":
    github, role = sys.argv.pop(1), sys.argv.pop(1)
    sys.path[0] = os.curdir
    keep_requests_on_loopback(github)
    signal.signal(signal.SIGTERM, end)
    if role == "worker":
        run_worker()
    else:
        runpy.run_path("manage.py", run_name="__main__")
