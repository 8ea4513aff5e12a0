package chess

import (
	"fmt"
	"strings"

	"github.com/framchess/fram/bitboard"
)

// SAN returns m in standard algebraic notation, such as "Nbd7", "exd8=Q#" or "O-O". NoMove is "--",
// and an illegal move comes back in UCI notation.
func (p Position) SAN(m Move) string {
	var room [8]byte
	return string(p.AppendSAN(room[:0], m))
}

// AppendSAN appends to text what [Position.SAN] returns.
func (p *Position) AppendSAN(text []byte, m Move) []byte {
	if m == NoMove {
		return append(text, "--"...)
	}
	if !p.IsLegal(m) {
		return append(text, m.String()...)
	}
	switch {
	case !p.IsCastling(m):
		text = p.appendPieceMove(text, m)
	case m.To() > m.From():
		text = append(text, "O-O"...)
	default:
		text = append(text, "O-O-O"...)
	}
	var next Position
	p.MakeInto(&next, m)
	switch {
	case !next.InCheck():
		return text
	case next.CountMoves() == 0:
		return append(text, '#')
	}
	return append(text, '+')
}

func (p *Position) appendPieceMove(text []byte, m Move) []byte {
	from, to := m.From(), m.To()
	t, capture := p.board[from].Type(), p.Captured(m) != NoPieceType
	needFile, needRank := capture, false
	if t != Pawn {
		text = append(text, pieceLetters[t])
		rivals := p.origins(t, bitboard.Full, to, NoPieceType) &^ from.Set()
		needRank = rivals&bitboard.FileOf(from) != 0
		needFile = rivals != 0 && (!needRank || rivals&bitboard.RankOf(from) != 0)
	}
	if needFile {
		text = append(text, 'a'+byte(from.File()))
	}
	if needRank {
		text = append(text, '1'+byte(from.Rank()))
	}
	if capture {
		text = append(text, 'x')
	}
	text = append(text, 'a'+byte(to.File()), '1'+byte(to.Rank()))
	if m.Promotion() != NoPieceType {
		text = append(text, '=', pieceLetters[m.Promotion()])
	}
	return text
}

// origins returns the mover's pieces of type t, among the given squares, that can legally move to a
// square. Castling does not count.
func (p *Position) origins(t PieceType, among bitboard.Set, to Square, promotion PieceType) bitboard.Set {
	pieces := p.Pieces(p.turn, t) & among
	if t != Pawn {
		if p.Side(p.turn).Has(to) {
			return 0
		}
		pieces &= Piece(t).Attacks(to, p.Occupied())
	}
	for b := pieces; b != 0; b = b.Rest() {
		if !p.IsLegal(NewPromotion(b.First(), to, promotion)) {
			pieces ^= b & -b
		}
	}
	return pieces
}

// sanMove is SAN as written, before it meets a position.
type sanMove struct {
	piece, promotion PieceType
	from             bitboard.Set
	to               Square
}

func pieceOfLetter(letter byte) PieceType {
	return PieceType(strings.IndexByte("PNBRQK", letter) + 1)
}

func parseSANText(text string) (san sanMove, ok bool) {
	if n := len(text); n > 2 && text[n-1] > '9' {
		san.promotion = pieceOfLetter(text[n-1] &^ 0x20)
		if san.promotion < Knight || san.promotion > Queen {
			return san, false
		}
		text = strings.TrimSuffix(text[:n-1], "=")
	}
	n := len(text)
	if n < 2 || text[n-2]-'a' > 7 || text[n-1]-'1' > 7 {
		return san, false
	}
	san.to, text = bitboard.SquareAt(int(text[n-2]-'a'), int(text[n-1]-'1')), text[:n-2]
	san.from = bitboard.Full
	if text != "" && text[0] >= 'A' && text[0] <= 'Z' {
		san.piece, text = pieceOfLetter(text[0]), text[1:]
		if san.piece == NoPieceType {
			return san, false
		}
	}
	if text != "" && text[0]-'a' <= 7 {
		san.from, text = bitboard.FileA<<(text[0]-'a'), text[1:]
	} else if san.piece <= Pawn {
		san.from = bitboard.FileOf(san.to)
	}
	if text != "" && text[0]-'1' <= 7 {
		san.from, text = san.from&(bitboard.Rank1<<(8*(text[0]-'1'))), text[1:]
	}
	return san, text == "" || text == "x" || text == "-" || text == ":"
}

// ParseSAN reads a legal move in standard algebraic notation. It also takes what people write in its
// place: 0-0, e8Q, needless disambiguation, long algebraic and UCI notation, and any of "+#!?" or
// "e.p." at the end. It does not check the capture and check marks.
func (p Position) ParseSAN(text string) (Move, error) {
	bare := trimMarks(text)
	san, ok := parseSANText(bare)
	if !ok {
		return p.parseCastlingSAN(bare, text)
	}
	if san.piece == NoPieceType {
		if !san.from.Many() && p.PieceAt(san.from.First()).Type() != Pawn {
			return p.resolve(NewPromotion(san.from.First(), san.to, san.promotion))
		}
		san.piece = Pawn
	}
	from := p.origins(san.piece, san.from, san.to, san.promotion)
	switch {
	case from.Many():
		return NoMove, fmt.Errorf("%w %s: the %vs on %v and %v can both go there",
			ErrAmbiguousMove, bare, san.piece, from.First(), from.Last())
	case from != 0:
		return NewPromotion(from.First(), san.to, san.promotion), nil
	case san.promotion == NoPieceType && p.origins(san.piece, san.from, san.to, Queen) != 0:
		return NoMove, fmt.Errorf("%w %s: the pawn must promote", ErrIllegalMove, bare)
	}
	return NoMove, fmt.Errorf("%w %s: no such %v %v can move to %v", ErrIllegalMove, bare, p.turn, san.piece, san.to)
}

func trimMarks(text string) string {
	if n := len(text); n > 0 && text[n-1]-'1' <= 7 && text[0] > ' ' {
		return text // the common case, kept quick for PGN readers
	}
	const marks = "+#!? "
	text = strings.TrimRight(strings.TrimSpace(text), marks)
	return strings.TrimRight(strings.TrimSuffix(text, "e.p."), marks)
}

func (p *Position) parseCastlingSAN(bare, text string) (Move, error) {
	king := p.King(p.turn) & 63
	var corner Square
	switch bare {
	case "O-O", "0-0", "o-o", "OO":
		corner = king | 7
	case "O-O-O", "0-0-0", "o-o-o", "OOO":
		corner = king & 56
	default:
		return NoMove, fmt.Errorf("%w %.20q: want a move such as e4, Nxf7 or O-O", ErrMalformedMove, text)
	}
	rooks := p.castling & p.Side(p.turn) & wing(king, corner)
	if rooks == 0 {
		return NoMove, fmt.Errorf("%w %s: %v has no right to castle on that side", ErrIllegalMove, bare, p.turn)
	}
	if m := p.castlingMove(king, rooks.First()); p.IsLegal(m) {
		return m, nil
	}
	return NoMove, fmt.Errorf("%w %s: a piece is in the way, or the king would meet a check", ErrIllegalMove, bare)
}

// FormatLine writes moves played in turn from p as numbered SAN: "12... Nf6 13. e5". It stops before
// the first illegal one.
func (p Position) FormatLine(moves []Move) string {
	var text []byte
	for i, m := range moves {
		if !p.IsLegal(m) && (m != NoMove || p.InCheck()) {
			break
		}
		if p.turn == White {
			text = fmt.Appendf(text, "%d. ", p.fullmove)
		} else if i == 0 {
			text = fmt.Appendf(text, "%d... ", p.fullmove)
		}
		text = append(p.AppendSAN(text, m), ' ')
		p.apply(m)
	}
	return strings.TrimSpace(string(text))
}
