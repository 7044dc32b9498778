"""A stand-in for GitHub on the loopback address: its API for one repository, and books."""

import contextlib
import json
import re
import threading
from collections.abc import Iterator
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from bench.project import ROOT, ToolError, output_of


def git(*arguments: str, repository: Path = ROOT) -> str:
    return output_of("git", "-C", repository, *arguments).strip()


def declared_bench(revision: str) -> int:
    """OpenBench reads the count from that one commit's message."""
    counts = re.findall(r"(?m)^Bench: (\d+)$", git("log", "-1", "--format=%B", revision, "--"))
    if not counts:
        raise ToolError(f"the message of {revision} has no line `Bench: N`")
    return int(counts[-1])


class _Handler(SimpleHTTPRequestHandler):
    """Answers for the repository in the folder's `repository`, and otherwise serves files."""

    def do_GET(self) -> None:
        repository = Path(self.directory) / "repository"
        match self.path.split("/")[1:]:
            case ["repos", _, _, "branches", branch]:
                commit = git("log", "-1", "--format=%H %B", branch, "--", repository=repository)
                sha, message = commit.split(" ", 1)
                self._send_json({"commit": {"sha": sha, "commit": {"message": message}}})
            case ["repos", _, _, "compare", commits]:
                span = commits.replace("...", "..")
                ahead = git("rev-list", "--count", span, repository=repository)
                self._send_json({"ahead_by": int(ahead)})
            case ["repos", _, _, "zipball", sha] if sha.isalnum():
                output = f"--output={self.directory}/{sha}.zip"
                git("archive", "--prefix=rookery/", output, sha, repository=repository)
                self.path = f"/{sha}.zip"
                super().do_GET()
            case _:
                super().do_GET()

    def _send_json(self, value: object) -> None:
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(value).encode())

    def log_message(self, format: str, *arguments: object) -> None:
        pass


@contextlib.contextmanager
def serve(directory: Path) -> Iterator[str]:
    """Gives the stand-in's address."""
    handler = partial(_Handler, directory=str(directory))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
