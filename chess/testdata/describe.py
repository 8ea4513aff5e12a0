"""Reads lines of "FEN;moves", and prints what python-chess says of each game's last position."""

import sys

import chess

# In the order of Fram's Termination.
ENDINGS = [None, "CHECKMATE", "STALEMATE", "INSUFFICIENT_MATERIAL", "FIVEFOLD_REPETITION", "SEVENTYFIVE_MOVES"]


def flags(*values):
    return "/".join("true" if value else "false" for value in values)


def describe(board):
    for square in chess.SQUARES:
        yield "%x" % (board.attackers_mask(chess.WHITE, square) | board.attackers_mask(chess.BLACK, square))
    for square in chess.SquareSet(board.occupied):
        color = board.color_at(square)
        states = flags(board.is_pinned(color, square), board.is_attacked_by(not color, square))
        yield "%x/%x/%s" % (board.attacks_mask(square), board.pin_mask(color, square), states)
    yield from sorted(
        move.uci() + "/" + flags(board.gives_check(move), board.is_capture(move), board.is_zeroing(move))
        for move in list(board.legal_moves)
    )
    for color in (chess.WHITE, chess.BLACK):
        yield flags(
            not board.has_insufficient_material(color),
            board.has_kingside_castling_rights(color),
            board.has_queenside_castling_rights(color),
        )
    outcome = board.outcome()
    ending = outcome and outcome.termination.name
    yield "%s %d" % (outcome.result() if outcome else "*", ENDINGS.index(ending))
    yield flags(outcome is None and board.can_claim_draw())


for line in sys.stdin:
    fen, moves = line.split(";")
    board = chess.Board(fen, chess960=True)
    for move in moves.split():
        board.push_uci(move)
    print(" ".join(describe(board)))
