package pgn

import (
	"math/bits"
	"strings"

	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
)

// Which move comes next cannot be predicted, so what follows uses tables where it could use branches.

// letter is what a byte means in a move.
type letter struct {
	files bitboard.Set
	piece chess.PieceType
	class uint8

	// These are for the byte after a move.
	check    uint8 // 1 for + and #
	gap      uint8 // 1 for a space or a line end
	endsMove bool
}

const fileClass, pieceClass, captureClass, otherClass = 1, 2, 3, 4

var letters = func() (t [256]letter) {
	for c := range t {
		t[c] = letter{files: bitboard.Full, piece: chess.Pawn, class: otherClass, endsMove: strings.ContainsRune(" \n)!", rune(c))}
	}
	for i, c := range "abcdefgh" {
		t[c].files, t[c].class = bitboard.FileA<<i, fileClass
	}
	for i, c := range "NBRQK" {
		t[c].piece, t[c].class = chess.Knight+chess.PieceType(i), pieceClass
	}
	t['x'].class, t[0].class = captureClass, 0
	t['+'].check, t['#'].check = 1, 1
	t[' '].gap, t['\n'].gap = 1, 1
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

// parsePlainSAN returns the move that text starts with and its length, which is 0 if there is none.
func parsePlainSAN(text string) (san plainSAN, size int) {
	word := load(text)
	size = bits.TrailingZeros64((word-'0'*lowBits)&highBits) / 8 // the first byte below '0'
	if size < 2 || size > 5 {
		return san, 0
	}
	shift := 8 * uint(size-2) & 63
	head, tail := word&(1<<shift-1), word>>shift
	file := byte(tail) - 'a'
	rank := byte(tail>>8) - '1'
	second := &letters[byte(head>>8)]
	shape := uint(letters[byte(head)].class) | uint(second.class)<<3 | uint(letters[byte(head>>16)].class)<<6
	if file|rank > 7 || !plainShapes[shape&511] {
		return san, 0
	}
	check := letters[byte(tail>>16)].check
	if !letters[byte(tail>>(16+8*check&63))].endsMove {
		return san, 0
	}
	size += int(check)
	first := &letters[byte(word)]
	return plainSAN{piece: first.piece, to: chess.Square(file + 8*rank), from: first.files & second.files}, size
}
