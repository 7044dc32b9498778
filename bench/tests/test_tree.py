"""The tables of docs/tree.md, and the page of `rookery tree --html` in headless Chromium."""

import html
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from bench import engines, tree_tables
from bench.commands.tree import MANUAL, with_table
from bench.project import ToolError
from bench.tests.test_commands import ENGINE

PROBE = Path(__file__).with_name("tree_page_probe.js")
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
needs_chromium = pytest.mark.skipif(not CHROMIUM, reason="no chromium on PATH")


def browse(folder, *flags):
    """Draws a search, and returns its report and what the probe saw of its page."""
    page = folder / "tree.html"
    command = [ENGINE, "tree", "--json", "--html", page, *flags]
    report = json.loads(subprocess.check_output(command))
    text = page.read_text(encoding="utf-8")
    assert not re.search(r"https?:|src=|url\(|<link", text)
    probe = f"<script>{PROBE.read_text(encoding='utf-8')}</script></body>"
    page.write_text(text.replace("</body>", probe), encoding="utf-8")
    # Chromium's sandbox does not start as root, which is how containers run tests.
    browser = [CHROMIUM, "--headless", "--no-sandbox", "--disable-gpu", "--window-size=1280,800"]
    browser += ["--host-resolver-rules=MAP * ~NOTFOUND", f"--user-data-dir={folder / 'profile'}"]
    no_bus = {f"DBUS_{bus}_BUS_ADDRESS": "disabled:" for bus in ["SYSTEM", "SESSION"]}
    document = subprocess.check_output(
        [*browser, "--dump-dom", page.as_uri()], env={**os.environ, **no_bus}, timeout=300
    )
    title = re.search("<title>(.*?)</title>", document.decode())[1]
    return report, json.loads(html.unescape(title))


@needs_chromium
def test_the_page_folds_shows_the_node_and_links_transpositions(tmp_path):
    report, seen = browse(tmp_path, "--depth=4", "--algorithm=alphabeta", "--ordering=none")
    assert seen["omission"] is None
    listed = {stage: seen[stage]["listed"] for stage in ["start", "unfolded", "folded", "closed"]}
    assert listed == {"start": 21, "unfolded": 41, "folded": 21, "closed": 1}
    assert seen["end"]["listed"] == report["nodes"]
    assert seen["line"]["listed"] > 3 * 20
    assert len(set(seen["colours"].values())) == 3

    start = seen["start"]
    assert "".join(start["squares"][:8]) == "♜♞♝♛♚♝♞♜"
    assert start["facts"]["Window"] == "(-∞, ∞)"
    assert start["facts"]["Score"] == f"= {report['score']}"
    assert seen["unfolded"]["squares"] != start["squares"]
    assert seen["twin"]["squares"] == seen["otherTwin"]["squares"]
    assert seen["twin"]["path"] != seen["otherTwin"]["path"]


@needs_chromium
def test_a_large_page_draws_only_the_rows_in_view_and_says_what_it_lacks(tmp_path):
    report, seen = browse(tmp_path, "--depth=4", "--algorithm=minimax")
    assert seen["omission"].startswith(f"100000 of {report['nodes']} nodes are drawn")
    end = seen["end"]
    assert (end["listed"], end["selected"]) == (100_000, end["path"][-1])
    assert end["drawn"] < 100
    assert "left out" in end["facts"]["Children"]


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
