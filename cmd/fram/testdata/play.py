"""Plays and analyses with Fram through python-chess: play.py uci|xboard PROGRAM."""
import logging
import sys

import chess
from chess.engine import Limit, Mate, SimpleEngine

protocol, program = sys.argv[1:]

# python-chess only logs what it cannot understand.
complaints = []
handler = logging.Handler(logging.WARNING)
handler.emit = lambda record: complaints.append(record.getMessage())
logging.getLogger("chess.engine").addHandler(handler)


def play(engine, board, plies, limit, **how):
    game = object()
    while plies and not board.is_game_over(claim_draw=True):
        move = engine.play(board, limit, game=game, **how).move
        assert move in board.legal_moves, (board, move)
        board.push(move)
        plies -= 1


with getattr(SimpleEngine, "popen_" + protocol)(program, timeout=120) as engine:
    assert engine.id["name"].startswith("Fram")
    engine.configure({"Contempt": 5, "Profile": "Fram", "OwnBook": False})

    play(engine, chess.Board(), 200, Limit(depth=3))
    play(engine, chess.Board.from_chess960_pos(3), 30, Limit(nodes=500))
    play(engine, chess.Board(), 6, Limit(white_clock=0.5, black_clock=0.5, white_inc=0.01, black_inc=0.01), ponder=True)
    play(engine, chess.Board(), 2, Limit(time=0.02))

    board = chess.Board("7k/8/6K1/8/8/8/8/R7 w - - 0 1")
    info = engine.analyse(board, Limit(depth=3))
    assert info["score"].white() == Mate(1) and info["pv"] == [board.parse_san("Ra8#")], info
    assert engine.play(board, Limit(depth=3)).move == board.parse_san("Ra8#")

    board = chess.Board("1k6/8/8/8/8/8/8/6KR w H - 0 1", chess960=True)
    castling = board.parse_san("O-O")
    info = engine.analyse(board, Limit(depth=4), root_moves=[castling])
    assert info["pv"][0] == castling and info["score"].white().score(mate_score=10000) > 100, info

    with engine.analysis(chess.Board()) as analysis:
        deep = next(info for info in analysis if info.get("depth", 0) >= 5 and "pv" in info)
    assert deep["nodes"] > 0 and len(deep["pv"]) > 1, deep
    engine.quit()

# It sends "." to stop an analysis, and does not know the protocol's answer to that.
assert all("stat01:" in complaint for complaint in complaints), complaints
