"""What all the command lines share."""

import argparse
import signal
import sys
import tomllib
from collections.abc import Callable, Collection
from typing import Any

from bench.project import ROOT, ToolError


class _PrintVersion(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:  # noqa: ANN401
        manifest = tomllib.loads((ROOT / "Cargo.toml").read_text(encoding="utf-8"))
        version = manifest["package"]["version"]
        if not isinstance(version, str):
            version = manifest["workspace"]["package"]["version"]
        print(f"rookery {version}")
        parser.exit()


def parser(program: str, description: str | None) -> argparse.ArgumentParser:
    result = argparse.ArgumentParser(
        program, description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    result.add_argument("--version", action=_PrintVersion, nargs=0, help="show the version")
    return result


def execute(run: Callable[[argparse.Namespace], None], arguments: argparse.Namespace) -> None:
    """Runs a command, turning its failure into a message and an exit status."""
    # Unwinding on SIGTERM, as on Ctrl-C, stops the engines that the command started.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        run(arguments)
    except (ToolError, OSError) as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        print("interrupted", file=sys.stderr)
        sys.exit(130)


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a positive whole number")
    return int(text)


def one_of(names: Collection[str]) -> Callable[[str], str]:
    """Stands in for `choices`, which rejects an empty list of positional arguments."""

    def check(text: str) -> str:
        if text not in names:
            raise argparse.ArgumentTypeError(f"{text!r} is not one of: {', '.join(names)}")
        return text

    return check


def add_count(parser: argparse.ArgumentParser, flag: str, default: int, meaning: str) -> None:
    parser.add_argument(
        flag, type=positive, default=default, metavar="N", help=f"{meaning} (default: {default})"
    )


def add_options(parser: argparse.ArgumentParser, flag: str, whose: str) -> None:
    def setting(text: str) -> tuple[str, str]:
        name, equals, value = text.partition("=")
        if not (name and equals):
            raise argparse.ArgumentTypeError(f"{text!r} is not NAME=VALUE")
        return name, value

    parser.add_argument(
        flag,
        type=setting,
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help=f"a UCI option for {whose}; may be repeated",
    )


def add_engine(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--engine", help="a path or a known engine's name (default: build the working tree)"
    )


def add_concurrency(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--concurrency", type=positive, metavar="N", help="games at once (default: fill cores)"
    )
