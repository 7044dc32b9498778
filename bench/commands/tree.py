"""Measure move ordering, the root drivers and alpha-beta's exponent with `rookery tree`.

Without names, every table but `elo`: under a minute of CPU. `elo` plays two matches under
fastchess, which takes a few minutes.

examples:
  python3 -m bench tree ordering
  python3 -m bench tree --write      # refresh the tables of docs/tree.md
  python3 -m bench tree elo --write
"""

import argparse
import re

from bench import cli, engines, tree_tables
from bench.project import ROOT, ToolError, new_run, write_whole

MANUAL = ROOT / "docs" / "tree.md"


def configure(parser: argparse.ArgumentParser) -> None:
    names = tree_tables.TABLES
    parser.add_argument(
        "tables", metavar="TABLE", nargs="*", type=cli.one_of(names), help=", ".join(names)
    )
    cli.add_engine(parser)
    parser.add_argument("--write", action="store_true", help="put the tables into docs/tree.md")
    cli.add_count(parser, "--positions", 24, "how many of the bench positions to search")
    cli.add_count(parser, "--games", 300, "games for each driver in `elo`")


def run(arguments: argparse.Namespace) -> None:
    directory = new_run("tree")
    engine = engines.under_test(arguments.engine, directory)
    study = tree_tables.Study(engine, arguments.positions, arguments.games, directory)
    for name in arguments.tables or [name for name in tree_tables.TABLES if name != "elo"]:
        table = tree_tables.TABLES[name](study)
        print(table, flush=True)
        if arguments.write:
            write_whole(MANUAL, with_table(MANUAL.read_text(encoding="utf-8"), name, table))


def with_table(page: str, name: str, table: str) -> str:
    """The page with `table` between the marks that bear its name."""
    start, end = f"<!-- table: {name} -->\n", "<!-- end -->"
    page, found = re.subn(f"{start}.*?{end}", lambda _: f"{start}{table}{end}", page, flags=re.S)
    if not found:
        raise ToolError(f"{MANUAL} has no line {start.strip()}")
    return page
