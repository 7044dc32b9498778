"""The tables of docs/tree.md."""

import pytest

from bench import engines, tree_tables
from bench.commands.tree import MANUAL, with_table
from bench.project import ToolError
from bench.tests.test_commands import ENGINE


@pytest.mark.parametrize("name", [name for name in tree_tables.TABLES if name != "elo"])
def test_each_table_is_measured_and_replaces_only_itself(name, tmp_path):
    table = tree_tables.TABLES[name](tree_tables.Study(engines.find(ENGINE), 1, 2, tmp_path))
    rows = [line for line in table.splitlines() if line.startswith("|")]
    assert len(rows) >= 5
    assert len({row.count("|") for row in rows}) == 1
    page = MANUAL.read_text(encoding="utf-8")
    assert table in with_table(page, name, table)
    assert with_table(with_table(page, name, table), name, "") == with_table(page, name, "")
    assert with_table(page, name, "").count("<!-- table") == len(tree_tables.TABLES)


def test_a_table_without_a_place_is_refused():
    with pytest.raises(ToolError, match="table: elo"):
        with_table("# A page\n", "elo", "")
