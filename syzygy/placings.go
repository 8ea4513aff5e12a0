package syzygy

import (
	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
)

const (
	diagonal      bitboard.Set = 0x8040201008040201 // a1 to h8
	belowDiagonal bitboard.Set = 0x0080c0e0f0f8fcfe
	corner        bitboard.Set = 0x0f0f0f0f // a1 to d4
)

// choose[k][n] is the binomial coefficient C(n, k).
var choose = func() (c [maxPieces][65]uint64) {
	for n := range c[0] {
		c[0][n] = 1
		for k := 1; k < len(c) && n > 0; k++ {
			c[k][n] = c[k-1][n-1] + c[k][n-1]
		}
	}
	return c
}()

// ordinal returns how many of the allowed squares come before s.
func ordinal(s chess.Square, allowed bitboard.Set) uint64 {
	return uint64((allowed & (s.Set() - 1)).Count())
}

// numberSet returns the number of a subset of the allowed squares, among those of its size.
func numberSet(set, allowed bitboard.Set) (number uint64) {
	for k := 1; set != 0; k, set = k+1, set.Rest() {
		number += choose[k][ordinal(set.First(), allowed)]
	}
	return number
}

// pawnNumber counts down from 47 on a2 to 0 on e7.
func pawnNumber(s chess.Square) chess.Square {
	file := s.File()
	return chess.Square(47 - 12*min(file, 7-file) - 2*(s.Rank()-1) - file/4)
}

// pawnsBefore counts the placings of a leading group whose leader is on the file and below the rank.
func pawnsBefore(count, file, rank int) (placings uint64) {
	for r := 1; r < rank; r++ {
		placings += choose[count-1][pawnNumber(bitboard.SquareAt(file, r))]
	}
	return placings
}

// numberPawns returns the digit of a leading group of pawns.
func numberPawns(pawns bitboard.Set) uint64 {
	var numbers bitboard.Set
	for rest := pawns; rest != 0; rest = rest.Rest() {
		numbers |= pawnNumber(rest.First()).Set()
	}
	leader := numbers.Last()
	steps := 47 - int(leader)
	return pawnsBefore(pawns.Count(), steps/12, 1+steps%12/2) + numberSet(numbers&^leader.Set(), bitboard.Full)
}

// Where each class of three leaders starts, by how many of them stand on the diagonal before one is off it.
const (
	oneOnDiagonal   = 6 * 63 * 62
	twoOnDiagonal   = oneOnDiagonal + 4*28*62
	threeOnDiagonal = twoOnDiagonal + 4*7*28
	triples         = threeOnDiagonal + 4*7*6
)

// numberTriple returns the digit of three leading pieces.
func numberTriple(a, b, c chess.Square) uint64 {
	notA := ^a.Set()
	neither := notA &^ b.Set()
	switch {
	case !diagonal.Has(a):
		return (ordinal(a, corner&belowDiagonal)*63+ordinal(b, notA))*62 + ordinal(c, neither)
	case !diagonal.Has(b):
		return oneOnDiagonal + (ordinal(a, diagonal)*28+ordinal(b, belowDiagonal))*62 + ordinal(c, neither)
	}
	pair := ordinal(a, diagonal)*7 + ordinal(b, diagonal&notA)
	if !diagonal.Has(c) {
		return twoOnDiagonal + pair*28 + ordinal(c, belowDiagonal)
	}
	return threeOnDiagonal + pair*6 + ordinal(c, diagonal&neither)
}

const kingPairs = 462

// kingPairNumbers holds the digit of two leading kings.
var kingPairNumbers = func() (numbers [bitboard.D4 + 1][64]uint16) {
	var next uint16
	for _, class := range [][2]bitboard.Set{{belowDiagonal, bitboard.Full}, {diagonal, belowDiagonal}, {diagonal, diagonal}} {
		for first := range (class[0] & corner).Squares() {
			for second := range class[1].Squares() {
				if first.Distance(second) > 1 {
					numbers[first][second] = next
					next++
				}
			}
		}
	}
	return numbers
}()
