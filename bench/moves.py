"""Speaks of python-chess's moves and games in UCI."""

import chess

from bench.project import ToolError


def legal_move(board: chess.Board, text: str) -> chess.Move:
    """An engine's move, which must be legal and spelt as UCI spells it."""
    for move in board.legal_moves:
        if move.uci() == text:
            return move
    raise ToolError(f"illegal move {text} in {board.fen()}")


def position_command(board: chess.Board) -> str:
    moves = " ".join(move.uci() for move in board.move_stack)
    return f"position fen {board.root().fen()}" + (f" moves {moves}" if moves else "")


def is_over(board: chess.Board) -> bool:
    """Draws are claimed at once."""
    return board.is_game_over() or board.is_fifty_moves() or board.is_repetition()
