// Package bitboard holds the squares of a chess board and sets of them, one bit a square.
package bitboard

import (
	"iter"
	"math/bits"
)

// Set is a set of squares: bit n stands for Square n. Combine sets with &, |, ^ and &^.
type Set uint64

// The files.
const (
	FileA Set = 0x0101010101010101 << iota
	FileB
	FileC
	FileD
	FileE
	FileF
	FileG
	FileH
)

// The ranks.
const (
	Rank1 Set = 0xff << (8 * iota)
	Rank2
	Rank3
	Rank4
	Rank5
	Rank6
	Rank7
	Rank8
)

// The whole board, and its two colours.
const (
	Full         Set = 1<<64 - 1
	LightSquares Set = 0x55aa55aa55aa55aa
	DarkSquares      = ^LightSquares
)

// Of returns the set of the given squares.
func Of(squares ...Square) Set {
	var b Set
	for _, s := range squares {
		b |= s.Set()
	}
	return b
}

// FileOf returns the whole file that s stands on.
func FileOf(s Square) Set { return FileA << (s & 7) }

// RankOf returns the whole rank that s stands on.
func RankOf(s Square) Set { return Rank1 << (s & 56) }

// Has reports whether s, which must be on the board, is in the set.
func (b Set) Has(s Square) bool { return b&(1<<(s&63)) != 0 }

// Count returns the number of squares in the set.
func (b Set) Count() int { return bits.OnesCount64(uint64(b)) }

// Many reports whether the set holds two squares or more.
func (b Set) Many() bool { return b&(b-1) != 0 }

// First returns the lowest square, or NoSquare for the empty set.
func (b Set) First() Square { return Square(bits.TrailingZeros64(uint64(b))) }

// Last returns the highest square, or NoSquare for the empty set.
func (b Set) Last() Square {
	if b == 0 {
		return NoSquare
	}
	return Square(bits.Len64(uint64(b)) - 1)
}

// Rest returns the set without its lowest square. The fastest loop over a set is
//
//	for ; b != 0; b = b.Rest() { use(b.First()) }
func (b Set) Rest() Set { return b & (b - 1) }

// Squares yields the squares from a1 up to h8.
func (b Set) Squares() iter.Seq[Square] {
	return func(yield func(Square) bool) {
		for rest := b; rest != 0 && yield(rest.First()); {
			rest = rest.Rest()
		}
	}
}

// Subsets yields every subset of b, the empty one first.
func (b Set) Subsets() iter.Seq[Set] {
	return func(yield func(Set) bool) {
		for sub := Set(0); yield(sub) && sub != b; {
			sub = (sub - b) & b
		}
	}
}

// North moves every square one rank up. As in the other directions, what leaves the board is lost.
func (b Set) North() Set { return b << 8 }

// South moves every square one rank down.
func (b Set) South() Set { return b >> 8 }

// East moves every square one file toward the h-file.
func (b Set) East() Set { return (b &^ FileH) << 1 }

// West moves every square one file toward the a-file.
func (b Set) West() Set { return (b &^ FileA) >> 1 }

// FlipRanks returns the set as the other player sees it.
func (b Set) FlipRanks() Set { return Set(bits.ReverseBytes64(uint64(b))) }

// String draws the set as eight lines of x and dots, the eighth rank first.
func (b Set) String() string {
	text := make([]byte, 0, 128)
	for s := range Square(64) {
		mark, gap := byte('.'), byte(' ')
		if b.Has(s.FlipRank()) {
			mark = 'x'
		}
		if s.File() == 7 {
			gap = '\n'
		}
		text = append(text, mark, gap)
	}
	return string(text[:127])
}
