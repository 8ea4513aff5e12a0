package cecp

import (
	"strings"

	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/front/console"
)

// editor is the board during "edit", version 1's way to set up a position.
type editor struct {
	board       [64]chess.Piece
	turn, color chess.Color
}

func (s *session) startEditing() {
	p, _ := s.position()
	s.editor = &editor{turn: p.Turn()}
	for square, piece := range p.All() {
		s.editor.board[square] = piece
	}
}

// edit obeys a line during "edit". It reports false for an ordinary command, which ends the editing
// without effect unless it leaves the board alone.
func (s *session) edit(line string) bool {
	e := s.editor
	kind := strings.IndexByte("XPNBRQK", strings.ToUpper(line)[0])
	square, err := bitboard.ParseSquare(line[1:])
	switch c, _ := s.parse(line); {
	case line == "#":
		e.board = [64]chess.Piece{}
	case line == "c":
		e.color = e.color.Other()
	case line == ".":
		s.finishEditing()
	case kind == 0 && err == nil:
		e.board[square] = chess.NoPiece
	case kind > 0 && err == nil:
		e.board[square] = chess.NewPiece(e.color, chess.PieceType(kind))
	case c.timing == asMove:
		s.console.Printf("Error (unknown edit command): %.40s", line)
	default:
		if c.timing == interrupts {
			s.editor = nil
		}
		return false
	}
	return true
}

func (s *session) finishEditing() {
	p, err := chess.NewPosition(s.editor.board, s.editor.turn)
	s.editor = nil
	if err != nil {
		s.refusePosition(err)
		return
	}
	rooks := console.HomeRooks(&p)
	if s.chess960 {
		rooks = outerRooks(&p, chess.White) | outerRooks(&p, chess.Black)
	}
	s.setPosition(withCastling(p, rooks, s.chess960))
}

// outerRooks returns the outermost rook on each side of a king on its back rank.
func outerRooks(p *chess.Position, c chess.Color) (outer bitboard.Set) {
	backRank, king := bitboard.RankOf(c.Relative(bitboard.A1)), p.King(c)
	rooks := p.Pieces(c, chess.Rook) & backRank
	if rooks == 0 || !backRank.Has(king) {
		return 0
	}
	if rooks.First() < king {
		outer |= rooks.First().Set()
	}
	if rooks.Last() > king {
		outer |= rooks.Last().Set()
	}
	return outer
}
