"""Put a revision through your own checkout of OpenBench, on the loopback address.

With --fastchess, a server and a worker generate games, tune, and test a net trained on those games.
Without it, only the config, the build, the bench and genfens are checked.
"""

import argparse
from pathlib import Path

from bench import cli
from bench.project import ToolError
from tuning.openbench import rehearsal, workloads


def run(arguments: argparse.Namespace) -> None:
    checkout = arguments.checkout.resolve()
    if not (checkout / "Client" / "utils.py").is_file():
        raise ToolError(f"{checkout} is not a checkout of OpenBench")
    if arguments.fastchess:
        workloads.run(checkout, arguments.revision, arguments.fastchess, arguments.tuning)
    else:
        rehearsal.run(checkout, arguments.revision, arguments.net)


if __name__ == "__main__":
    parser = cli.parser("python3 -m tuning.openbench", __doc__)
    parser.add_argument("checkout", type=Path, help="a checkout of OpenBench, which is only read")
    parser.add_argument("--revision", default="HEAD", help="what to build (default: HEAD)")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--net", type=Path, help="a net to embed, as a test with a net does")
    mode.add_argument("--fastchess", metavar="PROGRAM", help="the worker's fastchess")
    parser.add_argument("--tuning", metavar="PROGRAM", help="rookery-tuning (default: build it)")
    cli.execute(run, parser.parse_args())
