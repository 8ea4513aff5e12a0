package pgn

import (
	"math/bits"
	"strings"

	"github.com/framchess/fram/attack"
	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
)

// plainMargin is more than a move number and a move take, with the space around them.
const plainMargin = 24

// readPlain is the fast path. It takes the run of correct move numbers and legal moves in standard
// SAN that the window starts with, and leaves anything else, however valid, to the general code.
func (r *Reader) readPlain(c *cursor) {
	text, lines, breaks, plies := r.in.text, 0, r.in.breaks, 0
	for len(text) > plainMargin {
		window := text[:plainMargin]
		first, size := window[0], 0
		switch {
		case first == ' ':
			text = text[1:]
			continue
		case first == '\n':
			text, lines, breaks = text[1:], lines+1, breaks+1
			continue
		case first-'1' <= 8:
			size = plainNumber(window, c.nextNumber()+r.numberShift, r.numbered)
		case isLetter(first):
			var san plainSAN
			if size = san.parse(window); size == 0 {
				break
			}
			c.catchUp()
			if m := san.resolve(&c.position); m != chess.NoMove {
				c.add(m)
				plies++
			} else {
				size = 0
			}
		case first == '{' && r.Mode != Everything:
			var more int
			size, more = plainComment(text)
			lines += more
		}
		if size == 0 {
			break
		}
		if text[size] == ' ' {
			size++
		}
		text, breaks = text[size:], 0
	}
	r.in.text, r.in.line, r.in.breaks = text, r.in.line+lines, breaks
	if r.depth == 0 {
		r.plies += plies
	}
}

// plainNumber returns the length of the move number that is due, with its dots, or 0. A 1 may start
// another game, and the first number of a game sets what is due.
func plainNumber(text string, due int, numbered bool) (size int) {
	number := 0
	for ; size < 6 && isDigit(text[size]); size++ {
		number = 10*number + int(text[size]-'0')
	}
	if number != due || number == 1 || !numbered || text[size] != '.' {
		return 0
	}
	for size < 12 && text[size] == '.' {
		size++
	}
	return size
}

// plainComment returns the length of a short comment and its line ends, or 0.
func plainComment(text string) (size, lines int) {
	end := strings.IndexByte(text[:min(len(text)-1, lookahead)], '}')
	if end < 0 {
		return 0, 0
	}
	if i := strings.IndexByte(text[:end], '\n'); i >= 0 {
		if strings.IndexByte(text[i:end], '[') >= 0 && strings.IndexByte(text[i:end], '"') >= 0 {
			return 0, 0 // perhaps the next game's tags
		}
		lines = strings.Count(text[i:end], "\n")
	}
	return end + 1, lines
}

// mayMatter marks the bytes without which a word neither ends a game nor opens or closes anything.
var mayMatter = func() (t [256]bool) {
	for c := range t {
		t[c] = c < ' ' || c > '~' || strings.IndexByte("{;()[*-/:", byte(c)) >= 0
	}
	return t
}()

// skipPlain is the fast path for moves that are not checked. It stays on one line, and leaves a
// game's first moves to be counted.
func (r *Reader) skipPlain() {
	if r.plies < 2 || r.in.breaks > 0 {
		return
	}
	text, end := r.in.text, 0
	for end < len(text) && !mayMatter[text[end]] {
		end++
	}
	r.in.skip(strings.LastIndexByte(text[:end], ' ') + 1)
}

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
	const ones = 0x0101010101010101
	_ = text[7]
	word := uint64(text[0]) | uint64(text[1])<<8 | uint64(text[2])<<16 | uint64(text[3])<<24 |
		uint64(text[4])<<32 | uint64(text[5])<<40 | uint64(text[6])<<48 | uint64(text[7])<<56
	size = bits.TrailingZeros64((word-'0'*ones)&(0x80*ones)) / 8 // the first byte below '0'
	if size < 2 || size > 5 {
		return 0
	}
	shift := 8 * uint(size-2) & 63
	head, tail := word&(1<<shift-1), word>>shift
	file, rank, end := byte(tail)-'a', byte(tail>>8)-'1', byte(tail>>16)
	second := &letters[byte(head>>8)]
	shape := uint(letters[byte(head)].class) | uint(second.class)<<3 | uint(letters[byte(head>>16)].class)<<6
	if file|rank > 7 || !plainShapes[shape&511] {
		return 0
	}
	if end != ' ' {
		if end == '+' || end == '#' {
			size, end = size+1, byte(tail>>24)
		}
		if end != ' ' && end != '\n' && end != ')' {
			return 0
		}
	}
	first := &letters[byte(word)]
	s.piece, s.to, s.from = first.piece, chess.Square(file+8*rank), first.files&second.files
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
			if t[0][pawn][to] = c.Relative(seen - 8).Set(); seen.Rank() == 3 {
				t[0][pawn][to] |= c.Relative(seen - 16).Set()
			}
		}
	}
	return t
}()

// resolve returns NoMove unless exactly one piece fits, and its move is legal.
func (s *plainSAN) resolve(p *chess.Position) chess.Move {
	us, to, occupied := p.Turn(), s.to&63, p.Occupied()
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
