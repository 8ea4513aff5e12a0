package attack_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/framchess/fram/attack"
	"github.com/framchess/fram/attack/fold"
	"github.com/framchess/fram/attack/hyperbola"
	"github.com/framchess/fram/attack/magic"
	"github.com/framchess/fram/attack/magic/fancy"
	"github.com/framchess/fram/attack/magic/split32"
	"github.com/framchess/fram/attack/pext"
	"github.com/framchess/fram/attack/rotated"
	"github.com/framchess/fram/attack/rotated/wide"
	"github.com/framchess/fram/bitboard"
)

type slider func(bitboard.Square, bitboard.Set) bitboard.Set

// toggled builds the rotated occupancy square by square.
func toggled(slide func(bitboard.Square, rotated.Occupancy) bitboard.Set) slider {
	return func(s bitboard.Square, occupied bitboard.Set) bitboard.Set {
		var o rotated.Occupancy
		for t := range occupied.Squares() {
			o.Toggle(t)
		}
		return slide(s, o)
	}
}

// walk steps outward from s. It also returns the squares whose occupancy it found to matter.
func walk(s bitboard.Square, occupied bitboard.Set, steps [4][2]int) (attacks, relevant bitboard.Set) {
	for _, step := range steps {
		var previous bitboard.Set
		for f, r := s.File()+step[0], s.Rank()+step[1]; uint(f|r) < 8 && previous&occupied == 0; f, r = f+step[0], r+step[1] {
			relevant |= previous
			previous = bitboard.SquareAt(f, r).Set()
			attacks |= previous
		}
	}
	return attacks, relevant
}

func TestEveryMethodOnEveryOccupancy(t *testing.T) {
	steps := [2][4][2]int{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}, {{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}}
	for name, pieces := range map[string][2]slider{
		"attack":    {attack.Rook, attack.Bishop},
		"magic":     {magic.Rook, magic.Bishop},
		"fancy":     {fancy.Rook, fancy.Bishop},
		"split32":   {split32.Rook, split32.Bishop},
		"fold":      {fold.Rook, fold.Bishop},
		"rotated":   {toggled(rotated.Rook), toggled(rotated.Bishop)},
		"wide":      {toggled(wide.Rook), toggled(wide.Bishop)},
		"hyperbola": {hyperbola.Rook, hyperbola.Bishop},
		"pext":      {pext.Rook, pext.Bishop},
	} {
		t.Run(name, func(t *testing.T) {
			rng, cases := rand.New(rand.NewPCG(1, 2)), 0
			for i := range 128 {
				s, piece := bitboard.Square(i/2), i%2
				_, relevant := walk(s, 0, steps[piece])
				for blockers := range relevant.Subsets() {
					cases++
					want, _ := walk(s, blockers, steps[piece])
					noise := bitboard.Set(rng.Uint64())
					for _, occupied := range [2]bitboard.Set{blockers | noise&^relevant, blockers | ^noise&^relevant} {
						if got := pieces[piece](s, occupied); got != want {
							t.Fatalf("from %v on\n%v\ngot\n%v\nwant\n%v", s, occupied, got, want)
						}
					}
				}
			}
			if cases != 107648 {
				t.Errorf("tried %d occupancies, want 107648", cases)
			}
		})
	}
}

func TestTogglesAgreeWithTurningAtOnce(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var o rotated.Occupancy
	var occupied bitboard.Set
	for range 5000 {
		s := bitboard.Square(rng.IntN(64))
		o.Toggle(s)
		occupied ^= s.Set()
		if o != rotated.Of(occupied) || o != wide.Of(occupied) || o.Squares() != occupied {
			t.Fatalf("toggling %v goes wrong on\n%v", s, occupied)
		}
	}
}

func TestSizes(t *testing.T) {
	if magic.Size() > magic.Bytes || fancy.Size() > fancy.Bytes || fold.Size() > fold.Bytes {
		t.Errorf("magic, fancy and fold take %d, %d and %d bytes, not all within their bounds", magic.Size(), fancy.Size(), fold.Size())
	}
	if fold.Bytes >= 64000 || rotated.Bytes != 128<<10 || wide.Bytes != 512<<10 {
		t.Errorf("fold, rotated and wide take %d, %d and %d bytes", fold.Bytes, rotated.Bytes, wide.Bytes)
	}
}

func Example_rotated() {
	occupied := rotated.Of(bitboard.Of(bitboard.B1, bitboard.A2))
	occupied.Toggle(bitboard.A2) // the pawn leaves a2
	occupied.Toggle(bitboard.A4) // and lands on a4
	fmt.Printf("%v\n", slices.Collect(rotated.Rook(bitboard.A1, occupied).Squares()))
	// Output: [b1 a2 a3 a4]
}

var sink bitboard.Set

// BenchmarkQueens looks up a queen on all 64 squares of 1,024 boards that are a quarter full. Each loop
// is spelt out so that the calls in it are inlined. The rotated boards are turned beforehand.
func BenchmarkQueens(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 2))
	boards, turned := make([]bitboard.Set, 1024), make([]rotated.Occupancy, 1024)
	for i := range boards {
		boards[i] = bitboard.Set(rng.Uint64() & rng.Uint64())
		turned[i] = rotated.Of(boards[i])
	}
	run := func(name string, bytes int, board func(i int) bitboard.Set) {
		b.Run(name, func(b *testing.B) {
			for range b.N {
				for i := range boards {
					sink += board(i)
				}
			}
			b.ReportMetric(float64(bytes), "bytes")
			b.ReportMetric(float64(64*len(boards)), "queens/op")
		})
	}
	run("magic", magic.Size(), func(i int) (sum bitboard.Set) {
		for s, o := bitboard.A1, boards[i]; s <= bitboard.H8; s++ {
			sum += magic.Rook(s, o) | magic.Bishop(s, o)
		}
		return sum
	})
	run("fancy", fancy.Size(), func(i int) (sum bitboard.Set) {
		for s, o := bitboard.A1, boards[i]; s <= bitboard.H8; s++ {
			sum += fancy.Rook(s, o) | fancy.Bishop(s, o)
		}
		return sum
	})
	run("split32", split32.Bytes, func(i int) (sum bitboard.Set) {
		for s, o := bitboard.A1, boards[i]; s <= bitboard.H8; s++ {
			sum += split32.Rook(s, o) | split32.Bishop(s, o)
		}
		return sum
	})
	run("fold", fold.Size(), func(i int) (sum bitboard.Set) {
		for s, o := bitboard.A1, boards[i]; s <= bitboard.H8; s++ {
			sum += fold.Rook(s, o) | fold.Bishop(s, o)
		}
		return sum
	})
	run("rotated", rotated.Bytes, func(i int) (sum bitboard.Set) {
		for s, o := bitboard.A1, turned[i]; s <= bitboard.H8; s++ {
			sum += rotated.Rook(s, o) | rotated.Bishop(s, o)
		}
		return sum
	})
	run("rotated_wide", wide.Bytes, func(i int) (sum bitboard.Set) {
		for s, o := bitboard.A1, turned[i]; s <= bitboard.H8; s++ {
			sum += wide.Rook(s, o) | wide.Bishop(s, o)
		}
		return sum
	})
	run("hyperbola", hyperbola.Bytes, func(i int) (sum bitboard.Set) {
		for s, o := bitboard.A1, boards[i]; s <= bitboard.H8; s++ {
			sum += hyperbola.Rook(s, o) | hyperbola.Bishop(s, o)
		}
		return sum
	})
	run("pext", pext.Bytes, func(i int) (sum bitboard.Set) {
		for s, o := bitboard.A1, boards[i]; s <= bitboard.H8; s++ {
			sum += pext.Rook(s, o) | pext.Bishop(s, o)
		}
		return sum
	})
}
