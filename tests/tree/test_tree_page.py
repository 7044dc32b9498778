"""The tree's page, used as a student would. What it should say comes from the report and from
python-chess, so nothing here depends on one net or one search."""

import json
import re
from collections import Counter

import chess
import pytest
from playwright.sync_api import expect

LADDER = "--fen=7k/8/8/8/8/8/R7/1R4K1 w - - 0 1"
KIWIPETE = "--fen=r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
ONE_MOVE_EACH = "--fen=k1b5/1p1p4/1P1P4/8/8/1p1p4/1P1P4/K1B5 w - - 0 1"
PLAIN = ["--depth=4", "--algorithm=alphabeta", "--ordering=none"]
SELECTED = '#rows [aria-selected="true"]'


def press_button(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def facts(page):
    names, texts = (page.locator(f"#facts {tag}").all_text_contents() for tag in ["dt", "dd"])
    return dict(zip(names, texts, strict=True))


def path(page):
    return page.locator("#path a").all_text_contents()


def listed(page):
    return page.locator("#extent").bounding_box()["height"] / 24


def all_rows(page):
    """Every row's fields. Scrolling through thousands would take too long."""
    fields = "index, name, kind, reason, words, fen, level, depth"
    return page.evaluate(f"rows.map(({{ {fields} }}) => ({{ {fields} }}))")


def visit(page, row):
    page.goto(f"{page.url.partition('#')[0]}#{row['index']}")
    expect(page.locator(SELECTED)).to_have_attribute("data-index", str(row["index"]))


def select_transposition(page):
    index = page.evaluate("rows.find((row) => row.firstVisit > 0).index")
    visit(page, {"index": index})


@pytest.mark.parametrize(
    "flags",
    [
        [LADDER, "--depth=3"],
        [LADDER, "--depth=3", "--algorithm=minimax"],
        [LADDER, "--depth=4", "--algorithm=mtdf", "--exact"],
        *(["--depth=4", "--exact", f"--algorithm={name}"] for name in ["pvs", "mtdf", "sss"]),
        *(["--depth=6", f"--algorithm={name}"] for name in ["pvs", "mtdf", "sss"]),
        ["--depth=3", "--algorithm=alphabeta"],
        ["--depth=6", "--draw-nodes=30"],
        ["--depth=3", "--exact", "--algorithm=sss", "--draw-nodes=1"],
    ],
    ids=" ".join,
)
def test_the_best_line_is_the_recorded_pv(page, draw, flags):
    report = draw(*flags)
    board, line = chess.Board(report["fen"]), []
    press_button(page, "Unfold the best line")
    assert page.locator('#rows [aria-expanded="true"]:not(:has(.star))').count() == 0
    value = facts(page)["Score"][2:]
    for uci in report["pv"]:
        line.append(board.san(board.parse_uci(uci)))
        board.push_uci(uci)
        page.keyboard.press("n")
        expect(page.locator(f"{SELECTED} .star")).to_be_in_viewport()
        assert path(page)[1:] == line
        assert facts(page)["FEN"] == board.fen()
        if "--draw-nodes=1" not in flags:
            assert facts(page)["Score"][2:].lstrip("-") == value.lstrip("-")
    assert page.locator("#pv a").all_text_contents() == line != []
    assert board.is_checkmate() == (LADDER in flags)
    if not report["exact"] and page.locator("#omission").is_hidden():
        # Only a mate in one is found without a node.
        assert all(row["name"][-1] == "#" for row in all_rows(page) if row["kind"] == "sequel")
    page.keyboard.press("p")
    assert path(page)[1:] == line[:-1]


def test_a_synthetic_tree_and_a_finished_game_have_their_best_lines(page, draw):
    draw("--synthetic=worst", "--branching=3", "--depth=3", "--algorithm=mtdf")
    assert page.locator("#pv a").all_text_contents() == ["branch 3"] * 3
    expect(page.locator("#board")).to_be_hidden()
    draw("--fen=R6k/8/7K/8/8/8/8/8 b - -", "--depth=2")
    expect(page.locator("#pv")).to_contain_text("game is over")


def test_rows_fold_and_only_those_in_view_are_drawn(page, draw):
    report = draw(*PLAIN)
    assert (listed(page), facts(page)["Window"]) == (21, "(-∞, ∞)")
    assert facts(page)["Score"] == f"= {report['score']}"
    page.locator("#rows .fold").nth(1).click()
    assert listed(page) == 41
    page.keyboard.press("ArrowLeft")
    assert listed(page) == 21
    press_button(page, "Unfold all")
    page.keyboard.press("End")
    expect(page.locator(SELECTED)).to_be_in_viewport(ratio=0.5)
    assert listed(page) == report["nodes"] > 10 * page.locator("#rows .row").count()
    press_button(page, "Fold all")
    assert listed(page) == 1
    expect(page.locator("#omission")).to_be_hidden()


def test_a_large_page_says_what_it_lacks(page, draw):
    report = draw("--depth=4", "--algorithm=minimax")
    expect(page.locator("#omission")).to_contain_text(f"100000 of {report['nodes']} nodes")
    press_button(page, "Unfold all")
    page.keyboard.press("End")
    assert listed(page) >= 100_000
    expect(page.locator(SELECTED)).to_contain_text("…")
    assert "left out" in facts(page)["Children"]


def test_the_address_follows_the_selection_and_back_undoes_a_link(page, draw):
    draw(*PLAIN)
    select_transposition(page)
    start, fen = path(page), facts(page)["FEN"]
    page.locator(f"{SELECTED} a").click()
    twin = path(page)
    assert twin != start
    assert facts(page)["FEN"].split()[:3] == fen.split()[:3]
    page.go_back()
    expect(page.locator("#path a")).to_have_text(start)
    page.go_forward()
    expect(page.locator("#path a")).to_have_text(twin)

    # More steps than a browser lets a page write to its history, as a held key makes.
    press_button(page, "Unfold all")
    page.locator("#tree").evaluate(
        """(tree) => { for (let step = 0; step < 250; step++)
          tree.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowDown", bubbles: true })) }"""
    )
    moved = path(page)
    assert moved != twin
    page.wait_for_url(f"**#{page.locator(SELECTED).get_attribute('data-index')}")
    page.reload()
    assert path(page) == moved
    for nonsense in ["length", "99999999"]:
        page.goto(f"{page.url.partition('#')[0]}#{nonsense}")
        expect(page.locator("#path a")).to_have_text(["root"])


def test_every_ending_gives_its_figures_and_every_pruned_move_its_rule(page, draw):
    report = draw(KIWIPETE, "--depth=11", "--draw-nodes=500000")
    expect(page.locator("#omission")).to_be_hidden()
    rows = all_rows(page)
    patterns = {
        "table": r"TT cutoff: (?:refuted by (\S+)|[a-z ]+) at depth (\d+)",
        "reverse_futility": r"RFP: eval (\S+) ≥ beta (\S+) \+ margin (\S+)",
        "null_move": r"NMP: eval (\S+) ≥ beta (\S+) \+ margin (\S+)",
        "razoring": r"razoring: eval (\S+) ≤ alpha (\S+) - margin (\S+)",
    }
    refutations, pruned, examples = 0, Counter(), {}
    for row in rows:
        word, reason = row["words"].split()[-1], row["reason"]
        examples[word] = row
        if row["kind"] == "pruned":
            moves = reason.partition(": ")[2].split()
            pruned[word] += len(set(moves))
        elif word == "table":
            refutation, depth = re.fullmatch(patterns[word], reason).groups()
            assert int(depth) >= row["depth"]
            if refutation:
                refutations += bool(chess.Board(row["fen"]).parse_san(refutation))
        elif word in patterns and "M" not in reason.partition(":")[2]:
            value, edge, margin = map(int, re.fullmatch(patterns[word], reason).groups())
            assert (edge - value if word == "razoring" else value - edge) >= margin
    assert refutations > 0
    assert pruned == report["skipped_moves"] != {}
    assert len(set(patterns) & set(examples)) > 1
    for word, row in examples.items():
        visit(page, row)
        assert facts(page)["Reason"] == row["reason"]
        meaning = page.locator(f"#word-{word} dd").text_content(timeout=1000)
        expect(page.locator("#meanings")).to_contain_text(meaning)


def test_each_move_of_a_searched_node_is_a_child_or_pruned_and_has_a_verdict(page, draw):
    draw(KIWIPETE, "--depth=6")
    nodes = page.evaluate(
        """rows.filter((row) => row.words === "searched" && row.depth > 0).map((row) => ({
          fen: row.fen, index: row.index,
          searched: row.children.filter(isMove).map((child) => child.name),
          pruned: row.children.filter((child) => child.kind === "pruned").map((c) => c.reason),
        }))"""
    )
    for node in nodes:
        board = chess.Board(node["fen"])
        pruned = [move for text in node["pruned"] for move in text.partition(": ")[2].split()]
        named = {*node["searched"], *pruned} - {"null move"}
        assert named == {board.san(move) for move in board.legal_moves}, node
    node = next(node for node in nodes if node["pruned"])
    visit(page, node)
    assert facts(page)["Pruned"] == node["pruned"][-1]

    row = next(row for row in all_rows(page) if (row["kind"], row["level"]) == ("cut", 1))
    visit(page, row)
    score, beta = (
        -int(re.findall(r"-?\d+", facts(page)[name])[-1]) for name in ["Score", "Window"]
    )
    verdict = f"is dropped. White gets at most {score} by it, and needed more than {beta}."
    expect(page.locator("#verdict")).to_have_text(f"{row['name']} {verdict}")

    best = draw("--depth=1", "--algorithm=minimax")["best_move"]
    best = chess.Board().san(chess.Move.from_uci(best))
    verdicts = Counter()
    for _ in range(20):
        page.keyboard.press("ArrowDown")
        verdicts[page.locator("#verdict").text_content().partition(" ")[2]] += 1
    assert verdicts == {"is on the best line.": 1, f"is dropped: it is no better than {best}.": 19}


def test_a_tt_cutoff_of_exact_mode_names_its_move(page, draw):
    draw("--depth=4", "--exact", "--algorithm=mtdf")
    cutoffs = [row for row in all_rows(page) if (row["words"], row["kind"]) == ("table", "cut")]
    assert cutoffs
    for row in cutoffs[:200]:
        move, depth = re.search(r"refuted by (\S+) at depth (\d+)", row["reason"]).groups()
        assert chess.Board(row["fen"]).parse_san(move)
        assert int(depth) == row["depth"]


@pytest.mark.parametrize("width", [320, 800, 1280])
def test_every_cell_of_a_deep_row_can_be_reached(page, draw, width):
    page.set_viewport_size({"width": width, "height": 700})
    draw(ONE_MOVE_EACH, "--depth=26", "--algorithm=minimax")
    deepest = max(all_rows(page), key=lambda row: row["level"])
    assert deepest["level"] > 17
    visit(page, deepest)
    page.locator("#tree").scroll_into_view_if_needed()
    expect(page.locator(f"{SELECTED} .name")).to_be_in_viewport(ratio=1)
    overflows = "(all) => all.filter((cell) => cell.scrollWidth > cell.clientWidth).length"
    assert page.locator("#rows .row > span, html").evaluate_all(overflows) == 0
    for _ in range(15):
        page.keyboard.press("Shift+ArrowRight")
    end = "(cell) => cell.getBoundingClientRect().right - tree.clientWidth"
    assert page.locator(f"{SELECTED} .reason").evaluate(end) <= 1
    page.locator("#board").scroll_into_view_if_needed()
    expect(page.locator("#board")).to_be_in_viewport(ratio=0.99)


def test_the_keyboard_reaches_everything_and_the_focus_shows(page, draw):
    draw(*PLAIN)
    select_transposition(page)
    start = path(page)
    page.locator("#tree").focus()
    page.keyboard.press("Tab")
    expect(page.locator(f"{SELECTED} a")).to_be_focused()
    expect(page.locator(":focus")).to_have_css("outline-style", "solid")
    page.keyboard.press("Enter")
    assert path(page) != start

    for button in ["Fold all", "Unfold all", "Unfold the best line"]:
        page.get_by_role("button", name=button, exact=True).press("Enter")
        expect(page.locator(SELECTED)).to_have_css("outline-style", "none")
        page.keyboard.press("ArrowUp")
        expect(page.locator("#tree")).to_be_focused()
        expect(page.locator(SELECTED)).to_have_css("outline-style", "solid")
    page.keyboard.press("ArrowDown")
    assert len(path(page)) == 2

    page.keyboard.press("?")
    for word in ["PV node", "Cut node", "All node", "Window"]:
        expect(page.locator("#words dt", has_text=word).first).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("#words")).to_be_hidden()
    expect(page.locator("#tree")).to_be_focused()


def test_mates_castling_and_the_board_read_as_in_chess(page, draw):
    draw(LADDER, "--depth=3", "--exact")
    expect(page.locator("#result")).to_contain_text("mate in 2")
    assert facts(page)["Score"] == "= M2"
    assert "".join(page.locator("#board .file").all_text_contents()) == "abcdefgh"
    assert "".join(page.locator("#board .rank").all_text_contents()) == "87654321"
    expect(page.locator('#board [title="h8"]')).to_have_text("♚")
    colours = "(all) => new Set(all.map((name) => getComputedStyle(name).backgroundColor)).size"
    assert page.locator(".legend .name").evaluate_all(colours) == 3

    draw(KIWIPETE, "--depth=1", "--algorithm=minimax")
    rows = {row["name"]: row for row in all_rows(page)}
    for move, squares in [("O-O", ["e1", "g1"]), ("O-O-O", ["c1", "e1"]), ("a4", ["a4", "a2"])]:
        visit(page, rows[move])
        assert [at.get_attribute("title") for at in page.locator(".moved").all()] == squares


def test_text_stays_text(page, draw, tmp_path):
    draw("--depth=1")
    markup = "<img src=x></b>&amp;"
    text = (tmp_path / "tree.html").read_text(encoding="utf-8")
    packed = page.locator("#data").text_content()
    data = json.loads(packed)
    data |= dict.fromkeys(["title", "result", "omission", "statistics"], markup)
    data["texts"] = [markup] * len(data["texts"])
    (tmp_path / "tree.html").write_text(text.replace(packed, json.dumps(data)), encoding="utf-8")
    page.reload()
    page.keyboard.press("n")
    for place in ["#title", "#pv a", f"{SELECTED} .name", "#path a", "#verdict", "#facts dd"]:
        expect(page.locator(place).first).to_contain_text(markup)
    assert page.locator("img").count() == 0
