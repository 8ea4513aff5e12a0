package chess

import (
	"fmt"

	"github.com/framchess/fram/bitboard"
)

// FEN returns the position in X-FEN, which is plain FEN for standard chess. It names the en passant
// square only when the capture is legal.
func (p Position) FEN() string { return p.fen(false) }

// ShredderFEN is like FEN, but names every castling rook by its file.
func (p Position) ShredderFEN() string { return p.fen(true) }

// String returns the FEN.
func (p Position) String() string { return p.FEN() }

// MarshalText returns the FEN: Shredder-FEN for Chess960.
func (p Position) MarshalText() ([]byte, error) { return []byte(p.fen(p.chess960)), nil }

func (p *Position) fen(shredder bool) string {
	text := make([]byte, 0, 96)
	for i := range bitboard.NoSquare {
		if i > 0 && i.File() == 0 {
			text = append(text, '/')
		}
		switch piece, last := p.board[i.FlipRank()], len(text)-1; {
		case piece != NoPiece:
			text = append(text, pieceLetters[piece])
		case last >= 0 && text[last] >= '1' && text[last] <= '7':
			text[last]++
		default:
			text = append(text, '1')
		}
	}
	passant, _ := p.EnPassant()
	return fmt.Sprintf("%s %c %s %v %d %d", text, "wb"[p.Turn()], p.castlingField(shredder), passant, p.halfmove, p.fullmove)
}

func (p *Position) castlingField(shredder bool) []byte {
	var text []byte
	for _, c := range [2]Color{White, Black} {
		for b := p.castling & p.Side(c); b != 0; b ^= b.Last().Set() {
			king, rook := p.King(c), b.Last()
			letter, rooks := 'A'+byte(rook.File()), p.Pieces(c, Rook)&wing(king, rook)
			switch {
			case shredder:
			case rook > king && rook == rooks.Last():
				letter = 'K'
			case rook < king && rook == rooks.First():
				letter = 'Q'
			}
			text = append(text, letter|byte(c)<<5)
		}
	}
	if text == nil {
		return []byte{'-'}
	}
	return text
}
