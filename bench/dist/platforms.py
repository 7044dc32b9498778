"""The platforms that get an archive."""

from dataclasses import dataclass

OLDEST_GLIBC = "2.17"


@dataclass(frozen=True)
class Platform:
    processor: str
    system: str
    target: str
    """Rust's name for it."""
    is_required: bool = False
    """The others are skipped if their standard library cannot be installed."""

    @property
    def name(self) -> str:
        return f"{self.processor}-{self.system}"

    @property
    def program(self) -> str:
        return "rookery.exe" if self.system == "windows" else "rookery"

    @property
    def archive_suffix(self) -> str:
        return ".zip" if self.system == "windows" else ".tar.gz"


WINDOWS = Platform("x86_64", "windows", "x86_64-pc-windows-gnu", is_required=True)
PLATFORMS = {
    platform.name: platform
    for platform in (
        Platform("x86_64", "linux", "x86_64-unknown-linux-gnu", is_required=True),
        WINDOWS,
        Platform("aarch64", "linux", "aarch64-unknown-linux-gnu"),
        Platform("aarch64", "macos", "aarch64-apple-darwin"),
        Platform("x86_64", "macos", "x86_64-apple-darwin"),
    )
}
