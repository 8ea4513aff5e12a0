"""Prints a line for the first N games of each file as python-chess reads it. peers_test.go prints the same."""

import logging
import sys

import chess.pgn

logging.disable()


class Digest(chess.pgn.BaseVisitor):
    def begin_game(self):
        self.tags, self.failed, self.depth, self.moves, self.nags = {}, False, 0, 0, 0

    def visit_header(self, name, value):
        self.tags[name] = value

    def begin_variation(self):
        self.depth += 1

    def end_variation(self):
        self.depth -= 1

    def visit_move(self, board, move):
        self.moves += 1

    def visit_nag(self, nag):
        self.nags += 1

    def visit_board(self, board):
        if self.depth == 0:
            self.board = board

    def handle_error(self, error):
        self.failed = True

    def result(self):
        if self.failed or self.board.uci_variant != "chess":
            return "refused"
        return f"{self.board.fen()}, {self.moves} moves, {self.nags} glyphs, {len(self.tags)} tags"


for path in sys.argv[2:]:
    with open(path, encoding="utf-8-sig", errors="replace") as file:
        for _ in range(int(sys.argv[1])):
            if (line := chess.pgn.read_game(file, Visitor=Digest)) is None:
                break
            print(line)
    print("end of file")
