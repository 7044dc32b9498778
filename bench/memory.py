"""What Linux says of a process's memory."""

import re
from dataclasses import dataclass
from pathlib import Path

KB_PER_MB = 1024


@dataclass(frozen=True)
class Usage:
    resident_mb: float
    peak_mb: float
    threads: int
    open_files: int


def usage(pid: int) -> Usage:
    status = _fields(Path(f"/proc/{pid}/status").read_text())
    # The resident size leaves out explicit huge pages.
    explicit = status.get("HugetlbPages", 0)
    return Usage(
        resident_mb=(status["VmRSS"] + explicit) / KB_PER_MB,
        peak_mb=(status["VmHWM"] + explicit) / KB_PER_MB,
        threads=status["Threads"],
        open_files=len(list(Path(f"/proc/{pid}/fd").iterdir())),
    )


def huge_share(smaps: str, table_mb: int) -> float:
    """How much of the table is in huge pages. It is the mapping with the most memory in use."""
    mappings = [_fields(text) for text in re.split(r"(?m)^[0-9a-f]+-[0-9a-f]+ .*$", smaps)[1:]]
    table = max(mappings, key=lambda fields: fields["Rss"] + fields["Private_Hugetlb"])
    return min((table["AnonHugePages"] + table["Private_Hugetlb"]) / KB_PER_MB / table_mb, 1.0)


def _fields(text: str) -> dict[str, int]:
    return {name: int(value) for name, value in re.findall(r"(?m)^(\w+):\s+(\d+)", text)}
