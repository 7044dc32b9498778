"""A user's visit to an OpenBench server: its forms, filled from our presets, and its API."""

import json
import re
from html.parser import HTMLParser
from pathlib import Path
from typing import Any
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from bench.project import ToolError

NAME = "Rookery"
CONFIG = Path(__file__).with_name(f"{NAME}.json")


class _Form(HTMLParser):
    """The fields of a page, with the values that a browser would start from."""

    def __init__(self, page: str) -> None:
        super().__init__()
        self.fields: dict[str, str] = {}
        self._select = ""
        self.feed(page)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        value = attributes.get("value", "")
        if tag in ("input", "textarea", "select") and "name" in attributes:
            self._select = attributes["name"]
            self.fields[self._select] = value
        elif tag == "option" and ("selected" in attributes or not self.fields[self._select]):
            self.fields[self._select] = value


class Website:
    def __init__(self, url: str) -> None:
        self.url = url
        self._browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
        self._workloads = 0

    def get(self, path: str, fields: dict[str, Any] | None = None) -> bytes:
        data = urlencode(fields).encode() if fields else None
        with self._browser.open(f"{self.url}/{path}/", data, timeout=60) as response:
            return bytes(response.read())

    def _post(self, path: str, **fields: object) -> str:
        return self.get(path, _Form(self.get(path).decode()).fields | fields).decode()

    def register(self, user: str, password: str) -> None:
        """The account can do nothing until the server's owner enables it."""
        self._post("register", username=user, password1=password, password2=password)

    def submit(self, path: str, **fields: object) -> None:
        page = self._post(path, **fields)
        if error := re.search(r'(?s)class="error-message">\s*<pre>(.*?)</pre>', page):
            raise ToolError(f"OpenBench refuses {path}: {error[1].strip()}")

    def create(self, kind: str, preset: str, **changes: object) -> int:
        """Creates a test, tune or datagen from a preset, and returns its number."""
        config = json.loads(CONFIG.read_text(encoding="utf-8"))
        presets = config[f"{kind}_presets"]
        chosen = {"both_repo": config["source"], "scale_nps": config["nps"]}
        chosen |= presets["default"] | presets[preset] | changes
        sides = {
            name.replace("both_", side): value
            for name, value in chosen.items()
            for side in ("dev_", "base_")
        }
        self.submit(f"{kind}/new", **sides)
        self._workloads += 1
        return self._workloads

    def workload(self, number: int) -> dict[str, Any]:
        """Its state, with its workers' crashes and losses on time as `forfeits`."""
        results = json.loads(self.get(f"api/workload/{number}/results"))["results"]
        forfeits = sum(result["crashes"] + result["timeloss"] for result in results)
        state = json.loads(self.get(f"api/workload/{number}/info"))["info"]
        return {**state, "forfeits": forfeits}
