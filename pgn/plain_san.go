package pgn

import (
	"math/bits"

	"github.com/framchess/fram/attack"
	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
)

// Which move comes next cannot be predicted, so what follows uses tables where it could use branches.

// letter is what a byte means at the start of a move.
type letter struct {
	files bitboard.Set
	piece chess.PieceType
	class uint8
}

const fileClass, pieceClass, captureClass, otherClass = 1, 2, 3, 4

var letters = func() (t [256]letter) {
	for c := range t {
		t[c] = letter{bitboard.Full, chess.Pawn, otherClass}
	}
	for i, c := range "abcdefgh" {
		t[c].files, t[c].class = bitboard.FileA<<i, fileClass
	}
	for i, c := range "NBRQK" {
		t[c].piece, t[c].class = chess.Knight+chess.PieceType(i), pieceClass
	}
	t['x'].class, t[0].class = captureClass, 0
	return t
}()

// plainShapes marks what may stand before the destination, by the classes of up to three letters.
var plainShapes = [512]bool{
	0:                            true,
	fileClass | captureClass<<3:  true,
	pieceClass:                   true,
	pieceClass | captureClass<<3: true,
	pieceClass | fileClass<<3:    true,
	pieceClass | fileClass<<3 | captureClass<<6: true,
}

// plainSAN is a move that names at most the file that it comes from, and neither castles nor promotes.
type plainSAN struct {
	piece chess.PieceType
	to    chess.Square
	from  bitboard.Set
}

// parse returns the length of the move that text starts with, or 0.
func (s *plainSAN) parse(text string) (size int) {
	word := load(text)
	size = bits.TrailingZeros64((word-'0'*lowBits)&highBits) / 8 // the first byte below '0'
	if size < 2 || size > 5 {
		return 0
	}
	shift := 8 * uint(size-2) & 63
	head, tail := word&(1<<shift-1), word>>shift
	file := byte(tail) - 'a'
	rank := byte(tail>>8) - '1'
	end := byte(tail >> 16)
	second := &letters[byte(head>>8)]
	shape := uint(letters[byte(head)].class) | uint(second.class)<<3 | uint(letters[byte(head>>16)].class)<<6
	if file|rank > 7 || !plainShapes[shape&511] {
		return 0
	}
	if end != ' ' {
		if end == '+' || end == '#' {
			size++
			end = byte(tail >> 24)
		}
		if end != ' ' && end != '\n' && end != ')' {
			return 0
		}
	}
	first := &letters[byte(word)]
	*s = plainSAN{piece: first.piece, to: chess.Square(file + 8*rank), from: first.files & second.files}
	return size
}

// origins[capture][piece][square] holds where a piece could come from on an empty board. It leaves out
// en passant and promotion.
var origins = func() (t [2][16][64]bitboard.Set) {
	for to := range bitboard.NoSquare {
		for _, c := range [2]chess.Color{chess.White, chess.Black} {
			for piece := chess.Knight; piece <= chess.King; piece++ {
				i := chess.NewPiece(c, piece)
				t[0][i][to] = i.Attacks(to, 0)
				t[1][i][to] = t[0][i][to]
			}
			pawn, seen := chess.NewPiece(c, chess.Pawn), c.Relative(to)
			if seen < bitboard.A3 || seen >= bitboard.A8 {
				continue
			}
			t[1][pawn][to] = chess.NewPiece(c.Other(), chess.Pawn).Attacks(to, 0)
			t[0][pawn][to] = c.Relative(seen - 8).Set()
			if seen.Rank() == 3 {
				t[0][pawn][to] |= c.Relative(seen - 16).Set()
			}
		}
	}
	return t
}()

// resolve returns NoMove unless exactly one piece fits, and its move is legal.
func (s *plainSAN) resolve(p *chess.Position) chess.Move {
	us := p.Turn()
	to := s.to & 63
	occupied := p.Occupied()
	from := s.from & p.Pieces(us, s.piece) & origins[occupied>>to&1][chess.NewPiece(us, s.piece)&15][to]
	if from.Many() {
		for b := from; b != 0; b = b.Rest() {
			if attack.Between(to, b.First())&occupied != 0 {
				from ^= b & -b
			}
		}
	}
	if from == 0 || from.Many() || attack.Between(to, from.First())&occupied != 0 || p.Side(us).Has(to) {
		return chess.NoMove
	}
	m := chess.NewMove(from.First(), to)
	if s.piece == chess.King {
		if isAttacked(p, to, occupied^from) {
			return chess.NoMove
		}
	} else if p.Checkers()|p.Pinned(us)&from != 0 && !p.IsLegal(m) {
		return chess.NoMove
	}
	return m
}

// isAttacked reports whether the opponent attacks a square. Reading touches the sliders' large tables
// too seldom to keep them in the cache, so it traces the few candidates instead.
func isAttacked(p *chess.Position, s chess.Square, occupied bitboard.Set) bool {
	them, queens := p.Turn().Other(), p.ByType(chess.Queen)
	candidates := attack.Knight(s)&p.ByType(chess.Knight) | attack.King(s)&p.ByType(chess.King) |
		attack.BishopRays(s)&(p.ByType(chess.Bishop)|queens) | attack.RookRays(s)&(p.ByType(chess.Rook)|queens)
	for b := candidates & p.Side(them); b != 0; b = b.Rest() {
		if attack.Between(s, b.First())&occupied == 0 {
			return true
		}
	}
	return p.PawnAttacks(them).Has(s)
}
