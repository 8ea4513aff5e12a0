// Package ray finds slider attacks the plain way, one direction at a time. It fills the
// tables of the fast methods.
package ray

import "github.com/framchess/fram/bitboard"

// The four lines through a square.
const (
	Rank = iota
	File
	Diagonal
	Antidiagonal
)

// rays[d][s] runs from s to the edge. Directions 0 to 3 go up the square numbers (east, north,
// north-east, north-west), and d+4 is the opposite of d.
var rays = func() (r [8][65]bitboard.Set) {
	steps := [8][2]int{{1, 0}, {0, 1}, {1, 1}, {-1, 1}, {-1, 0}, {0, -1}, {-1, -1}, {1, -1}}
	for d, step := range steps {
		for s := range bitboard.NoSquare {
			for f, k := s.File()+step[0], s.Rank()+step[1]; uint(f|k) < 8; f, k = f+step[0], k+step[1] {
				r[d][s] |= bitboard.SquareAt(f, k).Set()
			}
		}
	}
	return r
}()

// Line returns the squares that a slider on s attacks along one of its four lines.
func Line(d int, s bitboard.Square, occupied bitboard.Set) bitboard.Set {
	up, down := &rays[d], &rays[d+4]
	return up[s]&^up[(up[s]&occupied).First()] | down[s]&^down[(down[s]&occupied).Last()]
}

// Rook returns the squares that a rook on s attacks.
func Rook(s bitboard.Square, occupied bitboard.Set) bitboard.Set {
	return Line(Rank, s, occupied) | Line(File, s, occupied)
}

// Bishop returns the squares that a bishop on s attacks.
func Bishop(s bitboard.Square, occupied bitboard.Set) bitboard.Set {
	return Line(Diagonal, s, occupied) | Line(Antidiagonal, s, occupied)
}

// Inner drops from a slider's lines the far squares, whose occupancy changes nothing.
func Inner(s bitboard.Square, lines bitboard.Set) bitboard.Set {
	ranks := (bitboard.Rank1 | bitboard.Rank8) &^ bitboard.RankOf(s)
	files := (bitboard.FileA | bitboard.FileH) &^ bitboard.FileOf(s)
	return lines &^ (ranks | files)
}
