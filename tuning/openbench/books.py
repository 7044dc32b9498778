"""Small random books, under the names of those that our presets use."""

import random

import chess

SIZE = 500
PLIES = 4


def _standard(generator: random.Random) -> str:
    board = chess.Board()
    while board.ply() < PLIES:
        board.push(generator.choice(list(board.legal_moves)))
    return chess.STARTING_FEN if board.is_game_over() else board.fen()


def _double_chess960(generator: random.Random) -> str:
    white, black = (chess.Board.from_chess960_pos(generator.randrange(960)) for _ in range(2))
    ranks = black.board_fen().split("/")[:4] + white.board_fen().split("/")[4:]
    return chess.Board(f"{'/'.join(ranks)} w KQkq - 0 1", chess960=True).shredder_fen()


def make() -> dict[str, str]:
    generator = random.Random(1)
    kinds = {"UHO_4060_v2.epd": _standard, "DFRC.epd": _double_chess960}
    return {
        name: "".join(f"{one(generator)}\n" for _ in range(SIZE)) for name, one in kinds.items()
    }
