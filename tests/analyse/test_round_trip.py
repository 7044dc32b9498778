"""python-chess writes random games, and must read each back whole from the review."""

import io
import random
import re
from pathlib import Path

import chess
import chess.pgn
import pytest

WORDS = [
    "good",
    "é",
    "Ω",
    "棋",
    "1-0",
    "*",
    "(",
    ")",
    "{",
    ";",
    "%",
    "[x]",
    '"',
    "\\",
    "$1",
    "e4",
    "2.",
]
COMMANDS = ["[%clk 0:04:58]", "[%cal Ge2e4,Rd2d4]"]
NAMES = ["Müller, K.", "O'Kelly", "a [b] {c}; (d)", "李", "?"]


def random_comment(rng):
    return " ".join(rng.choices(WORDS + COMMANDS, k=rng.choice([0, 0, 0, 1, 3, 40])))


def grow(rng, node, plies, depth):
    board = node.board()
    for _ in range(plies):
        moves = list(board.legal_moves)
        if not moves:
            return
        if not board.is_check() and rng.random() < 0.02:
            moves = [chess.Move.null()]
        # Castling, promotion and en passant are rare in random play.
        rare = [m for m in moves if m.promotion or board.is_castling(m) or board.is_en_passant(m)]
        move = rng.choice(rare or moves)
        nags = rng.sample([1, 2, 5, 6, 10, 14, 146, 255], rng.choice([0, 0, 0, 1, 2]))
        child = node.add_variation(move, comment=random_comment(rng), nags=nags)
        if depth < 3 and rng.random() < 0.12:
            grow(rng, node, rng.randint(1, 5), depth + 1)
            node.variations[-1].starting_comment = random_comment(rng)
        node = child
        board.push(move)


def random_game(rng):
    game = chess.pgn.Game()
    game.setup(
        rng.choice(
            [
                chess.Board(),
                chess.Board.from_chess960_pos(rng.randrange(960)),
                chess.Board("r3k2r/1P4P1/8/3pP3/3Pp3/8/1p4p1/R3K2R b KQkq d3 0 31"),
            ]
        )
    )
    game.headers.update(White=rng.choice(NAMES), Black=rng.choice(NAMES))
    game.headers[rng.choice(["ECO", "My-Tag", "Annotator"])] = rng.choice(NAMES)
    game.headers["Result"] = rng.choice(["1-0", "0-1", "1/2-1/2", "*"])
    game.comment = random_comment(rng)
    grow(rng, game, rng.randint(0, 30), 0)
    return game


def read_all(text):
    source = io.StringIO(text)
    games = list(iter(lambda: chess.pgn.read_game(source), None))
    assert not [error for game in games for error in game.errors]
    return games


def own_words(comment):
    added = r"\[%eval .*?\]|(Inaccuracy|Mistake|Blunder)\. .* was best\."
    return re.sub(added, "", " ".join(comment.split())).split()


def assert_kept(given, reviewed):
    assert reviewed.move == given.move
    assert own_words(reviewed.comment) == given.comment.split()
    assert reviewed.starting_comment.split() == given.starting_comment.split()
    assert given.nags <= reviewed.nags <= given.nags | {2, 4, 6}
    if given.move and given.is_mainline():
        assert reviewed.eval() is not None or reviewed.board().is_checkmate()
    assert len(reviewed.variations) - len(given.variations) in (0, 1)
    for pair in zip(given.variations, reviewed.variations, strict=False):
        assert_kept(*pair)


@pytest.mark.parametrize("columns", [None, 80, 20])
def test_random_games_come_back_whole(analyse, columns):
    rng = random.Random(columns or 1)
    exports = [
        random_game(rng).accept(chess.pgn.StringExporter(columns=columns)) for _ in range(30)
    ]
    text = "\n\n".join(exports)
    output = analyse(text, "--depth", "1", "--hash", "1")
    given, reviewed = read_all(text), read_all(output)
    assert len(given) == 30
    for before, after in zip(given, reviewed, strict=True):
        assert after.board() == before.board()
        assert set(before.headers.items()) <= set(after.headers.items())
        assert_kept(before, after)
    assert analyse(output, "--depth", "1", "--hash", "1") == output


def test_repaired_games_are_plain_pgn(analyse):
    text = (Path(__file__).parent / "files" / "untidy.pgn").read_text(encoding="utf-8")
    games = read_all(analyse(text, "--depth", "1"))
    found = [(game.headers["Result"], game.end().ply()) for game in games]
    assert found == [("0-0", 6), ("+/-", 1), ("*", 5), ("*", 3), ("*", 2), ("1-0", 4)]
    assert "(3... Nf6 4. e5)" in " ".join(games[2].end().comment.split())
    assert [max(node.nags) for node in games[5].mainline()] == [14, 10, 18, 19]
    assert games[5].end().comment.endswith("Black lost on time.")
