"""The engine as python-chess drives it."""

import logging

import chess
import chess.engine
import pytest
from chess.engine import Limit, Mate

MATE_IN_TWO = "k7/8/2K5/8/8/8/8/7R w - - 0 1"


@pytest.fixture
def engine(engine_path, caplog):
    """Python-chess only logs an illegal PV or stray output, so any logged warning fails a test."""
    caplog.set_level(logging.DEBUG, "chess.engine")
    with chess.engine.SimpleEngine.popen_uci(str(engine_path)) as engine:
        yield engine
        engine.quit()
        assert engine.returncode.result() == 0
    records = [record for phase in ("setup", "call") for record in caplog.get_records(phase)]
    assert [record.getMessage() for record in records if record.levelno >= logging.WARNING] == []
    assert not any("info string ERROR" in record.getMessage() for record in records)


def play_out(engine, board):
    while not board.is_game_over(claim_draw=True):
        result = engine.play(board, Limit(nodes=300), info=chess.engine.INFO_ALL)
        assert result.info["pv"][0] == result.move
        assert board.is_legal(result.move)
        board.push(result.move)


def test_every_option_is_understood_and_takes_its_default(engine):
    assert engine.id["name"].startswith("Rookery")
    assert {"Hash", "Threads", "MultiPV", "Ponder", "Move Overhead"} <= set(engine.options)
    for option in engine.options.values():
        if option.type != "button":
            assert option.parse(option.default) == option.default


@pytest.mark.parametrize("threads", [1, 2])
def test_a_whole_game(engine, threads):
    engine.configure({"Threads": threads, "Hash": 4})
    play_out(engine, chess.Board())


def test_a_whole_game_of_chess960(engine):
    play_out(engine, chess.Board.from_chess960_pos(77))


def test_chess960_castling_is_the_king_taking_its_rook(engine):
    board = chess.Board("4rkr1/4p1p1/8/8/8/8/8/1K4R1 w G - 0 1", chess960=True)
    castling = chess.Move.from_uci("b1g1")
    board.push(engine.play(board, Limit(depth=3), root_moves=[castling]).move)
    assert board.peek() == castling
    assert board.is_checkmate()
    assert engine.analyse(board, Limit(depth=3))["score"].relative == Mate(0)


@pytest.mark.parametrize(
    "limit",
    [
        Limit(time=0.02),
        Limit(white_clock=1),
        Limit(white_clock=0.001, black_clock=0.001, white_inc=2, black_inc=2),
        Limit(white_clock=1, black_clock=1, remaining_moves=40),
        Limit(depth=4, nodes=5000, mate=3, time=5),
    ],
)
def test_every_kind_of_limit(engine, limit):
    assert chess.Board().is_legal(engine.play(chess.Board(), limit).move)


def test_analysis_gives_a_mate_with_its_whole_line(engine):
    board = chess.Board(MATE_IN_TWO)
    info = engine.analyse(board, Limit(mate=2))
    assert info["score"].white() == Mate(2)
    for move in info["pv"]:
        board.push(move)
    assert board.is_checkmate()


def test_a_finished_game_has_no_move(engine):
    mated = chess.Board("k6R/8/1K6/8/8/8/8/8 b - - 0 1")
    assert not engine.play(mated, Limit(depth=3)).move


def test_endless_analysis_runs_until_stopped(engine):
    with engine.analysis(chess.Board()) as analysis:
        next(info for info in analysis if "pv" in info)
        analysis.stop()
        assert analysis.wait().move == analysis.info["pv"][0]


@pytest.mark.parametrize(("fen", "count"), [(chess.STARTING_FEN, 4), ("k7/8/8/8/8/8/8/7K w", 3)])
def test_multipv_gives_distinct_lines_in_order_at_one_depth(engine, fen, count):
    lines = engine.analyse(chess.Board(fen), Limit(depth=7), multipv=4)
    scores = [line["score"].relative for line in lines]
    assert len({line["pv"][0] for line in lines}) == len(lines) == count
    assert scores == sorted(scores, reverse=True)
    assert {line["depth"] for line in lines} == {7}


@pytest.mark.parametrize("hit", [True, False])
def test_pondering(engine, caplog, hit):
    board = chess.Board()
    for _ in range(4):
        result = engine.play(board, Limit(white_clock=5, black_clock=5, depth=6), ponder=True)
        board.push(result.move)
        assert board.is_legal(result.ponder)
        board.push(next(move for move in board.legal_moves if (move == result.ponder) == hit))
    assert "<< go ponder" in caplog.text
    assert ("<< ponderhit" in caplog.text) == hit
