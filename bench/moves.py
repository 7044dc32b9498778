"""Checks an engine's move against python-chess."""

import chess

from bench.project import ToolError
from bench.uci import Search


def legal_move(board: chess.Board, search: Search) -> chess.Move:
    """The move that ended `search`, which must be legal and spelt as UCI spells it."""
    for move in board.legal_moves:
        if move.uci() == search.best_move:
            return move
    raise ToolError(f"illegal move {search.best_move} in {board.fen()}")
