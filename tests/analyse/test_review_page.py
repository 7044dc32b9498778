"""The page of `analyse --html`, in headless Chromium."""

import chess
import pytest
from playwright.sync_api import expect

SCHOLARS_MATE = """[White "A"]
[Black "B"]

1. e4 {[%clk 0:05:00] my note} e5 2. Qh5 Nc6 (2... d6 3. Bc4 (3. d4)) 3. Bc4 Nf6 4. Qxf7# 1-0
"""
RETURN_GAME = '[White "B"]\n[Black "A"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n'


@pytest.fixture
def review(browser, analyse, tmp_path):
    """Opens the review of some games. The page may log nothing, and ask for nothing but itself."""
    tab, path, events = browser.new_page(offline=True), tmp_path / "review.html", []
    for kind in ["pageerror", "console", "request"]:
        tab.on(kind, lambda event: events.append(event))

    def open_review(text):
        analyse(text, "--depth", "3", "--html", path)
        tab.goto(path.as_uri())
        return tab

    yield open_review
    tab.close()
    assert all(getattr(event, "url", "").startswith(path.as_uri()) for event in events), events


def assert_board(tab, moves):
    """Reads the pieces from where they are drawn, with White below."""
    board = chess.Board()
    for move in moves.split():
        board.push_san(move)
    drawn = tab.locator("#board .piece").evaluate_all(
        "all => all.map(it => [+it.getAttribute('x'), +it.getAttribute('y'), it.textContent[0],"
        " it.classList.contains('white')])"
    )
    found = {chess.square(int(x), 7 - int(y)): (shape, white) for x, y, shape, white in drawn}
    assert found == {
        square: (chess.UNICODE_PIECE_SYMBOLS[piece.symbol().lower()], piece.color)
        for square, piece in board.piece_map().items()
    }


def test_keys_and_buttons_walk_through_the_game(review):
    tab = review(SCHOLARS_MATE)
    assert_board(tab, "")
    tab.click("#forward")
    tab.keyboard.press("ArrowRight")
    assert_board(tab, "e4 e5")
    tab.keyboard.press("End")
    tab.keyboard.press("ArrowRight")
    assert_board(tab, "e4 e5 Qh5 Nc6 Bc4 Nf6 Qxf7")
    tab.get_by_role("button", name="2... d6").click()
    tab.keyboard.press("ArrowRight")
    assert_board(tab, "e4 e5 Qh5 d6 Bc4")
    tab.keyboard.press("ArrowLeft")
    tab.keyboard.press("ArrowLeft")
    assert_board(tab, "e4 e5 Qh5")
    expect(tab.locator(".comment")).to_have_text(["my note"])
    tab.keyboard.press("f")
    assert tab.locator("#board .white").first.get_attribute("y") == "0.8"


def test_the_graph_leads_to_the_blunder_and_its_better_line(review):
    tab = review(SCHOLARS_MATE)
    width = tab.locator("#graph").bounding_box()["width"]
    tab.click("#graph", position={"x": width * 2 / 7, "y": 5})
    assert_board(tab, "e4 e5")
    dot = tab.locator("#graph circle.Blunder").last
    assert dot.get_attribute("cy") == "0%"
    dot.click()
    assert_board(tab, "e4 e5 Qh5 Nc6 Bc4 Nf6")
    expect(tab.locator("#status")).to_contain_text("Blunder. Allows mate in 1.")
    expect(tab.locator("#board .arrow")).to_be_visible()
    best = tab.inner_text("#status").split()[-3]
    tab.keyboard.press("b")
    assert_board(tab, f"e4 e5 Qh5 Nc6 Bc4 {best}")
    tab.keyboard.press("n")
    assert_board(tab, "e4 e5 Qh5 Nc6 Bc4 Nf6")


def test_many_games_have_a_summary_and_an_address_each(review):
    tab = review(SCHOLARS_MATE + RETURN_GAME + '[Event "No moves"]\n*')
    expect(tab.locator("#summary td:nth-child(-n+2)")).to_have_text(["A", "2", "B", "2"])
    tab.select_option("#games", index=1)
    tab.click("#last")
    tab.reload()
    expect(tab.locator("h1")).to_have_text("B – A, 0-1")  # noqa: RUF001
    assert_board(tab, "f3 e5 g4 Qh4")
    tab.select_option("#games", index=2)
    assert_board(tab, "")


def test_a_page_that_was_cut_short_shows_its_whole_games(review, tmp_path):
    tab, path = review(SCHOLARS_MATE + RETURN_GAME), tmp_path / "review.html"
    path.write_bytes(path.read_bytes()[:-200])
    tab.reload()
    expect(tab.locator("#games option")).to_have_count(1)
    tab.click("#forward")
    assert_board(tab, "e4")


@pytest.mark.parametrize("text", ["</script><b id=made>x</b>", "<!--<script> &amp; /*SCRIPT*/"])
def test_text_from_the_file_stays_text(review, text):
    tags = "".join(f'[{name} "{text}"]\n' for name in ["Event", "White", "Black", "Result"])
    tab = review(f"{tags}1. e4 {{{text}}} (1. d4 {{{text}}}) <i> *\n" * 2)
    for place in ["h1", "#occasion", "#games", "#players", "#summary", "#tags", ".variation"]:
        assert text in tab.locator(place).first.text_content()
    expect(tab.locator("#warnings")).to_contain_text("<i>")
    expect(tab.locator("#made, i")).to_have_count(0)


def test_a_narrow_screen_needs_no_sideways_scrolling(review):
    tab = review(SCHOLARS_MATE.replace('"A"', f'"{"A" * 80}"') + RETURN_GAME)
    tab.set_viewport_size({"width": 360, "height": 640})
    assert tab.evaluate("document.documentElement.scrollWidth") <= 360
    expect(tab.locator("#board")).to_be_in_viewport(ratio=1)
