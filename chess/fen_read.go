package chess

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/framchess/fram/bitboard"
)

const maxFullmove = 1_000_000_000

// ParseFEN reads FEN, X-FEN or Shredder-FEN. The two counters may be left out, and spare white
// space, surrounding quotes and a byte order mark are ignored.
//
// It accepts positions that no game could reach, such as a triple check or twenty queens. It refuses
// those that fail [Position.Validate], and castling or en passant rights that the board contradicts.
func ParseFEN(fen string) (Position, error) {
	p, dropped, err := ParseFENLenient(fen)
	if err == nil && len(dropped) > 0 {
		return Position{}, dropped[0]
	}
	return p, err
}

// MustParseFEN is like [ParseFEN] but panics on an error. It is for FENs written in source code.
func MustParseFEN(fen string) Position {
	p, err := ParseFEN(fen)
	if err != nil {
		panic(err)
	}
	return p
}

// ParseFENLenient is like [ParseFEN], but drops the castling and en passant rights that the board
// contradicts and returns the reason for each.
func ParseFENLenient(fen string) (p Position, dropped []error, err error) {
	fields := strings.Fields(strings.TrimFunc(fen, func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune("\ufeff\u200b\"'`“”‘’", r)
	}))
	if len(fields) < 4 || len(fields) > 6 {
		const want = "4 to 6 fields (pieces, side to move, castling, en passant, two counters)"
		return p, nil, fmt.Errorf("%w: want %s, not %d", ErrMalformedFEN, want, len(fields))
	}
	board, err := parsePlacement(fields[0])
	if err != nil {
		return p, nil, fmt.Errorf("%w: piece placement: %w", ErrMalformedFEN, err)
	}
	turn := White
	if strings.EqualFold(fields[1], "b") {
		turn = Black
	} else if !strings.EqualFold(fields[1], "w") {
		return p, nil, fmt.Errorf("%w: side to move: want w or b, not %.20q", ErrMalformedFEN, fields[1])
	}
	p, err = NewPosition(board, turn)
	if err != nil {
		return p, nil, err
	}
	for _, err := range append(p.parseCastling(fields[2]), p.parseEnPassant(fields[3]), p.parseCounters(fields[4:])) {
		if errors.Is(err, ErrMalformedFEN) {
			return Position{}, nil, err
		}
		if err != nil {
			dropped = append(dropped, err)
		}
	}
	return p, dropped, nil
}

// UnmarshalText reads a FEN as [ParseFEN] does.
func (p *Position) UnmarshalText(text []byte) error {
	parsed, err := ParseFEN(string(text))
	if err == nil {
		*p = parsed
	}
	return err
}

func parsePlacement(field string) (board [64]Piece, err error) {
	if n := strings.Count(field, "/") + 1; n != 8 {
		return board, fmt.Errorf("want 8 ranks, not %d", n)
	}
	rank := 7
	for row := range strings.SplitSeq(field, "/") {
		file := 0
		for _, r := range row {
			if r >= '1' && r <= '8' {
				file += int(r - '0')
				continue
			}
			if !strings.ContainsRune("PNBRQKpnbrqk", r) {
				return board, fmt.Errorf("%q on rank %d is not a piece", r, rank+1)
			}
			if file < 8 {
				board[bitboard.SquareAt(file, rank)] = Piece(strings.IndexRune(pieceLetters, r))
			}
			file++
		}
		if file != 8 {
			return board, fmt.Errorf("rank %d has %d squares, want 8", rank+1, file)
		}
		rank--
	}
	return board, nil
}

// isDash also knows the dashes that word processors put in place of a hyphen.
func isDash(field string) bool {
	return field == "-" || field == "–" || field == "—" || field == "−"
}

func (p *Position) parseCastling(field string) (problems []error) {
	if isDash(field) {
		return nil
	}
	if len(field) > 4 || strings.Trim(field, "KQABCDEFGHkqabcdefgh") != "" {
		const want = "- or up to four of KQkq or file letters"
		return []error{fmt.Errorf("%w: castling: want %s, not %.20q", ErrMalformedFEN, want, field)}
	}
	for _, letter := range []byte(field) {
		if rook, problem := p.castlingRook(letter); problem != "" {
			problems = append(problems, fmt.Errorf("%w: castling: right %c %s", ErrInvalidPosition, letter, problem))
		} else {
			p.grantCastling(rook)
			p.chess960 = p.chess960 || letter|0x20 <= 'h'
		}
	}
	return problems
}

// castlingRook finds the rook that a letter of the castling field means: the outermost one for K
// and Q, as in X-FEN.
func (p *Position) castlingRook(letter byte) (rook Square, problem string) {
	c := Color(letter >> 5 & 1)
	king := p.King(c)
	if c.Relative(king).Rank() != 0 {
		return 0, "needs the king on its back rank"
	}
	rooks := p.Pieces(c, Rook) & bitboard.RankOf(king)
	letter |= 0x20
	switch letter {
	case 'k':
		rook = (rooks & wing(king, king|7)).Last()
	case 'q':
		rook = (rooks & wing(king, king&56)).First()
	default:
		rook = (rooks & bitboard.FileOf(Square(letter-'a'))).First()
	}
	if rook == bitboard.NoSquare {
		return 0, "has no rook to go with it"
	}
	if p.castling&wing(king, rook) != 0 {
		return 0, "is the second on one side of the king"
	}
	return rook, ""
}

// wing returns the squares of the king's rank on the side where s lies, none if s is the king's own.
func wing(king, s Square) bitboard.Set {
	switch {
	case s < king:
		return bitboard.RankOf(king) & (king.Set() - 1)
	case s > king:
		return bitboard.RankOf(king) & -(king.Set() << 1)
	}
	return 0
}

func (p *Position) parseEnPassant(field string) error {
	if isDash(field) {
		return nil
	}
	s, err := bitboard.ParseSquare(field)
	if err != nil {
		return fmt.Errorf("%w: en passant: %w", ErrMalformedFEN, err)
	}
	return p.setSkipped(s)
}

// setSkipped records that a pawn has just jumped over s, if the board allows it.
func (p *Position) setSkipped(s Square) error {
	them := p.turn.Other()
	path := bitboard.Of(s, s+Square(forward(p.turn)))
	if p.turn.Relative(s).Rank() != 5 || p.board[s^8] != NewPiece(them, Pawn) || p.Occupied()&path != 0 {
		return fmt.Errorf("%w: en passant: no %v pawn can just have jumped over %v", ErrInvalidPosition, them, s)
	}
	p.skipped = s
	p.offerEnPassant()
	return nil
}

func (p *Position) parseCounters(fields []string) error {
	for i, field := range fields {
		name, limit := "halfmove clock", math.MaxUint16
		if i == 1 {
			name, limit = "fullmove number", maxFullmove
		}
		n, err := strconv.Atoi(field)
		if err != nil || n < 0 || n > limit {
			return fmt.Errorf("%w: %s: want a number from 0 to %d, not %.20q", ErrMalformedFEN, name, limit, field)
		}
		if i == 0 {
			p.halfmove = uint16(n)
		} else {
			p.fullmove = uint32(max(n, 1)) // many programs write 0
		}
	}
	return nil
}
