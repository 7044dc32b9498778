"""The file from which a tune resumes."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Self

from bench.project import ToolError, write_whole
from tuning.spsa.method import Parameter

VERSION = 1


@dataclass
class State:
    settings: dict[str, Any]
    """The command line that the tune began with."""
    seed: int
    parameters: list[Parameter]
    iterations_done: int = 0

    def save(self, path: Path) -> None:
        write_whole(path, json.dumps({"version": VERSION, **asdict(self)}, indent=2) + "\n")

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            fields = dict(json.loads(path.read_text(encoding="utf-8")))
            if fields.pop("version") != VERSION:
                raise ToolError(f"{path} was written by another version of this tool")
            fields["parameters"] = [Parameter(**each) for each in fields["parameters"]]
            return cls(**fields)
        except (ValueError, KeyError, TypeError) as error:
            raise ToolError(f"{path} is damaged: {error!r}") from None
