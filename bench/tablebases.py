"""The Syzygy tables that judge an engine's endings, and random positions from them."""

import argparse
import os
import random
from collections.abc import Iterator

import chess


def add_folder(parser: argparse.ArgumentParser, meaning: str) -> None:
    parser.add_argument(
        "--syzygy",
        default=os.environ.get("ROOKERY_SYZYGY"),
        metavar="FOLDER",
        help=f"{meaning} (default: $ROOKERY_SYZYGY)",
    )


def random_positions(ending: str, generator: random.Random) -> Iterator[chess.Board]:
    """Legal positions of an ending such as `KRvKN`, in which its first side is to move."""
    movers, others = ending.split("v")
    while True:
        board = chess.Board(None)
        board.turn = generator.choice(chess.COLORS)
        pieces = [
            chess.Piece(chess.Piece.from_symbol(letter).piece_type, color)
            for letters, color in ((movers, board.turn), (others, not board.turn))
            for letter in letters
        ]
        squares = generator.sample(chess.SQUARES, len(pieces))
        board.set_piece_map(dict(zip(squares, pieces, strict=True)))
        if board.is_valid():
            yield board
