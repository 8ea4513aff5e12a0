package magic

import (
	"cmp"
	"fmt"
	"math/bits"
)

const (
	maxRelevant = 14 // squares in one mask
	maxSlotBits = 16
)

// board is a rectangle of squares, numbered along the ranks from a1.
type board struct{ files, ranks int }

func newBoard(files, ranks int) board { return board{cmp.Or(files, 8), cmp.Or(ranks, 8)} }

func (b board) squares() int { return b.files * b.ranks }

func (b board) check() error {
	if b.files < 2 || b.ranks < 2 || b.files > 64 || b.ranks > 64 || b.squares() > 64 {
		return fmt.Errorf("a board of %dx%d is not supported: it needs 2 or more files and ranks, and at most 64 squares",
			b.files, b.ranks)
	}
	if n := b.files + b.ranks - 4; n > maxRelevant {
		return fmt.Errorf("on a board of %dx%d a rook has %d relevant squares; the limit is %d",
			b.files, b.ranks, n, maxRelevant)
	}
	return nil
}

func (b board) squareName(square int) string {
	return fmt.Sprintf("%c%d", 'a'+square%b.files, 1+square/b.files)
}

func (b board) name(l Lookup) string { return b.squareName(l.Square) + ":" + l.Line }

// lines returns the lookups that each square has.
func (s Scheme) lines() []string {
	if s.folded() {
		return []string{"rank", "file", "diagonal", "antidiagonal"}
	}
	return []string{"rook", "bishop"}
}

// slides reports whether the scheme is one for sliders.
func (s Scheme) slides() bool { return s == White || s.black() || s.split() }

// steps returns a line's directions, as files and ranks. Each also runs backwards.
func steps(line string) [][2]int {
	switch line {
	case "rank":
		return [][2]int{{1, 0}}
	case "file":
		return [][2]int{{0, 1}}
	case "diagonal":
		return [][2]int{{1, 1}}
	case "antidiagonal":
		return [][2]int{{-1, 1}}
	case "rook":
		return [][2]int{{1, 0}, {0, 1}}
	}
	return [][2]int{{1, 1}, {-1, 1}}
}

// rays holds the squares in each direction from a slider, nearest first.
type rays [][]uint64

func (b board) rays(square int, line string) rays {
	var all rays
	for _, step := range steps(line) {
		for _, sign := range []int{1, -1} {
			var ray []uint64
			for n := sign; ; n += sign {
				file, rank := square%b.files+n*step[0], square/b.files+n*step[1]
				if file < 0 || file >= b.files || rank < 0 || rank >= b.ranks {
					break
				}
				ray = append(ray, 1<<(file+rank*b.files))
			}
			all = append(all, ray)
		}
	}
	return all
}

func (r rays) attacks(occupied uint64) (attacked uint64) {
	for _, ray := range r {
		for _, square := range ray {
			attacked |= square
			if occupied&square != 0 {
				break
			}
		}
	}
	return attacked
}

// relevant returns all but the last square of each ray, which hides nothing.
func (r rays) relevant() (mask uint64) {
	for _, ray := range r {
		for _, square := range ray[:max(0, len(ray)-1)] {
			mask |= square
		}
	}
	return mask
}

// subsets returns every subset of a mask, the empty one first.
func subsets(mask uint64) []uint64 {
	all := make([]uint64, 1<<bits.OnesCount64(mask))
	for i := 1; i < len(all); i++ {
		all[i] = (all[i-1] - mask) & mask
	}
	return all
}
