"""The explorer example on python-chess.

It skips variations, builds no game tree, and keys positions by the library's own cheap tuple.
"""

import sys

import chess
import chess.pgn

DEPTH = 30
tree = {}


class Counter(chess.pgn.BaseVisitor):
    def begin_game(self):
        self.plies = 0
        self.outcome = "*"

    def visit_header(self, name, value):
        if name == "Result":
            self.outcome = value

    def begin_variation(self):
        return chess.pgn.SKIP

    def visit_move(self, board, move):
        if self.plies < DEPTH:
            results = tree.setdefault(board._transposition_key(), {}).setdefault(move, {})
            results[self.outcome] = results.get(self.outcome, 0) + 1
        self.plies += 1

    def result(self):
        return True


with open(sys.argv[1], encoding="utf-8", errors="replace") as file:
    while chess.pgn.read_game(file, Visitor=Counter):
        pass

board = chess.Board()
for san in sys.argv[2:]:
    board.push_san(san)
print(len(tree), "positions")
for move, results in sorted(tree.get(board._transposition_key(), {}).items(), key=lambda item: -sum(item[1].values())):
    counts = [results.get(outcome, 0) for outcome in ("1-0", "1/2-1/2", "0-1")]
    print("%-7s %6d  +%d =%d -%d" % (board.san(move), sum(results.values()), *counts))
