"""An OpenBench server and one worker, set up in a run's folder as docs/openbench.md says."""

import contextlib
import hashlib
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

from bench.project import RUNS, ToolError
from tuning.openbench.website import CONFIG, NAME, Website

USER = "owner"
# OpenBench gives a tune to no worker with fewer.
WORKER_THREADS = 2
# For one step, which may include a build.
PATIENCE_SECONDS = 1800
ENABLE_USERS = (
    "from OpenBench.models import Profile; Profile.objects.update(enabled=True, approver=True)"
)

Found = TypeVar("Found")


class Instance:
    def __init__(self, checkout: Path, directory: Path, github: str) -> None:
        self.directory, self.github = directory, github
        self.home = directory / "OpenBench"
        # The copy leaves out what a server or a worker has kept in the checkout.
        state = shutil.ignore_patterns(".*", "db.sqlite3", "Media", "credentials*", "*venv")
        shutil.copytree(checkout, self.home, ignore=state)
        with socket.create_server(("127.0.0.1", 0)) as spare:
            self.address = f"127.0.0.1:{spare.getsockname()[1]}"
        self.website = Website(f"http://{self.address}")
        self.password = secrets.token_hex()
        self.environment = os.environ | {
            "OPENBENCH_SERVER": self.website.url,
            "OPENBENCH_USERNAME": USER,
            "OPENBENCH_PASSWORD": self.password,
            "PYTHONUNBUFFERED": "1",
            # The worker builds in a new folder each time. This spares it the dependencies.
            "CARGO_BUILD_BUILD_DIR": str(RUNS / "openbench" / "cargo"),
        }
        self._processes: dict[str, subprocess.Popen[bytes]] = {}

    def configure(self, books: dict[str, str]) -> None:
        """Leaves Rookery as the only engine, and these texts as the only books."""
        shutil.copy(CONFIG, self.home / "Engines")
        for name, text in books.items():
            with zipfile.ZipFile(self.directory / f"{name}.zip", "w") as archive:
                archive.writestr(name, text)
            sha = hashlib.sha256(text.encode()).hexdigest()
            book = {"sha": sha, "source": f"{self.github}/{name}.zip"}
            (self.home / "Books" / f"{name}.json").write_text(json.dumps(book))
        path = self.home / "Config" / "config.json"
        config = json.loads(path.read_text()) | {"engines": [NAME], "books": list(books)}
        config |= {"client_repo_url": self.github, "fastchess_repo_url": self.github}
        path.write_text(json.dumps(config | {"require_manual_registration": False}))

    @contextlib.contextmanager
    def running(self, fastchess: str) -> Iterator[None]:
        try:
            self.python("manage.py", "migrate")
            self._start("server", self.home, "runserver", self.address, "--noreload")
            self.wait_for("the server", self._is_listening)
            self.website.register(USER, self.password)
            self.python("manage.py", "shell", "--command", ENABLE_USERS)
            shutil.copy(fastchess, self.home / "Client" / "fastchess-ob")
            self._start("worker", self.home / "Client", "-T", str(WORKER_THREADS), "-N", "1")
            yield
        finally:
            for process in reversed(self._processes.values()):
                process.terminate()
                process.wait()

    def python(self, *arguments: str) -> None:
        """Runs one of OpenBench's scripts."""
        command = [sys.executable, *arguments]
        result = subprocess.run(
            command, cwd=self.home, env=self.environment, capture_output=True, text=True
        )
        if result.returncode != 0:
            raise ToolError(f"{' '.join(arguments)} failed:\n{result.stderr}")

    def wait_for(self, what: str, look: Callable[[], Found | None]) -> Found:
        """A worker retries for ever after an error, so its log is watched."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            for role, process in self._processes.items():
                log = self.directory / f"{role}.log"
                has_failed = role == "worker" and b"Traceback" in log.read_bytes()
                if has_failed or process.poll() is not None:
                    raise ToolError(f"the {role} failed during {what}: see {log}")
            if found := look():
                return found
            time.sleep(2)
        raise ToolError(f"gave up waiting for {what}: see the logs in {self.directory}")

    def built_engine(self, sha: str) -> Path:
        """The worker's build of a commit, with the commit's own net."""
        return self.home / "Client" / "Engines" / f"{NAME}-{sha[:8].upper()}"

    def _start(self, role: str, folder: Path, *arguments: str) -> None:
        script = Path(__file__).with_name("confined.py")
        with (self.directory / f"{role}.log").open("wb") as log:
            self._processes[role] = subprocess.Popen(
                [sys.executable, script, self.github, role, *arguments],
                cwd=folder,
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    def _is_listening(self) -> bool:
        with contextlib.suppress(OSError):
            return bool(self.website.get("index"))
        return False
