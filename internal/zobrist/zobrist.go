// Package zobrist holds the random numbers that make up a position's key. They are the same in
// every build, which keeps searches repeatable.
package zobrist

// The keys. Nothing writes to them after start-up.
var (
	Piece     [16][64]uint64 // by chess.Piece and square; 0 for NoPiece
	Castling  [64]uint64     // by the rook's square
	EnPassant [8]uint64      // by file
	Black     uint64
)

func init() {
	var state uint64
	next := func() uint64 { // SplitMix64
		state += 0x9e3779b97f4a7c15
		z := (state ^ state>>30) * 0xbf58476d1ce4e5b9
		z = (z ^ z>>27) * 0x94d049bb133111eb
		return z ^ z>>31
	}
	for s := range 64 {
		for piece := range Piece {
			Piece[piece][s] = next()
		}
		Piece[0][s] = 0
		Castling[s] = next()
	}
	for file := range EnPassant {
		EnPassant[file] = next()
	}
	Black = next()
}
