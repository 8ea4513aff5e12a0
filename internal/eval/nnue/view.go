package nnue

import "github.com/framchess/fram/chess"

// View is how one side sees the board: from its own first rank, mirrored so that its king is on files
// a to d. The king bucket lies above the seven bits of the flip.
type View uint16

// A man is a colour and a square in seven bits, so one exclusive or shows it from either side and wing.
const (
	blackBit  = 64
	rankBits  = 56
	fileBits  = 7
	flipBits  = blackBit | rankBits | fileBits
	flipWidth = 7
)

func manOf(color chess.Color, s chess.Square) int { return int(color)*blackBit | int(s) }

// ViewOf returns the view of a side whose king is on the given square.
func (s *Shape) ViewOf(side chess.Color, king chess.Square) View {
	flip := View(side)*(blackBit|rankBits) | View(king>>2&1)*fileBits
	seen := (View(king) ^ flip) & 63
	return View(s.KingMap[seen>>3<<2|seen&3])<<flipWidth | flip
}

// views lists the views by side, and the square of its king.
func (s *Shape) views() (views [2][64]View) {
	for side := range chess.Color(2) {
		for king := range chess.Square(64) {
			views[side][king] = s.ViewOf(side, king)
		}
	}
	return views
}

func (v View) flip() int   { return int(v & flipBits) }
func (v View) bucket() int { return int(v >> flipWidth) }

// viewCount is the number of views that one king bucket has: two sides on two wings.
const viewCount = 4

// index numbers the views from 0.
func (v View) index() int { return v.bucket()*viewCount + int(v&1)*2 + int(v&blackBit)/blackBit }

// RowPair is the rows of one input as both sides see it, White's in the low half. One multiplication
// and one exclusive or make both.
type RowPair uint32

// bothHalves copies a 16-bit number into both halves of a RowPair.
const bothHalves = 0x10001

func pairOf(white, black int) RowPair { return RowPair(white | black<<16) }

// Of returns one side's row.
func (r RowPair) Of(side chess.Color) uint16 { return uint16(r >> (side & 1 * 16)) }

// lens is both sides' views, in the form that makes RowPairs.
type lens struct{ flips, buckets RowPair }

func lensOf(views [2]View) lens {
	both := pairOf(int(views[0]), int(views[1]))
	flips := both & (flipBits * bothHalves)
	return lens{flips, (both - flips) >> flipWidth * Features}
}
